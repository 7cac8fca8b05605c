//! Sorting the tails of one task.

/// Three columns a pass.
const DIGIT_BITS: usize = 12;
/// The first nine columns tell nearly all tails apart.
const PASSES: usize = 3;
/// Below this, clearing the counters costs more than comparing.
const MIN_RADIX_LEN: usize = 768;

/// Sorts words that are packed from the top. `space` is scratch.
pub(super) fn sort_tails(tails: &mut Vec<u64>, space: &mut Vec<u64>) {
    if tails.len() < MIN_RADIX_LEN {
        return tails.sort_unstable();
    }
    let digit =
        |tail: u64, pass: usize| (tail >> (64 - DIGIT_BITS * (PASSES - pass))) as usize % (1 << DIGIT_BITS);
    let mut counters = [[0u32; 1 << DIGIT_BITS]; PASSES];
    for &tail in tails.iter() {
        for (pass, counts) in counters.iter_mut().enumerate() {
            counts[digit(tail, pass)] += 1;
        }
    }
    space.resize(tails.len(), 0);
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
fn settle(tails: &mut [u64]) {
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
