//! A list of the probe side's placements, and the filter that drops those on given diagonals.

use std::ops::Range;

use crate::engines::colours::lattices::Key;
use crate::engines::colours::lists::{BUSY, PlacementList, QUIET, WORDS};
use crate::simd::{Backend, MAX_LANES, Vector, kernel, lanes_below};

/// The placements on some consecutive sets of columns.
#[derive(Clone, Copy)]
pub(crate) struct ProbeList<'a> {
    /// An array for each word of a placement, with a vector of slack at its end. A word that is no longer needed may
    /// hold anything.
    pub words: [&'a [u32]; WORDS],
    /// The placements of set i are those in `bounds[i]..bounds[i + 1]`.
    pub bounds: &'a [u32],
}

impl<'a> ProbeList<'a> {
    pub fn of(list: &'a PlacementList) -> Self {
        Self { words: std::array::from_fn(|word| list.records.view().word(word)), bounds: &list.bounds }
    }

    pub fn sets(self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.bounds[0] as usize..self.bounds[self.sets()] as usize
    }

    /// The same list with only some of its sets. `sets` counts from this list's first set.
    pub fn narrowed(self, sets: Range<usize>) -> Self {
        Self { bounds: &self.bounds[sets.start..=sets.end], ..self }
    }
}

/// The memory behind a [`ProbeList`].
#[derive(Default)]
pub(crate) struct ProbeBuffer {
    words: [Vec<u32>; WORDS],
    bounds: Vec<u32>,
}

impl ProbeBuffer {
    pub fn copy_of(probes: ProbeList<'_>, needed_words: &[usize]) -> Self {
        let mut copy = Self { bounds: probes.bounds.to_vec(), ..Self::default() };
        for &word in needed_words {
            copy.words[word] = probes.words[word].to_vec();
        }
        copy
    }

    pub fn probes(&self) -> ProbeList<'_> {
        ProbeList { words: self.words.each_ref().map(Vec::as_slice), bounds: &self.bounds }
    }
}

/// For one vector of placements: a bit for each that passes the filter, and how many have passed before this vector.
#[derive(Clone, Copy, Default)]
struct FilterMask {
    passing: u32,
    passed_before: u32,
}

/// Filters in two steps. The first decides which placements pass, and the second copies only the words that are needed.
#[derive(Default)]
pub(crate) struct Filter {
    masks: Vec<FilterMask>,
}

/// A list after the first step of the filter.
pub(crate) struct Selected<'a> {
    from: ProbeList<'a>,
    masks: &'a [FilterMask],
    /// No more placements than this pass.
    pub most: usize,
}

impl Filter {
    /// Selects the placements that hold none of `diagonals`.
    pub fn select<'a, B: Backend>(
        &'a mut self,
        backend: B,
        from: ProbeList<'a>,
        diagonals: Key,
    ) -> Selected<'a> {
        // One extra vector, so that even the end of the list lies within a vector.
        let vectors = from.range().len() / B::LANES + 1;
        let masks = at_least(&mut self.masks, vectors);
        let (busy_bits, quiet_bits) = (diagonals as u32, (diagonals >> 32) as u32);
        let most = kernel!(backend, || {
            let mut passed = 0;
            let mut decide = |mask: &mut FilterMask, passing: u32| {
                *mask = FilterMask { passing, passed_before: passed };
                passed += passing.count_ones();
            };
            let with_busy = masks.iter_mut().zip(vectors_of::<B>(from, BUSY));
            if quiet_bits == 0 {
                for (mask, busy) in with_busy {
                    decide(mask, (backend.load(busy) & backend.splat(busy_bits)).zero_lanes());
                }
            } else {
                for ((mask, busy), quiet) in with_busy.zip(vectors_of::<B>(from, QUIET)) {
                    let clashes = backend.load(busy) & backend.splat(busy_bits)
                        | backend.load(quiet) & backend.splat(quiet_bits);
                    decide(mask, clashes.zero_lanes());
                }
            }
            passed as usize
        });
        Selected { from, masks, most }
    }
}

impl Selected<'_> {
    /// Fills `to` with the placements that pass.
    pub fn copy_to<'a, B: Backend>(
        self,
        backend: B,
        needed_words: &[usize],
        to: &'a mut ProbeBuffer,
    ) -> ProbeList<'a> {
        let Self { from, masks, most } = self;
        to.bounds.resize(from.bounds.len(), 0);
        kernel!(backend, || {
            for (new_bound, &bound) in to.bounds.iter_mut().zip(from.bounds) {
                let at = (bound - from.bounds[0]) as usize;
                let FilterMask { passing, passed_before } = masks[at / B::LANES];
                *new_bound = passed_before + (passing & lanes_below::<B>(at % B::LANES)).count_ones();
            }
            for &word in needed_words {
                let to = at_least(&mut to.words[word], most + MAX_LANES);
                for (mask, words) in masks.iter().zip(vectors_of::<B>(from, word)) {
                    let at = mask.passed_before as usize;
                    backend.load(words).compress(mask.passing).store(&mut to[at..at + B::LANES]);
                }
            }
        });
        to.probes()
    }
}

#[inline(always)]
fn vectors_of<B: Backend>(probes: ProbeList<'_>, word: usize) -> std::slice::ChunksExact<'_, u32> {
    probes.words[word][probes.range().start..].chunks_exact(B::LANES)
}

/// The start of a buffer, which grows if it must and never shrinks.
#[inline(always)]
fn at_least<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}
