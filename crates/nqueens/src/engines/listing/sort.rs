//! Sorting tails.
//!
//! A radix sort on their first few columns puts nearly all tails in order. We finish by swapping neighbours. The limits
//! below were chosen on an AMD EPYC (Zen 4), with `cargo bench --bench race -- list 15 16`.

use super::tail::{PLACE_BITS, Tail};
use crate::simd::{Backend, Vector, kernel, lanes_below};

/// Below this, clearing the counters costs more than comparing.
const LEAST_FOR_RADIX: usize = 96;

/// From this many tails on, a pass of the radix sort takes three columns instead of two and a half.
const LEAST_FOR_WIDE_PASSES: usize = 5000;

/// From this many tails on, the radix sort leaves longer ties, which need more rounds of swapping.
const LEAST_FOR_MORE_ROUNDS: usize = 16_000;

/// From this many tails on, a third pass costs less than the ties that it prevents.
const LEAST_FOR_THREE_PASSES: usize = 90_000;

/// The rounds of swapping go over this many tails at a time, which fit the first-level cache.
const BLOCK: usize = 2048;

/// This many neighbours are tested at once.
const WINDOW: usize = 32;

/// Sorts tails that are all equal in the columns before `first_column`. `space` is scratch memory.
pub(crate) fn sort_tails<B: Backend>(
    backend: B,
    tails: &mut [Tail],
    first_column: usize,
    space: &mut Vec<Tail>,
) {
    if space.len() < tails.len() {
        space.resize(tails.len(), Tail::default());
    }
    let space = &mut space[..tails.len()];
    if tails.len() < LEAST_FOR_RADIX {
        return tails.sort_unstable();
    }
    kernel!(backend, || {
        match tails.len() {
            ..LEAST_FOR_WIDE_PASSES => radix_sort::<1024, 2>(tails, first_column, space),
            LEAST_FOR_WIDE_PASSES..LEAST_FOR_THREE_PASSES => {
                radix_sort::<4096, 2>(tails, first_column, space);
            }
            _ => radix_sort::<1024, 3>(tails, first_column, space),
        }
        settle(backend, tails, if tails.len() < LEAST_FOR_MORE_ROUNDS { 5 } else { 8 });
    });
}

/// Sorts by the first `PASSES` digits from `first_column` on. A digit has `VALUES` possible values.
#[inline(always)]
fn radix_sort<const VALUES: usize, const PASSES: usize>(
    tails: &mut [Tail],
    first_column: usize,
    space: &mut [Tail],
) {
    let unsorted_bits = PLACE_BITS * (Tail::MAX_WIDTH - first_column) - PASSES * VALUES.ilog2() as usize;
    let digit = |tail: Tail, pass: usize| {
        (tail.word() >> (unsorted_bits + pass * VALUES.ilog2() as usize)) as usize % VALUES
    };
    let mut counters = [[0u32; VALUES]; PASSES];
    for &tail in &*tails {
        for (pass, counts) in counters.iter_mut().enumerate() {
            counts[digit(tail, pass)] += 1;
        }
    }
    let mut totals = [0; PASSES];
    for value in 0..VALUES {
        for (counts, total) in counters.iter_mut().zip(&mut totals) {
            *total += std::mem::replace(&mut counts[value], *total);
        }
    }
    let (mut from, mut to) = (tails, space);
    for (pass, next) in counters.iter_mut().enumerate() {
        for &tail in &*from {
            let slot = &mut next[digit(tail, pass)];
            let at = *slot as usize;
            *slot += 1;
            to[at] = tail;
        }
        (from, to) = (to, from);
    }
    if PASSES % 2 == 1 {
        to.copy_from_slice(from);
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
            // Of two that are alike, the second goes with the next run.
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
        let limits = [1, LEAST_FOR_RADIX, LEAST_FOR_WIDE_PASSES, LEAST_FOR_THREE_PASSES];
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
                        sort_tails(backend, &mut tails[3..], first_column, &mut Vec::new());
                        move_distinct(backend, &mut tails, 3)
                    });
                    assert!(tails[..len] == expected, "{len} {first_column} {simd}");
                }
            }
        }
    }
}
