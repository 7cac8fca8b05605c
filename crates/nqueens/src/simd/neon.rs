//! NEON: four lanes.

use std::arch::aarch64::*;

use super::intrinsics::{COMPRESSING_BYTE_ORDERS, operators};
use super::kernel::EntryPoints;
use super::vector::{Backend, STRIP, Strip, Vector};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

#[derive(Clone, Copy)]
pub(crate) struct Lanes(uint32x4_t);

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        (cfg!(target_endian = "little") && std::arch::is_aarch64_feature_detected!("neon"))
            .then_some(Self(()))
    }
}

impl Backend for Neon {
    const LANES: usize = 4;
    type Vector = Lanes;

    #[inline(always)]
    fn enter<E: EntryPoints, R>(self, kernel: impl FnOnce() -> R) -> R {
        // SAFETY: `detect` found NEON.
        unsafe { E::neon(kernel) }
    }

    #[inline(always)]
    fn splat(self, word: u32) -> Lanes {
        // SAFETY: `detect` found NEON.
        Lanes(unsafe { vdupq_n_u32(word) })
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Lanes {
        // SAFETY: `detect` found NEON, and the slice holds a whole vector.
        Lanes(unsafe { vld1q_u32(from[..4].as_ptr()) })
    }

    #[inline(always)]
    fn load_strips<'a>(self, strip: impl Fn(usize) -> &'a Strip) -> Lanes {
        self.load(strip(0))
    }
}

operators! { impl[] Lanes:
    BitAnd::bitand(a, b: Self) = vandq_u32(a.0, b.0);
    BitOr::bitor(a, b: Self) = vorrq_u32(a.0, b.0);
    BitXor::bitxor(a, b: Self) = veorq_u32(a.0, b.0);
    Add::add(a, b: Self) = vaddq_u32(a.0, b.0);
    Mul::mul(a, b: Self) = vmulq_u32(a.0, b.0);
    Shl::shl(a, bits: u32) = vshlq_u32(a.0, vdupq_n_s32(bits as i32));
    Shr::shr(a, bits: u32) = vshlq_u32(a.0, vdupq_n_s32(-(bits as i32)));
}

impl Lanes {
    #[inline(always)]
    fn bytes(self) -> uint8x16_t {
        // SAFETY: a vector proves NEON.
        unsafe { vreinterpretq_u8_u32(self.0) }
    }

    #[inline(always)]
    fn of_bytes(bytes: uint8x16_t) -> Self {
        // SAFETY: the bytes came from a vector, which proves NEON.
        Self(unsafe { vreinterpretq_u32_u8(bytes) })
    }
}

impl Vector for Lanes {
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: a vector proves NEON, and the slice holds a whole vector.
        unsafe { vst1q_u32(to[..4].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        let lane_bits = Neon(()).load(&[1, 2, 4, 8]);
        // SAFETY: a vector proves NEON.
        unsafe { vaddvq_u32(vandq_u32(vceqzq_u32(self.0), lane_bits.0)) }
    }

    #[inline(always)]
    fn less_wide_lanes(self, other: Self) -> u32 {
        // SAFETY: a vector proves NEON.
        unsafe {
            let less = vcltq_u64(vreinterpretq_u64_u32(self.0), vreinterpretq_u64_u32(other.0));
            (vgetq_lane_u64::<0>(less) & 1 | vgetq_lane_u64::<1>(less) & 2) as u32
        }
    }

    #[inline(always)]
    fn compress(self, keep: u32) -> Self {
        let order = Neon(()).load(&COMPRESSING_BYTE_ORDERS[keep as usize % 16]);
        // SAFETY: a vector proves NEON.
        Self::of_bytes(unsafe { vqtbl1q_u8(self.bytes(), order.bytes()) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self(unsafe { vminq_u32(self.0, other.0) })
    }

    #[inline(always)]
    fn where_zero(self, then: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self(unsafe { vceqzq_u32(self.0) }) & then
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: a vector proves NEON.
        Self(unsafe { vpaddlq_u16(vpaddlq_u8(vcntq_u8(self.bytes()))) })
    }

    #[inline(always)]
    fn add_floats(self, other: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self(unsafe {
            vreinterpretq_u32_f32(vaddq_f32(vreinterpretq_f32_u32(self.0), vreinterpretq_f32_u32(other.0)))
        })
    }

    #[inline(always)]
    fn mul_floats(self, other: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self(unsafe {
            vreinterpretq_u32_f32(vmulq_f32(vreinterpretq_f32_u32(self.0), vreinterpretq_f32_u32(other.0)))
        })
    }

    #[inline(always)]
    fn strips(&self) -> &[Strip] {
        // SAFETY: a vector is as large as a strip, at least as aligned, and any bits are valid words.
        unsafe { std::slice::from_raw_parts((&raw const self.0).cast(), 1) }
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        // SAFETY: a vector proves NEON, and the slice holds a whole vector.
        unsafe { vst1q_u8(to[..16].as_mut_ptr(), self.bytes()) }
    }

    #[inline(always)]
    fn count_ones_in_bytes(self) -> Self {
        // SAFETY: a vector proves NEON.
        Self::of_bytes(unsafe { vcntq_u8(self.bytes()) })
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self::of_bytes(unsafe { vqaddq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn min_bytes(self, other: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self::of_bytes(unsafe { vminq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn max_bytes(self, other: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self::of_bytes(unsafe { vmaxq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self::of_bytes(unsafe { vsubq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self::of_bytes(unsafe { vceqq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn greater_bytes(self, other: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self::of_bytes(unsafe { vcgtq_s8(vreinterpretq_s8_u32(self.0), vreinterpretq_s8_u32(other.0)) })
    }

    #[inline(always)]
    fn select_bytes(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: a vector proves NEON.
        Self::of_bytes(unsafe { vbslq_u8(self.bytes(), then.bytes(), otherwise.bytes()) })
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; STRIP]) -> Self {
        // SAFETY: a vector proves NEON, and the table holds the 16 bytes that are read.
        Self::of_bytes(unsafe { vqtbl1q_u8(vld1q_u8(table.as_ptr()), self.bytes()) })
    }

    #[inline(always)]
    fn shuffle_bytes(self, from: &[u8; STRIP]) -> Self {
        // SAFETY: a vector proves NEON, and `from` holds the 16 bytes that are read.
        Self::of_bytes(unsafe { vqtbl1q_u8(self.bytes(), vld1q_u8(from.as_ptr())) })
    }

    #[inline(always)]
    fn zip_bytes(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.bytes(), other.bytes());
        // SAFETY: a vector proves NEON.
        unsafe { [Self::of_bytes(vzip1q_u8(a, b)), Self::of_bytes(vzip2q_u8(a, b))] }
    }
}
