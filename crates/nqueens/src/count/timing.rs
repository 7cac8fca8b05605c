//! Timing random samples of a shard's units, so that they stand for all.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::schedule::batch_for;
use super::shard::Shard;
use crate::engines::counting::meter::{Meter, Timing, UnitSpacing};
use crate::engines::counting::units::{TimingPlan, Units, WarmUp};
use crate::error::Result;
use crate::machine::{Instant, Monitor, lock, on_threads};

/// Samples cannot show how much a machine's speed drifts, so the range is widened by this share.
pub(super) const DRIFT: f64 = 0.1;

/// Steps of this length spread any number of samples evenly over the units. Costs change slowly along the units, so
/// the estimate is steadier than with independent samples, and its range errs on the wide side.
const GOLDEN_STEP: f64 = 0.618_033_988_749_895;

/// What the threads share.
pub(super) struct Samples {
    random: fastrand::Rng,
    /// Where in the shard the last sample was taken, from 0 to 1.
    position: f64,
    /// For each sample, how long the shard would take if all of it went at that speed.
    pub seconds: Vec<f64>,
    /// Their sum, since the mean is asked for before each of thousands of samples.
    total: f64,
    pub extrapolated: bool,
}

/// Where a sample is taken.
struct SamplePoint {
    /// The position in the shard of the unit before it, which serves to warm up.
    before: u64,
    /// Where in a unit that is timed in part, from 0 to 1.
    within: f64,
}

impl Samples {
    /// Takes samples until the time is up, and at least two. `duration` says how long that is, given the mean of the
    /// samples so far. It stops sooner if the samples have as many units as the shard.
    pub fn take(
        units: &Units<'_>,
        shard: Shard,
        duration: impl Fn(f64) -> Duration + Sync,
        monitor: &Monitor,
    ) -> Result<Self> {
        let TimingPlan { costly, units_per_sample, threads, threads_share_device, warm_up, in_parts } =
            units.timing_plan;
        let sharers = if threads_share_device { threads } else { 1 };
        let spacing = UnitSpacing { len: batch_for(units.pace, shard.len(units.len)), stride: shard.parts() };
        let (start, costly) = (Instant::now(), shard.len(costly));
        let random = fastrand::Rng::with_seed(0);
        let samples =
            Mutex::new(Self { random, position: 0.0, seconds: Vec::new(), total: 0.0, extrapolated: false });
        let next_point = || {
            let mut samples = lock(&samples);
            let (taken, duration) = (samples.seconds.len() as u64, duration(samples.mean()));
            monitor.set_progress(start.elapsed().div_duration_f64(duration));
            let are_enough = taken * units_per_sample >= costly || taken >= 2 && start.elapsed() >= duration;
            (!are_enough).then(|| samples.next_point(costly))
        };
        on_threads(threads, &|| {
            let mut worker = (units.new_worker)();
            let mut is_cold = warm_up != WarmUp::Never;
            while let Some(SamplePoint { before, within }) = next_point() {
                if is_cold {
                    worker.sum(&[shard.unit(before)], &mut Meter::timing(monitor, Some(0.0), spacing))?;
                    is_cold = warm_up == WarmUp::BeforeEachSample;
                }
                let numbers =
                    Vec::from_iter((1..=units_per_sample).map(|step| shard.unit((before + step) % costly)));
                let mut meter = Meter::timing(monitor, in_parts.then_some(within), spacing);
                worker.sum(&numbers, &mut meter)?;
                let Timing { seconds, is_scaled_up } = meter.stop();

                let for_all = seconds / sharers as f64 / units_per_sample as f64 * costly as f64;
                let mut samples = lock(&samples);
                samples.seconds.push(for_all);
                samples.total += for_all;
                samples.extrapolated |= is_scaled_up;
            }
            Ok(())
        })?;
        Ok(samples.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn mean(&self) -> f64 {
        self.total / self.seconds.len().max(1) as f64
    }

    fn next_point(&mut self, units: u64) -> SamplePoint {
        self.position = (self.position + GOLDEN_STEP).fract();
        let before = (self.position * units as f64) as u64;
        SamplePoint { before, within: f64::from(self.random.u32(..)) / 2f64.powi(32) }
    }
}

/// The mean, and the factor by which it may be off. Costs are skewed, so a factor fits better than a margin.
pub(super) fn mean_and_uncertainty(samples: &[f64]) -> (f64, f64) {
    let count = samples.len().max(1) as f64;
    let mean = samples.iter().sum::<f64>() / count;
    if mean == 0.0 {
        return (0.0, 1.0);
    }
    let freedom = (count - 1.0).max(1.0);
    let variance = samples.iter().map(|sample| (sample / mean - 1.0).powi(2)).sum::<f64>() / freedom;
    // Close to Student's t for 95 %, from three samples on.
    let t = 1.96 + 2.4 / freedom + 4.0 / freedom.powi(2);
    (mean, (t * (variance / count).sqrt()).hypot(DRIFT).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_narrows_with_more_samples() {
        let factor = |copies| mean_and_uncertainty(&[1.0, 3.0].repeat(copies));
        assert_eq!(factor(2).0, 2.0);
        assert!(factor(2).1 > 2.0 && (1.14..1.16).contains(&factor(50).1) && factor(5000).1 < 1.11);
    }
}
