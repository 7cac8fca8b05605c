//! Streamed placements, and the sieve that drops those on some diagonals.

use std::ops::Range;

use crate::engines::colours::lattices::Key;
use crate::engines::colours::lists::{BUSY, List, QUIET, WORDS};
use crate::simd::{Backend, MAX_LANES, Vector, kernel, lanes_below};

/// The placements on some consecutive sets of columns.
#[derive(Clone, Copy)]
pub(crate) struct Stream<'a> {
    /// Each runs on for a vector past the last placement. One that is no longer needed holds anything.
    pub words: [&'a [u32]; WORDS],
    /// The placements of the i-th set run from the i-th of these to the next.
    pub bounds: &'a [u32],
}

impl<'a> Stream<'a> {
    pub fn of(list: &'a List) -> Self {
        Self { words: std::array::from_fn(|word| list.records.view().word(word)), bounds: &list.bounds }
    }

    pub fn sets(self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.bounds[0] as usize..self.bounds[self.sets()] as usize
    }

    /// Some of the sets, counted from the first that is here.
    pub fn narrowed(self, sets: Range<usize>) -> Self {
        Self { bounds: &self.bounds[sets.start..=sets.end], ..self }
    }
}

/// A stream that owns its words.
#[derive(Default)]
pub(crate) struct StreamBuffer {
    words: [Vec<u32>; WORDS],
    bounds: Vec<u32>,
}

impl StreamBuffer {
    pub fn copy_of(stream: Stream<'_>, needed_words: &[usize]) -> Self {
        let mut copy = Self { bounds: stream.bounds.to_vec(), ..Self::default() };
        for &word in needed_words {
            copy.words[word] = stream.words[word].to_vec();
        }
        copy
    }

    pub fn stream(&self) -> Stream<'_> {
        Stream { words: self.words.each_ref().map(Vec::as_slice), bounds: &self.bounds }
    }
}

/// What becomes of one vector of placements.
#[derive(Clone, Copy, Default)]
struct Verdict {
    keep: u32,
    kept_before: u32,
}

/// Filters in two steps: one decides, and the other moves each word that is needed.
#[derive(Default)]
pub(crate) struct Sieve {
    verdicts: Vec<Verdict>,
}

/// A stream, with the verdict on each of its placements.
pub(crate) struct Judged<'a> {
    from: Stream<'a>,
    verdicts: &'a [Verdict],
    /// No more placements than this pass.
    pub most: usize,
}

impl Sieve {
    /// Lets those placements pass that keep off `diagonals`.
    pub fn judge<'a, B: Backend>(&'a mut self, backend: B, from: Stream<'a>, diagonals: Key) -> Judged<'a> {
        // One more than is full, so that the last bound lies in a vector too.
        let vectors = from.range().len() / B::LANES + 1;
        let verdicts = at_least(&mut self.verdicts, vectors);
        let (busy_bits, quiet_bits) = (diagonals as u32, (diagonals >> 32) as u32);
        let most = kernel!(backend, || {
            let mut kept = 0;
            let mut decide = |verdict: &mut Verdict, keep: u32| {
                *verdict = Verdict { keep, kept_before: kept };
                kept += keep.count_ones();
            };
            let with_busy = verdicts.iter_mut().zip(vectors_of::<B>(from, BUSY));
            if quiet_bits == 0 {
                for (verdict, busy) in with_busy {
                    decide(verdict, (backend.load(busy) & backend.splat(busy_bits)).zero_lanes());
                }
            } else {
                for ((verdict, busy), quiet) in with_busy.zip(vectors_of::<B>(from, QUIET)) {
                    let clashes = backend.load(busy) & backend.splat(busy_bits)
                        | backend.load(quiet) & backend.splat(quiet_bits);
                    decide(verdict, clashes.zero_lanes());
                }
            }
            kept as usize
        });
        Judged { from, verdicts, most }
    }
}

impl Judged<'_> {
    /// Fills `to` with the placements that pass.
    pub fn pass<'a, B: Backend>(
        self,
        backend: B,
        needed_words: &[usize],
        to: &'a mut StreamBuffer,
    ) -> Stream<'a> {
        let Self { from, verdicts, most } = self;
        to.bounds.resize(from.bounds.len(), 0);
        kernel!(backend, || {
            for (new_bound, &bound) in to.bounds.iter_mut().zip(from.bounds) {
                let at = (bound - from.bounds[0]) as usize;
                let Verdict { keep, kept_before } = verdicts[at / B::LANES];
                *new_bound = kept_before + (keep & lanes_below::<B>(at % B::LANES)).count_ones();
            }
            for &word in needed_words {
                let to = at_least(&mut to.words[word], most + MAX_LANES);
                for (verdict, words) in verdicts.iter().zip(vectors_of::<B>(from, word)) {
                    let at = verdict.kept_before as usize;
                    backend.load(words).compress(verdict.keep).store(&mut to[at..at + B::LANES]);
                }
            }
        });
        to.stream()
    }
}

#[inline(always)]
fn vectors_of<B: Backend>(stream: Stream<'_>, word: usize) -> std::slice::ChunksExact<'_, u32> {
    stream.words[word][stream.range().start..].chunks_exact(B::LANES)
}

/// The start of a buffer, which grows if it must and never shrinks.
#[inline(always)]
fn at_least<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}
