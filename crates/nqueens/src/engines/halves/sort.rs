//! Sorting the tails of one task.

use crate::engines::tail::Tail;

const COLUMNS_PER_PASS: usize = 3;
/// The first nine columns tell nearly all tails apart.
const PASSES: usize = 3;
/// Below this, clearing the counters costs more than comparing.
const MIN_RADIX_LEN: usize = 768;

/// A radix sort on the first columns, and then an insertion sort. `space` is scratch.
pub(super) fn sort_tails(tails: &mut Vec<Tail>, space: &mut Vec<Tail>) {
    if tails.len() < MIN_RADIX_LEN {
        return tails.sort_unstable();
    }
    let digit =
        |tail: Tail, pass: usize| tail.columns(COLUMNS_PER_PASS * (PASSES - 1 - pass), COLUMNS_PER_PASS);
    let mut counters = [[0u32; Tail::values_of(COLUMNS_PER_PASS)]; PASSES];
    for &tail in tails.iter() {
        for (pass, counts) in counters.iter_mut().enumerate() {
            counts[digit(tail, pass)] += 1;
        }
    }
    space.resize(tails.len(), Tail::default());
    for (pass, next) in counters.iter_mut().enumerate() {
        let mut total = 0;
        for slot in next.iter_mut() {
            total += std::mem::replace(slot, total);
        }
        let sorted = space.as_mut_slice();
        for &tail in tails.iter() {
            let slot = &mut next[digit(tail, pass)];
            sorted[*slot as usize] = tail;
            *slot += 1;
        }
        std::mem::swap(tails, space);
    }
    settle(tails);
}

/// Insertion sort, for a list that is nearly in order.
fn settle(tails: &mut [Tail]) {
    debug_assert!(!tails.is_empty());
    let mut largest = tails[0];
    for end in 1..tails.len() {
        // The first swap is the usual one and hard to predict, so it takes no branch.
        let tail = tails[end].min(largest);
        largest = tails[end].max(largest);
        tails[end] = largest;
        let mut at = end - 1;
        while at > 0 && tails[at - 1] > tail {
            tails[at] = tails[at - 1];
            at -= 1;
        }
        tails[at] = tail;
    }
}
