//! Sorting tails.
//!
//! Two passes of a radix sort on their first few columns put nearly all tails in order. We finish by swapping
//! neighbours. The limits below were chosen on an AMD EPYC (Zen 5), with `cargo bench --bench race -- list 15 16 17`.

use super::tail::{PLACE_BITS, Tail};
use crate::simd::{Backend, Vector, kernel, lanes_below};

/// Below this, clearing the counters costs more than comparing.
const LEAST_FOR_RADIX: usize = 96;

/// The two digits together have this many more bits than it takes to number the tails, since most of their values
/// have queens that attack each other. Shorter digits leave more ties, and longer ones need more counters.
const SPARE_BITS: u32 = 11;

/// The counters for longer digits would leave the processor's cache.
const MAX_DIGIT_BITS: u32 = 15;

/// From this many tails on, the radix sort leaves longer ties, which need more rounds of swapping.
const LEAST_FOR_MORE_ROUNDS: usize = 16_000;

/// The rounds of swapping go over this many tails at a time, which fit the first-level cache.
const BLOCK: usize = 2048;

/// This many neighbours are tested at once.
const WINDOW: usize = 32;

/// Scratch memory for sorting.
#[derive(Default)]
pub(crate) struct SortSpace {
    tails: Vec<Tail>,
    counters: Vec<u32>,
}

/// Sorts tails that are all equal in the columns before `first_column`.
pub(crate) fn sort_tails<B: Backend>(
    backend: B,
    tails: &mut [Tail],
    first_column: usize,
    space: &mut SortSpace,
) {
    if tails.len() < LEAST_FOR_RADIX {
        return tails.sort_unstable();
    }
    kernel!(backend, || {
        radix_sort(tails, first_column, space);
        settle(backend, tails, if tails.len() < LEAST_FOR_MORE_ROUNDS { 5 } else { 8 });
    });
}

/// Sorts by the first two digits from `first_column` on.
#[inline(always)]
fn radix_sort(tails: &mut [Tail], first_column: usize, space: &mut SortSpace) {
    let bits = MAX_DIGIT_BITS.min((tails.len().ilog2() + SPARE_BITS) / 2) as usize;
    let unsorted_bits = PLACE_BITS * (Tail::MAX_WIDTH - first_column) - 2 * bits;
    space.counters.clear();
    space.counters.resize(2 << bits, 0);
    let (low, high) = space.counters.split_at_mut(1 << bits);
    let (mut low, mut high) =
        (Digit::new(unsorted_bits, bits, low), Digit::new(unsorted_bits + bits, bits, high));
    for &tail in &*tails {
        *low.counter(tail) += 1;
        *high.counter(tail) += 1;
    }
    // Each count becomes the position of the first tail with its digit.
    let (mut low_total, mut high_total) = (0, 0);
    for (low, high) in low.counters.iter_mut().zip(&mut *high.counters) {
        low_total += std::mem::replace(low, low_total);
        high_total += std::mem::replace(high, high_total);
    }
    if space.tails.len() < tails.len() {
        space.tails.resize(tails.len(), Tail::default());
    }
    let between = &mut space.tails[..tails.len()];
    low.distribute(tails, between);
    high.distribute(between, tails);
}

/// Some bits of a tail, and a counter for each of their values.
struct Digit<'a> {
    shift: usize,
    largest: usize,
    counters: &'a mut [u32],
}

impl<'a> Digit<'a> {
    #[inline(always)]
    fn new(shift: usize, bits: usize, counters: &'a mut [u32]) -> Self {
        let largest = (1 << bits) - 1;
        Self { shift, largest, counters: &mut counters[..=largest] }
    }

    #[inline(always)]
    fn counter(&mut self, tail: Tail) -> &mut u32 {
        &mut self.counters[(tail.word() >> self.shift) as usize & self.largest]
    }

    /// One pass of the radix sort. Each counter says where the next tail with its value goes.
    #[inline(always)]
    fn distribute(mut self, from: &[Tail], to: &mut [Tail]) {
        for &tail in from {
            let next = self.counter(tail);
            let at = *next as usize;
            *next += 1;
            to[at] = tail;
        }
    }
}

/// Sorts a list that is nearly in order. A round swaps every other pair of neighbours that needs it, in vectors and
/// without a branch. The few tails that are still out of place are then inserted.
#[inline(always)]
fn settle<B: Backend>(backend: B, tails: &mut [Tail], rounds: usize) {
    for start in (0..tails.len()).step_by(BLOCK) {
        // Each block overlaps the one before, so that a tail can cross the border.
        let block = start.saturating_sub(WINDOW)..tails.len().min(start + BLOCK);
        for round in 0..rounds {
            for [a, b] in tails[block.start + round % 2..block.end].as_chunks_mut().0 {
                (*a, *b) = ((*a).min(*b), (*a).max(*b));
            }
        }
    }
    let mut sorted = 1;
    while let Some(mut at) = find(backend, Neighbours::OutOfOrder, tails, sorted) {
        sorted = at + 1;
        let tail = tails[at];
        while at > 0 && tails[at - 1] > tail {
            tails[at] = tails[at - 1];
            at -= 1;
        }
        tails[at] = tail;
    }
}

/// Moves the sorted tails from `first` on to the start of the list, and drops the repeats. Returns how many are left.
pub(crate) fn move_distinct<B: Backend>(backend: B, tails: &mut [Tail], mut first: usize) -> usize {
    let mut moved = 0;
    kernel!(backend, || {
        while first < tails.len() {
            let repeat = find(backend, Neighbours::Equal, tails, first + 1);
            // Of two that are alike, we drop the first, and the second starts the next run.
            let run = first..repeat.map_or(tails.len(), |repeat| repeat - 1);
            first = repeat.unwrap_or(tails.len());
            moved += run.len();
            tails.copy_within(run.clone(), moved - run.len());
        }
    });
    moved
}

/// How a tail compares with the tail before it.
#[derive(Clone, Copy)]
enum Neighbours {
    OutOfOrder,
    /// Only for a sorted list.
    Equal,
}

/// The first position, from `from` on, at which a tail and the tail before it are such neighbours.
#[inline(always)]
fn find<B: Backend>(backend: B, wanted: Neighbours, tails: &[Tail], mut from: usize) -> Option<usize> {
    while let Some(window) = tails.get(from - 1..)?.first_chunk::<{ WINDOW + 1 }>() {
        let (words, mut found) = (bytemuck::cast_slice::<_, u32>(window), 0);
        for at in (0..WINDOW).step_by(B::LANES / 2) {
            let (before, tails) = (backend.load(&words[2 * at..]), backend.load(&words[2 * (at + 1)..]));
            found |= match wanted {
                Neighbours::OutOfOrder => tails.less_wide_lanes(before),
                Neighbours::Equal => before.less_wide_lanes(tails) ^ lanes_below::<B>(B::LANES / 2),
            } << at;
        }
        if found != 0 {
            return Some(from + found.trailing_zeros() as usize);
        }
        from += WINDOW;
    }
    (from..tails.len()).find(|&at| match wanted {
        Neighbours::OutOfOrder => tails[at] < tails[at - 1],
        Neighbours::Equal => tails[at] == tails[at - 1],
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Simd, with_backend};

    #[test]
    fn tails_are_sorted_and_lose_their_repeats() {
        let mut random = fastrand::Rng::with_seed(1);
        let limits = [1, LEAST_FOR_RADIX, BLOCK, LEAST_FOR_MORE_ROUNDS];
        for len in limits.into_iter().flat_map(|limit| [limit - 1, limit, limit + WINDOW + 1]) {
            for first_column in [0, 1] {
                // So few places make long ties, and many repeats.
                let mut place = |column| if column < first_column { 7 } else { 5 * random.usize(..4) };
                let tails = Vec::from_iter((0..len).map(|_| Tail::from_places((0..11).map(&mut place))));
                let mut expected = tails.clone();
                expected.sort_unstable();
                expected.dedup();
                for simd in Simd::testable() {
                    let mut tails = [&[Tail::default(); 3][..], &tails].concat();
                    let len = with_backend!(simd.backend().unwrap(), backend => {
                        sort_tails(backend, &mut tails[3..], first_column, &mut SortSpace::default());
                        move_distinct(backend, &mut tails, 3)
                    });
                    assert!(tails[..len] == expected, "{len} {first_column} {simd}");
                }
            }
        }
    }
}
