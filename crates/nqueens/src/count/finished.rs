//! Which units are done, and what they add up to.

use std::collections::BTreeMap;
use std::ops::Range;

/// The finished units of a shard, as ranges of consecutive positions, each with its sum. Ranges that touch are merged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct FinishedUnits {
    /// The key is the first position of each range.
    runs: BTreeMap<u64, FinishedRange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FinishedRange {
    end: u64,
    sum: u128,
}

impl FinishedUnits {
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
        self.runs.insert(start, FinishedRange { end, sum });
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

    /// Whether the two cannot both be right: a range of `other` contains some of our ranges, and its sum does not fit
    /// their sums.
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
