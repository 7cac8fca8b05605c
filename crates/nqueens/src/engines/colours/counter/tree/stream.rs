//! Streamed placements, and the sieve that drops those on a diagonal.

use std::ops::Range;

use crate::engines::colours::counter::kernels::choice::Kernel;
use crate::engines::colours::counter::lists::{BUSY, List, PATH, REST};
use crate::simd::{Backend, MAX_LANES, Vector, lanes_below};

/// The placements on some consecutive sets of columns. The words run on for a vector past the last.
#[derive(Clone, Copy)]
pub(crate) struct Stream<'a> {
    pub busy: &'a [u32],
    pub path: &'a [u32],
    pub rest: &'a [u32],
    /// The placements of the i-th set run from the i-th of these to the next.
    pub bounds: &'a [u32],
}

impl<'a> Stream<'a> {
    pub fn of(list: &'a List) -> Self {
        let [busy, path, rest] = [BUSY, PATH, REST].map(|word| list.records.view().word(word));
        Self { busy, path, rest, bounds: &list.bounds }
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

/// The words that are still needed, besides the path.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub busy: bool,
    pub rest: bool,
}

impl Needs {
    /// For a stream that is to be sifted further, or not.
    pub fn of(kernel: Kernel, is_sifted: bool) -> Self {
        Self { busy: is_sifted, rest: kernel == Kernel::Rare }
    }
}

/// A stream that owns its words.
#[derive(Default)]
pub(crate) struct StreamBuffer {
    busy: Vec<u32>,
    path: Vec<u32>,
    rest: Vec<u32>,
    bounds: Vec<u32>,
}

impl StreamBuffer {
    pub fn copy_of(stream: Stream<'_>, needs: Needs) -> Self {
        let copy = |words: &[u32], is_needed| if is_needed { words.to_vec() } else { Vec::new() };
        Self {
            busy: copy(stream.busy, needs.busy),
            path: stream.path.to_vec(),
            rest: copy(stream.rest, needs.rest),
            bounds: stream.bounds.to_vec(),
        }
    }

    pub fn stream(&self) -> Stream<'_> {
        Stream { busy: &self.busy, path: &self.path, rest: &self.rest, bounds: &self.bounds }
    }
}

/// What becomes of one vector of placements.
#[derive(Clone, Copy, Default)]
struct Verdict {
    keep: u32,
    kept_before: u32,
}

/// Filters in two passes: one decides, and the other moves each word that is needed.
#[derive(Default)]
pub(crate) struct Sieve {
    verdicts: Vec<Verdict>,
}

impl Sieve {
    /// Fills `to` with the placements of `from` that keep off `diagonal`, a bit of their busy word. Returns false,
    /// and does not, if they may be more than `most`.
    pub fn sift<B: Backend>(
        &mut self,
        backend: B,
        from: Stream<'_>,
        diagonal: u32,
        needs: Needs,
        most: usize,
        to: &mut StreamBuffer,
    ) -> bool {
        let range = from.range();
        // One more than is full, so that the last bound lies in a vector too.
        let vectors = range.len() / B::LANES + 1;
        let window = range.start..range.start + vectors * B::LANES;
        let verdicts = at_least(&mut self.verdicts, vectors);
        backend.enter(
            #[inline(always)]
            || {
                let mut kept = 0;
                for (verdict, busy) in
                    verdicts.iter_mut().zip(from.busy[window.clone()].chunks_exact(B::LANES))
                {
                    let keep = (backend.load(busy) & backend.splat(diagonal)).zero_lanes();
                    *verdict = Verdict { keep, kept_before: kept };
                    kept += keep.count_ones();
                }
                if kept as usize > most {
                    return false;
                }
                to.bounds.resize(from.bounds.len(), 0);
                for (new_bound, &bound) in to.bounds.iter_mut().zip(from.bounds) {
                    let at = bound as usize - range.start;
                    let Verdict { keep, kept_before } = verdicts[at / B::LANES];
                    *new_bound = kept_before + (keep & lanes_below::<B>(at % B::LANES)).count_ones();
                }
                let words = [
                    (from.busy, &mut to.busy, needs.busy),
                    (from.path, &mut to.path, true),
                    (from.rest, &mut to.rest, needs.rest),
                ];
                for (from, to, _) in words.into_iter().filter(|&(_, _, is_needed)| is_needed) {
                    let to = at_least(to, kept as usize + MAX_LANES);
                    for (verdict, words) in verdicts.iter().zip(from[window.clone()].chunks_exact(B::LANES)) {
                        let at = verdict.kept_before as usize;
                        backend.load(words).compress(verdict.keep).store(&mut to[at..at + B::LANES]);
                    }
                }
                true
            },
        )
    }
}

/// The start of a buffer, which grows if it must and never shrinks.
#[inline(always)]
fn at_least<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}
