//! How long a count will take, from random samples of it.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::request::Count;
use crate::engines::meter::{Meter, Timing};
use crate::engines::units::{Sampling, Units, WarmUp};
use crate::error::Result;
use crate::machine::{Monitor, lock, on_threads};

/// Samples cannot show how much a machine's speed drifts, so the range is widened by this share.
const DRIFT: f64 = 0.1;

/// Steps of this length spread any number of samples evenly over the units. Costs change slowly along the units, so
/// the estimate is steadier than with independent samples, and its range errs on the wide side.
const GOLDEN_STEP: f64 = 0.618_033_988_749_895;

/// The expected cost of a count, in seconds of one core, or of one GPU, like the one that measured it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess.
    pub core_seconds: f64,
    /// The lower end of a 95 % confidence range.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// How many units the count has. More shards than this are of no use.
    pub units: u64,
    /// How many random samples were timed.
    pub samples: u64,
    /// Whether units were too long to time whole, so that a random part of each was scaled up.
    pub extrapolated: bool,
    /// How many threads would count: those of the settings, unless the board is small or the budget feeds fewer.
    #[cfg_attr(feature = "serde", serde(default = "one"))]
    pub threads: usize,
}

#[cfg(feature = "serde")]
fn one() -> usize {
    1
}

impl Count {
    /// Times random units for about `duration`, or less if the whole count would be quicker. It times
    /// the scheme that a checkpoint would get; [`Count::run`] can be far quicker on a tight puzzle.
    ///
    /// # Errors
    /// As [`Count::run`], with a limit of n = 32.
    pub fn estimate(&self, duration: Duration) -> Result<Estimate> {
        let resources = self.settings.resolve()?;
        let engine = self.engine(&self.puzzle, &resources)?;
        let units = engine.units(&self.puzzle, self.unique);
        let Samples { seconds, extrapolated, .. } = take_samples(&units, duration, &resources.monitor)?;
        let (core_seconds, factor) = mean_and_uncertainty(&seconds);
        Ok(Estimate {
            core_seconds,
            low: core_seconds / factor,
            high: core_seconds * factor,
            units: units.len,
            samples: seconds.len() as u64,
            extrapolated,
            threads: units.pace.threads,
        })
    }
}

/// What the threads of an estimate share.
struct Samples {
    random: fastrand::Rng,
    /// Where among the units the last sample was taken, from 0 to 1.
    position: f64,
    /// For each sample, how long the count would take if all of it went at that speed.
    seconds: Vec<f64>,
    extrapolated: bool,
}

/// Where a sample is taken.
struct SamplePoint {
    /// The unit before it, which serves to warm up.
    unit: u64,
    /// Where in a unit that is timed in part, from 0 to 1.
    within: f64,
}

impl Samples {
    /// `None` if there are enough: as many as the count has units, or two when the time is up.
    fn next_point(&mut self, sampling: Sampling, time_is_up: bool) -> Option<SamplePoint> {
        let taken = self.seconds.len() as u64;
        if taken * sampling.units_per_sample >= sampling.costly || taken >= 2 && time_is_up {
            return None;
        }
        self.position = (self.position + GOLDEN_STEP).fract();
        let unit = (self.position * sampling.costly as f64) as u64;
        Some(SamplePoint { unit, within: f64::from(self.random.u32(..)) / 2f64.powi(32) })
    }
}

fn take_samples(units: &Units<'_>, duration: Duration, monitor: &Monitor) -> Result<Samples> {
    let Sampling { costly, units_per_sample, threads, threads_share_device, warm_up, in_parts } =
        units.sampling;
    let sharers = if threads_share_device { threads } else { 1 };
    let start = Instant::now();
    let random = fastrand::Rng::with_seed(0);
    let samples = Mutex::new(Samples { random, position: 0.0, seconds: Vec::new(), extrapolated: false });
    on_threads(threads, || {
        let mut worker = (units.new_worker)();
        let mut is_cold = warm_up != WarmUp::Never;
        loop {
            let point = lock(&samples).next_point(units.sampling, start.elapsed() >= duration);
            let Some(point) = point else { return Ok(()) };
            monitor.set_progress(start.elapsed().div_duration_f64(duration));
            if is_cold {
                worker.sum(&[point.unit], &mut Meter::timing(monitor, Some(0.0)))?;
                is_cold = warm_up == WarmUp::BeforeEachSample;
            }
            let numbers: Vec<_> = (1..=units_per_sample).map(|step| (point.unit + step) % costly).collect();
            let mut meter = Meter::timing(monitor, in_parts.then_some(point.within));
            worker.sum(&numbers, &mut meter)?;
            let Timing { seconds, is_scaled_up } = meter.stop();

            let mut samples = lock(&samples);
            samples.seconds.push(seconds / sharers as f64 / units_per_sample as f64 * costly as f64);
            samples.extrapolated |= is_scaled_up;
        }
    })?;
    Ok(samples.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// The mean, and the factor by which it may be off. Costs are skewed, so a factor fits better than a margin.
fn mean_and_uncertainty(samples: &[f64]) -> (f64, f64) {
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

    #[test]
    fn only_long_units_are_extrapolated() {
        for (size, extrapolated) in [(0, false), (14, false), (26, true)] {
            let estimate = Count::new(size).estimate(Duration::ZERO).unwrap();
            assert_eq!(estimate.extrapolated, extrapolated);
            assert!(estimate.low <= estimate.core_seconds && estimate.core_seconds <= estimate.high);
        }
    }
}
