//! Plain arrays, for any processor. With 16 lanes they also model AVX-512 in the tests.

use super::kernel::EntryPoints;
use super::vector::{Backend, STRIP, Strip, Vector};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable<const N: usize>;

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Lanes<const N: usize>([u32; N]);

impl<const N: usize> Backend for Portable<N> {
    const LANES: usize = N;
    type Vector = Lanes<N>;

    fn enter<E: EntryPoints, R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat(self, word: u32) -> Lanes<N> {
        Lanes([word; N])
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Lanes<N> {
        let mut lanes = [0; N];
        lanes.copy_from_slice(&from[..N]);
        Lanes(lanes)
    }

    #[inline(always)]
    fn load_strips<'a>(self, strip: impl Fn(usize) -> &'a Strip) -> Lanes<N> {
        let mut lanes = [0; N];
        for (at, to) in lanes.as_chunks_mut().0.iter_mut().enumerate() {
            *to = *strip(at);
        }
        Lanes(lanes)
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident($a:ident, $b:ident: $other:ty, $lane:pat) = $body:expr;)*) => {$(
        impl<const N: usize> std::ops::$operator<$other> for Lanes<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, $b: $other) -> Self {
                for ($lane, word) in self.0.iter_mut().enumerate() {
                    let $a = *word;
                    *word = $body;
                }
                self
            }
        }
    )*};
}

lane_by_lane! {
    BitAnd::bitand(a, b: Self, lane) = a & b.0[lane];
    BitOr::bitor(a, b: Self, lane) = a | b.0[lane];
    BitXor::bitxor(a, b: Self, lane) = a ^ b.0[lane];
    Add::add(a, b: Self, lane) = a.wrapping_add(b.0[lane]);
    Mul::mul(a, b: Self, lane) = a.wrapping_mul(b.0[lane]);
    Shl::shl(a, bits: u32, _) = a << bits;
    Shr::shr(a, bits: u32, _) = a >> bits;
}

impl<const N: usize> Lanes<N> {
    /// The vector whose i-th byte is `byte` of the bytes of both vectors and i.
    #[inline(always)]
    fn byte_by_byte(self, other: Self, byte: impl Fn(&[u8], &[u8], usize) -> u8) -> Self {
        let (a, b) = (self.0.map(u32::to_le_bytes), other.0.map(u32::to_le_bytes));
        let mut bytes = [[0; 4]; N];
        for (at, to) in bytes.as_flattened_mut().iter_mut().enumerate() {
            *to = byte(a.as_flattened(), b.as_flattened(), at);
        }
        Self(bytes.map(u32::from_le_bytes))
    }
}

impl<const N: usize> Vector for Lanes<N> {
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..N].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..N).fold(0, |zero, lane| zero | u32::from(self.0[lane] == 0) << lane)
    }

    #[inline(always)]
    fn compress(self, keep: u32) -> Self {
        debug_assert!(keep >> N == 0);
        let mut kept = self.0;
        let mut len = 0;
        for (lane, word) in self.0.into_iter().enumerate() {
            kept[len % N] = word;
            len += (keep >> lane & 1) as usize;
        }
        Self(kept)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].min(other.0[lane])))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.map(u32::count_ones))
    }

    #[inline(always)]
    fn strips(&self) -> &[Strip] {
        self.0.as_chunks().0
    }

    #[inline(always)]
    fn store_bytes(self, to: &mut [u8]) {
        to[..4 * N].copy_from_slice(self.0.map(u32::to_le_bytes).as_flattened());
    }

    #[inline(always)]
    fn count_ones_in_bytes(self) -> Self {
        self.byte_by_byte(self, |bytes, _, at| bytes[at].count_ones() as u8)
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        self.byte_by_byte(other, |a, b, at| a[at].saturating_add(b[at]))
    }

    #[inline(always)]
    fn min_bytes(self, other: Self) -> Self {
        self.byte_by_byte(other, |a, b, at| a[at].min(b[at]))
    }

    #[inline(always)]
    fn max_bytes(self, other: Self) -> Self {
        self.byte_by_byte(other, |a, b, at| a[at].max(b[at]))
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        self.byte_by_byte(other, |a, b, at| a[at].wrapping_sub(b[at]))
    }

    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        self.byte_by_byte(other, |a, b, at| if a[at] == b[at] { u8::MAX } else { 0 })
    }

    #[inline(always)]
    fn greater_bytes(self, other: Self) -> Self {
        self.byte_by_byte(other, |a, b, at| if a[at] as i8 > b[at] as i8 { u8::MAX } else { 0 })
    }

    #[inline(always)]
    fn select_bytes(self, then: Self, otherwise: Self) -> Self {
        otherwise ^ (self & (then ^ otherwise))
    }

    #[inline(always)]
    fn zip_bytes(self, other: Self) -> [Self; 2] {
        [0, STRIP / 2].map(|half| {
            self.byte_by_byte(other, |a, b, at| [a, b][at % 2][at - at % STRIP + half + at % STRIP / 2])
        })
    }
}
