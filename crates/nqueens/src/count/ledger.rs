//! Which units are done, and what they add up to.

use std::collections::BTreeMap;
use std::ops::Range;

/// Runs of consecutive positions in a sequence of units, each with its sum. Runs that touch are merged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ledger {
    /// By their starts.
    runs: BTreeMap<u64, Run>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    end: u64,
    sum: u128,
}

impl Ledger {
    pub fn add(&mut self, positions: Range<u64>, mut sum: u128) {
        let Range { mut start, mut end } = positions;
        if start == end {
            return;
        }
        if let Some((&earlier_start, earlier)) = self.runs.range(..end).next_back() {
            debug_assert!(earlier.end <= start, "a position is added twice");
            if earlier.end == start {
                start = earlier_start;
                sum += earlier.sum;
            }
        }
        if let Some(later) = self.runs.remove(&end) {
            end = later.end;
            sum += later.sum;
        }
        self.runs.insert(start, Run { end, sum });
    }

    pub fn runs(&self) -> impl Iterator<Item = (Range<u64>, u128)> {
        self.runs.iter().map(|(&start, run)| (start..run.end, run.sum))
    }

    /// The number of units that are done.
    pub fn done(&self) -> u64 {
        self.runs().map(|(run, _)| run.end - run.start).sum()
    }

    pub fn sum(&self) -> u128 {
        self.runs().map(|(_, sum)| sum).sum()
    }

    /// Whether the two cannot both be right: a run of `other` holds some of ours, and its sum does not fit theirs.
    #[cfg(feature = "checkpoint")]
    pub fn contradicts(&self, other: &Self) -> bool {
        other.runs().any(|(outer, outer_sum)| {
            let inner = || self.runs().filter(|(run, _)| outer.start <= run.start && run.end <= outer.end);
            let units: u64 = inner().map(|(run, _)| run.end - run.start).sum();
            let sum: u128 = inner().map(|(_, sum)| sum).sum();
            sum > outer_sum || units == outer.end - outer.start && sum != outer_sum
        })
    }

    /// The positions below `len` that are not done.
    pub fn gaps(&self, len: u64) -> Vec<Range<u64>> {
        let starts = [0].into_iter().chain(self.runs().map(|(run, _)| run.end));
        let ends = self.runs().map(|(run, _)| run.start.min(len)).chain([len]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect()
    }
}
