//! WebAssembly's SIMD128: four lanes.
//!
//! A module cannot ask whether its host has these instructions: a host that lacks them refuses the whole module. So
//! this back end exists only in a build with `-C target-feature=+simd128`, where every function may use them.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_ref};

use super::intrinsics::{COMPRESSING_BYTE_ORDERS, operators};
use super::kernel::EntryPoints;
use super::vector::{Backend, STRIP, Strip, Vector};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd128;

#[derive(Clone, Copy)]
pub(crate) struct Lanes(v128);

impl Backend for Simd128 {
    const LANES: usize = 4;
    type Vector = Lanes;

    #[inline(always)]
    fn enter<E: EntryPoints, R>(self, kernel: impl FnOnce() -> R) -> R {
        E::portable(kernel)
    }

    #[inline(always)]
    fn splat(self, word: u32) -> Lanes {
        Lanes(u32x4_splat(word))
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Lanes {
        // SAFETY: the slice holds a whole vector, and the load needs no alignment.
        Lanes(unsafe { v128_load(from[..4].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_strips<'a>(self, strip: impl Fn(usize) -> &'a Strip) -> Lanes {
        self.load(strip(0))
    }
}

operators! { impl[] Lanes:
    BitAnd::bitand(a, b: Self) = v128_and(a.0, b.0);
    BitOr::bitor(a, b: Self) = v128_or(a.0, b.0);
    BitXor::bitxor(a, b: Self) = v128_xor(a.0, b.0);
    Add::add(a, b: Self) = u32x4_add(a.0, b.0);
    Mul::mul(a, b: Self) = u32x4_mul(a.0, b.0);
    Shl::shl(a, bits: u32) = u32x4_shl(a.0, bits);
    Shr::shr(a, bits: u32) = u32x4_shr(a.0, bits);
}

impl Vector for Lanes {
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: the slice holds a whole vector, and the store needs no alignment.
        unsafe { v128_store(to[..4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        u32x4_bitmask(u32x4_eq(self.0, u32x4_splat(0))).into()
    }

    #[inline(always)]
    fn less_wide_lanes(self, other: Self) -> u32 {
        // Only signed numbers can be compared. Flipping the highest bit of both gives them the unsigned order.
        let as_signed = |lanes: Self| v128_xor(lanes.0, i64x2_splat(i64::MIN));
        i64x2_bitmask(i64x2_lt(as_signed(self), as_signed(other))).into()
    }

    #[inline(always)]
    fn compress(self, keep: u32) -> Self {
        Self(u8x16_swizzle(self.0, Simd128.load(&COMPRESSING_BYTE_ORDERS[keep as usize % 16]).0))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(u32x4_min(self.0, other.0))
    }

    #[inline(always)]
    fn where_zero(self, then: Self) -> Self {
        Self(u32x4_eq(self.0, u32x4_splat(0))) & then
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0))))
    }

    #[inline(always)]
    fn add_floats(self, other: Self) -> Self {
        Self(f32x4_add(self.0, other.0))
    }

    #[inline(always)]
    fn mul_floats(self, other: Self) -> Self {
        Self(f32x4_mul(self.0, other.0))
    }

    #[inline(always)]
    fn strips(&self) -> &[Strip] {
        std::slice::from_ref(cast_ref(&self.0))
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        // SAFETY: the slice holds a whole vector, and the store needs no alignment.
        unsafe { v128_store(to[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn count_ones_in_bytes(self) -> Self {
        Self(u8x16_popcnt(self.0))
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        Self(u8x16_add_sat(self.0, other.0))
    }

    #[inline(always)]
    fn min_bytes(self, other: Self) -> Self {
        Self(u8x16_min(self.0, other.0))
    }

    #[inline(always)]
    fn max_bytes(self, other: Self) -> Self {
        Self(u8x16_max(self.0, other.0))
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        Self(u8x16_sub(self.0, other.0))
    }

    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        Self(u8x16_eq(self.0, other.0))
    }

    #[inline(always)]
    fn greater_bytes(self, other: Self) -> Self {
        Self(i8x16_gt(self.0, other.0))
    }

    #[inline(always)]
    fn select_bytes(self, then: Self, otherwise: Self) -> Self {
        Self(v128_bitselect(then.0, otherwise.0, self.0))
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; STRIP]) -> Self {
        Self(u8x16_swizzle(cast(*table), self.0))
    }

    #[inline(always)]
    fn shuffle_bytes(self, from: &[u8; STRIP]) -> Self {
        Self(u8x16_swizzle(self.0, cast(*from)))
    }

    #[inline(always)]
    fn zip_bytes(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        [
            Self(u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b)),
            Self(u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b)),
        ]
    }
}
