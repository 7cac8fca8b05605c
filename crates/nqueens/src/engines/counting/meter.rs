//! Progress and timing within a unit, which on the largest boards lasts for hours.

use std::ops::Range;

use crate::error::Result;
use crate::machine::{Instant, Monitor};

/// A range of some work. One whole unit is the range from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    start: f64,
    end: f64,
}

impl Span {
    pub const WHOLE: Self = Self { start: 0.0, end: 1.0 };

    /// Some of the units that a worker sums at once, counted from the first of those.
    pub fn of_units(units: Range<usize>) -> Self {
        Self { start: units.start as f64, end: units.end as f64 }
    }

    /// The same share of this span as `part` is of `0..whole`.
    pub fn part(self, part: Range<u64>, whole: u64) -> Self {
        debug_assert!(part.start <= part.end && part.end <= whole);
        let at = |point| self.start + (self.end - self.start) * point as f64 / whole.max(1) as f64;
        Self { start: at(part.start), end: at(part.end) }
    }
}

/// Reports one thread's progress to the [`Monitor`], or times its work for an estimate.
pub(crate) struct Meter<'a> {
    monitor: &'a Monitor,
    /// What a whole unit adds to the monitor's progress.
    unit_share: f64,
    reported: f64,
    stopwatch: Option<Stopwatch>,
}

/// Times a unit, or only the path through its splits that leads to one random point. Dividing the time of each
/// step by the chance of taking it gives an unbiased estimate of the whole (Knuth, 1975).
struct Stopwatch {
    point: Option<f64>,
    since: Instant,
    chance: f64,
    seconds: f64,
    is_partial: bool,
    spacing: UnitSpacing,
}

/// How a worker gets its units in the count that is estimated: `len` units at once, `stride` apart.
#[derive(Clone, Copy)]
pub(crate) struct UnitSpacing {
    pub len: u64,
    pub stride: u32,
}

/// The time of the whole work.
pub(crate) struct Timing {
    pub seconds: f64,
    /// Whether only a part of the work was done.
    pub is_scaled_up: bool,
}

impl Stopwatch {
    fn lap(&mut self) {
        self.seconds +=
            std::mem::replace(&mut self.since, Instant::now()).elapsed().as_secs_f64() / self.chance;
    }
}

impl<'a> Meter<'a> {
    pub fn new(monitor: &'a Monitor, unit_share: f64) -> Self {
        Self { monitor, unit_share, reported: 0.0, stopwatch: None }
    }

    /// A meter for an estimate. With a `point` from 0 to 1, the count is partial and means nothing.
    pub fn timing(monitor: &'a Monitor, point: Option<f64>, spacing: UnitSpacing) -> Self {
        debug_assert!(point.is_none_or(|point| (0.0..1.0).contains(&point)));
        let stopwatch =
            Stopwatch { point, since: Instant::now(), chance: 1.0, seconds: 0.0, is_partial: false, spacing };
        Self { stopwatch: Some(stopwatch), ..Self::new(monitor, 0.0) }
    }

    #[cfg(feature = "gpu")]
    pub fn is_timing(&self) -> bool {
        self.stopwatch.is_some()
    }

    /// What a meter for an estimate has measured.
    pub fn stop(self) -> Timing {
        let mut stopwatch = self.stopwatch.expect("the meter is for an estimate");
        stopwatch.lap();
        Timing { seconds: stopwatch.seconds, is_scaled_up: stopwatch.is_partial }
    }

    /// Whether to do this part of a large piece of work. Only an estimate leaves any out.
    pub fn enters(&mut self, span: Span) -> bool {
        let Some(stopwatch) = &mut self.stopwatch else { return true };
        let Some(point) = stopwatch.point else { return true };
        let enters = (span.start..span.end).contains(&point);
        if enters {
            stopwatch.lap();
            stopwatch.chance = span.end - span.start;
            stopwatch.is_partial |= stopwatch.chance < 1.0;
        }
        enters
    }

    /// How many units one index would serve in the count that is estimated. It could serve `run` consecutive units, but
    /// is built again for each batch, and whenever a shard's stride leads out of that run.
    pub fn uses(&self, run: usize) -> f64 {
        let Some(Stopwatch { spacing, .. }) = &self.stopwatch else { return 1.0 };
        let new_batch = 1.0 / spacing.len as f64;
        let new_run = (f64::from(spacing.stride) / run as f64).min(1.0);
        1.0 / (new_batch + (1.0 - new_batch) * new_run)
    }

    /// Does `work`, whose time stands for `factor` times as much in an estimate.
    pub fn scaled<R>(&mut self, factor: f64, work: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        self.rescale(factor);
        let result = work(self);
        self.rescale(1.0 / factor);
        result
    }

    fn rescale(&mut self, factor: f64) {
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.lap();
            stopwatch.chance /= factor;
        }
    }

    /// Which of `all` the steps to take, and by what factor `all` is longer. A count takes them all. An estimate cuts
    /// them into chunks of about `len` steps, and takes a random chunk.
    pub fn sample_of(&mut self, all: Range<usize>, len: usize) -> (Range<usize>, f64) {
        debug_assert!(!all.is_empty());
        let Some(Stopwatch { point: Some(point), is_partial, .. }) = &mut self.stopwatch else {
            return (all, 1.0);
        };
        let chunks = all.len().div_ceil(len);
        *is_partial |= chunks > 1;
        let chosen = (*point * chunks as f64) as usize;
        // The fraction that is left is still uniformly random, so it serves for the next choice.
        *point = (*point * chunks as f64).fract();
        let start = all.start + chosen * len;
        (start..all.end.min(start + len), chunks as f64)
    }

    pub fn monitor(&self) -> &Monitor {
        self.monitor
    }

    pub fn check(&self) -> Result<()> {
        self.monitor.check()
    }

    /// Reports that the current units are done to the end of `span`.
    pub fn reach(&mut self, span: Span) {
        self.monitor.advance((span.end - self.reported) * self.unit_share);
        self.reported = span.end;
    }

    /// Reports that this many more units are done.
    pub fn finish(&mut self, units: u64) {
        self.monitor.advance((units as f64 - self.reported) * self.unit_share);
        self.reported = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_stride_leaves_tables_fewer_uses() {
        let monitor = Monitor::new();
        let uses = |len, stride| Meter::timing(&monitor, None, UnitSpacing { len, stride }).uses(100).round();
        assert_eq!([1, 10, 100, 1000].map(|stride| uses(1 << 20, stride)), [100.0, 10.0, 1.0, 1.0]);
        assert_eq!([1, 100].map(|len| uses(len, 1)), [1.0, 50.0]);
    }
}
