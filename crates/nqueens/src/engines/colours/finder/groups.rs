//! The placements of a lattice, cut into *groups* of a fixed length. All placements of a group take the same set of
//! columns.
//!
//! Every set has a group, even if it has no placements. Group i is the first group of set i, so a cell needs no look-up
//! to find it. The further groups of a long set come after all first groups. With groups of four:
//!
//! ```text
//!   position    0         4         8         12
//!   paths     │ a a · · │ b b b b │ c c c · │ b b · · │     set a, set b, set c, and the rest of set b
//!   next           0         12        0         0
//! ```

use std::ops::Range;

use crate::engines::colours::counter::ProbeList;
use crate::engines::colours::lists::PATH;
use crate::simd::MAX_LANES;

/// Sixteen bits must be able to give the position of any placement.
pub(super) const MAX_POSITIONS: usize = 1 << u16::BITS;

#[derive(Default)]
pub(super) struct LatticeGroups {
    /// The path at each position. The padding of a short group holds anything.
    pub paths: Vec<u32>,
    /// For each group, the position of the next group of its set. It is 0 if there is none.
    pub next: Vec<u16>,
    /// The most groups that any set has.
    pub most_in_a_set: usize,
}

impl LatticeGroups {
    /// Cuts a list into groups of `len`. It also returns where each group is in the list.
    #[inline(always)]
    pub fn cut(list: ProbeList<'_>, len: usize) -> (Self, Vec<Range<usize>>) {
        let mut ranges = Vec::from_iter(list.bounds.windows(2).map(|set| set[0] as usize..set[1] as usize));
        let most_in_a_set = ranges.iter().map(Range::len).fold(1, usize::max).div_ceil(len);
        let mut next = Vec::with_capacity(ranges.len());
        // We go through the ranges in order. One that is too long passes its rest on to the end of the list.
        while let Some(group) = ranges.get_mut(next.len()) {
            let rest = group.start + len..group.end;
            if rest.is_empty() {
                next.push(0);
            } else {
                group.end = rest.start;
                next.push((ranges.len() * len) as u16);
                ranges.push(rest);
            }
        }
        debug_assert!(ranges.len() * len <= MAX_POSITIONS);
        let mut paths = vec![0; ranges.len() * len];
        for (group, range) in paths.chunks_exact_mut(len).zip(&ranges) {
            // A copy of a fixed length needs no call. It may run into the list's slack.
            let step = len.min(MAX_LANES);
            for (to, from) in group.chunks_exact_mut(step).zip(range.clone().step_by(step)) {
                to.copy_from_slice(&list.words[PATH][from..from + step]);
            }
        }
        (Self { paths, next, most_in_a_set }, ranges)
    }
}
