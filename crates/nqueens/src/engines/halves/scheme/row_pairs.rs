//! Numbering the ways to share the rows of an empty board between its halves, up to reflection.
//!
//! Take the rows in mirror pairs, from the outside in. A pair is *split* if each half gets one of its rows,
//! and *whole* otherwise. Turning the board upside down moves the rows of every split pair to the other half. A half
//! turn moves the rows of every whole pair. So up to four ways to share the rows are equivalent. We keep the way that
//! gives the left half the upper row of the first split pair, and both rows of the first whole pair.

use crate::engines::counting::subsets::binomial;

/// How the pairs so far, from the outside, were shared.
#[derive(Clone, Copy)]
struct OuterPairs {
    pairs_to_go: usize,
    /// How many more rows the left half needs.
    needed: usize,
    has_split: bool,
    has_whole: bool,
}

impl OuterPairs {
    fn start(pairs: usize) -> Self {
        Self { pairs_to_go: pairs, needed: pairs, has_split: false, has_whole: false }
    }

    /// The state after the left half takes these rows of the next pair, if it may.
    fn after(self, upper: bool, lower: bool) -> Option<Self> {
        let split = upper != lower;
        let is_first_of_kind = if split { !self.has_split } else { !self.has_whole };
        (upper || !is_first_of_kind).then_some(Self {
            pairs_to_go: self.pairs_to_go - 1,
            needed: self.needed.checked_sub(usize::from(upper) + usize::from(lower))?,
            has_split: self.has_split || split,
            has_whole: self.has_whole || !split,
        })
    }

    /// The ways to finish, by Burnside's lemma over the reflections that no pair has settled yet.
    fn completions(self) -> u64 {
        let pairs = self.pairs_to_go;
        let needed = self.needed;
        let all = binomial(2 * pairs, needed);
        let all_whole = if needed.is_multiple_of(2) { binomial(pairs, needed / 2) } else { 0 };
        let all_split = 1 << pairs;
        match (self.has_split, self.has_whole) {
            (true, true) => all,
            (false, true) => (all + all_whole) / 2,
            (true, false) => (all + all_split) / 2,
            (false, false) => (all + all_whole + all_split) / 4,
        }
    }
}

/// How many ways are kept.
pub(super) fn count(pairs: usize) -> u64 {
    debug_assert!(pairs > 0);
    OuterPairs::start(pairs).completions()
}

/// The left half's rows in the kept way number `index`, and how many ways it stands for.
pub(super) fn nth(size: usize, mut index: u64) -> (u32, u128) {
    debug_assert!(index < count(size / 2));
    let mut outer = OuterPairs::start(size / 2);
    let mut rows = 0;
    for pair in 0..size / 2 {
        for (upper, lower) in [(true, false), (false, true), (true, true), (false, false)] {
            let Some(next) = outer.after(upper, lower) else { continue };
            if index < next.completions() {
                outer = next;
                rows |= u32::from(upper) << pair | u32::from(lower) << (size - 1 - pair);
                break;
            }
            index -= next.completions();
        }
    }
    (rows, 1 << (u32::from(outer.has_split) + u32::from(outer.has_whole)))
}
