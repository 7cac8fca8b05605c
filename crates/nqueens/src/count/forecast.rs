//! Telling a watcher how long a count takes, while it runs.
//!
//! The first units of a large board may be ten times cheaper than the rest. So the count's own pace means nothing until
//! many batches are done, and where that takes long, it times random samples first.

use std::time::Duration;

use super::shard::Shard;
use super::timing::{Samples, mean_and_uncertainty};
use crate::engines::counting::units::{Pace, Units};
use crate::error::Result;
use crate::machine::{Instant, Monitor, Outlook};

/// This many batches from all over the count are a fair sample of it. Quick ones end first, so each thread must have
/// done several.
const FAIR_BATCHES: u64 = 32;
const FAIR_BATCHES_PER_THREAD: u64 = 4;

/// The factor by which the pace of those may be off.
const UNCERTAINTY_OF_BATCHES: f64 = 1.5;

/// The samples take this share of the count's time, up to the longest.
const SAMPLING_SHARE: f64 = 0.01;
const LONGEST_SAMPLING: Duration = Duration::from_secs(10);

pub(super) struct Forecast<'a> {
    monitor: &'a Monitor,
    pace: Pace,
    start: Instant,
    /// Of the shard: all its units, and those that were missing at the start.
    len: u64,
    missing: u64,
    units_done: u64,
    batches_done: u64,
}

impl<'a> Forecast<'a> {
    /// For the `missing` units of a shard.
    pub fn start(units: &Units<'_>, shard: Shard, missing: u64, monitor: &'a Monitor) -> Result<Self> {
        let pace = units.pace;
        if pace.prefers_order {
            monitor.set_outlook(Outlook::Even);
        } else if monitor.wants_outlook() && units.timing_plan.in_parts && missing > fair_batches(pace) {
            monitor.set_outlook(by_samples(units, shard, &monitor.part())?);
        }
        let len = shard.len(units.len);
        Ok(Self { monitor, pace, start: Instant::now(), len, missing, units_done: 0, batches_done: 0 })
    }

    /// Takes note of a finished batch.
    pub fn add(&mut self, units: u64) {
        self.units_done += units;
        self.batches_done += 1;
        if self.pace.prefers_order {
            return;
        }
        // The last batches take what they take, whatever the mean is.
        if self.missing - self.units_done <= FAIR_BATCHES_PER_THREAD * self.pace.threads as u64 * units {
            self.monitor.set_outlook(Outlook::Unknown);
        } else if self.batches_done >= fair_batches(self.pace) {
            let seconds = self.start.elapsed().as_secs_f64() * self.len as f64 / self.units_done as f64;
            self.monitor.set_outlook(Outlook::Measured { seconds, uncertainty: UNCERTAINTY_OF_BATCHES });
        }
    }
}

fn fair_batches(pace: Pace) -> u64 {
    FAIR_BATCHES.max(FAIR_BATCHES_PER_THREAD * pace.threads as u64)
}

fn by_samples(units: &Units<'_>, shard: Shard, monitor: &Monitor) -> Result<Outlook> {
    let cores = if units.timing_plan.threads_share_device { 1.0 } else { units.pace.threads as f64 };
    let duration = |core_seconds: f64| {
        Duration::from_secs_f64((SAMPLING_SHARE * core_seconds / cores).min(LONGEST_SAMPLING.as_secs_f64()))
    };
    let (core_seconds, uncertainty) =
        mean_and_uncertainty(&Samples::take(units, shard, duration, monitor)?.seconds);
    Ok(Outlook::Measured { seconds: core_seconds / cores, uncertainty })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Puzzle;
    use crate::count::testing::sound_engine;
    use crate::engines::counting::units::Scheme;
    use crate::machine::{Settings, monitor_with_outlook, outlook};

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn a_large_count_is_sampled_before_its_first_batch() {
        let engine = sound_engine(Scheme::Colours1, &Settings::new().threads(2));
        let (units, monitor) = (engine.units(&Puzzle::new(25), false), monitor_with_outlook());
        let shard = Shard::new(1, 1000).unwrap();
        Forecast::start(&units, shard, shard.len(units.len), &monitor).unwrap();
        assert!(matches!(outlook(&monitor), Outlook::Measured { seconds, .. } if seconds > 0.0));
        assert_eq!(monitor.progress(), 0.0);
    }

    #[test]
    #[cfg_attr(target_family = "wasm", ignore = "needs threads")]
    fn the_pace_counts_only_after_many_batches_and_before_the_last() {
        let engine = sound_engine(Scheme::Colours1, &Settings::new().threads(2));
        let (units, monitor) = (engine.units(&Puzzle::new(22), false), monitor_with_outlook());
        let mut forecast = Forecast::start(&units, Shard::WHOLE, 1000, &monitor).unwrap();
        let is_measured_after = |_: &u64| {
            forecast.add(10);
            matches!(outlook(&monitor), Outlook::Measured { .. })
        };
        assert!((1..=100).filter(is_measured_after).eq(32..92));
    }
}
