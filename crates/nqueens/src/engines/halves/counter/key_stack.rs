//! Lists of keys that a recursion pushes and pops, and the passes over them.

use std::ops::Range;

use super::keys::words;
use crate::engines::halves::tuning::HISTOGRAM_SAMPLE;
use crate::simd::{Backend, Records, Vector, kernel};

/// A list on a [`KeyStack`].
pub(super) type KeyList = Range<usize>;

const _: () = assert!(HISTOGRAM_SAMPLE <= u8::MAX as usize);

/// This many keys may be pushed whatever the budget, so that every recursion can end.
const ALWAYS_FITS: usize = 2048;

/// Whatever the budget, the stack stays low enough for 32-bit offsets.
const MAX_KEYS: u64 = 1 << 30;

pub(super) struct KeyStack<B, const W: usize> {
    backend: B,
    pub records: Records<W>,
    capacity: usize,
}

impl<B: Backend, const W: usize> KeyStack<B, W> {
    pub fn new(backend: B, bytes: u64) -> Self {
        Self {
            backend,
            records: Records::default(),
            capacity: (bytes / (4 * W as u64)).min(MAX_KEYS) as usize,
        }
    }

    /// Whether a level of recursion may push this many keys. Each takes at most half of what is left,
    /// so that the levels below it fit too.
    pub fn has_room(&self, keys: usize) -> bool {
        keys <= (self.capacity.saturating_sub(self.records.len()) / 2).max(ALWAYS_FITS)
    }

    /// Starts a level, and returns the height to truncate to when it ends.
    pub fn begin(&mut self) -> usize {
        let height = self.records.len();
        self.records.pad();
        height
    }

    /// Pushes the keys of an earlier level whose bits `mask` have the value `wanted`.
    pub fn push_matching(&mut self, keys: &KeyList, mask: u64, wanted: u64) -> KeyList {
        debug_assert!(wanted & !mask == 0);
        debug_assert!(keys.end + B::LANES <= self.records.len(), "`begin` leaves slack after earlier levels");
        let backend = self.backend;
        let start = self.records.len();
        kernel!(backend, || {
            let (from, mut to) = self.records.split(keys.len());
            let (mask, wanted) = (words(mask), words(wanted));
            to.sift(
                backend,
                from,
                keys.clone(),
                #[inline(always)]
                |key| {
                    let mut differences = backend.splat(0);
                    for ((word, mask), wanted) in key.into_iter().zip(mask).zip(wanted) {
                        differences = differences | (word & backend.splat(mask)) ^ backend.splat(wanted);
                    }
                    (key, differences.zero_lanes())
                },
            );
        });
        start..self.records.len()
    }

    /// The bits that any key has.
    pub fn union(&self, keys: &KeyList) -> u64 {
        let words = |word| &self.records.word(word)[keys.clone()];
        kernel!(self.backend, || {
            (0..W)
                .map(|word| u64::from(words(word).iter().fold(0, |all, key| all | key)) << (32 * word))
                .sum()
        })
    }

    /// For each bit, how many keys have it, in a sample of [`HISTOGRAM_SAMPLE`] keys. This is only a guide, because the
    /// sample of a short list includes the slack after it.
    pub fn histogram(&self, keys: &KeyList) -> [[u8; 32]; W] {
        let backend = self.backend;
        let view = self.records.view();
        let vectors = HISTOGRAM_SAMPLE / B::LANES;
        let step = keys.len().saturating_sub(B::LANES) / (vectors - 1);
        let mut histogram = [[0; 32]; W];
        kernel!(backend, || {
            for (word, histogram) in histogram.iter_mut().enumerate() {
                // Each byte of sum i counts bit i of that byte.
                let mut sums = [backend.splat(0); 8];
                for index in 0..vectors {
                    let sample = view.load(backend, keys.start + index * step)[word];
                    for (sum, bit) in sums.iter_mut().zip(0..8) {
                        *sum = *sum + (sample >> bit & backend.splat(0x0101_0101));
                    }
                }
                for (bit, sum) in sums.into_iter().enumerate() {
                    for (byte, count) in (sum.sum() as u32).to_le_bytes().into_iter().enumerate() {
                        histogram[8 * byte + bit] = count;
                    }
                }
            }
        });
        histogram
    }
}
