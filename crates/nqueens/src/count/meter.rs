//! Progress within a unit, which on the largest boards lasts for hours.

use std::ops::Range;

use crate::{Monitor, Result};

/// A stretch of one unit's work, which runs from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: f64,
    end: f64,
}

impl Span {
    pub const WHOLE: Self = Self { start: 0.0, end: 1.0 };

    /// The stretch that `part` is of `0..whole`.
    pub fn part(self, part: Range<u64>, whole: u64) -> Self {
        let at = |point| self.start + (self.end - self.start) * point as f64 / whole.max(1) as f64;
        Self { start: at(part.start), end: at(part.end) }
    }
}

/// One thread's line to the [`Monitor`].
pub(super) struct Meter<'a> {
    monitor: &'a Monitor,
    /// What a whole unit adds to the monitor's progress.
    unit_share: f64,
    reported: f64,
}

impl<'a> Meter<'a> {
    pub fn new(monitor: &'a Monitor, unit_share: f64) -> Self {
        Self { monitor, unit_share, reported: 0.0 }
    }

    pub fn monitor(&self) -> &Monitor {
        self.monitor
    }

    pub fn check(&self) -> Result<()> {
        self.monitor.check()
    }

    /// Reports that the current unit is done to the end of `span`.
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
