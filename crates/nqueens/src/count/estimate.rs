//! How long a count will take, from random samples of it.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::request::Count;
use crate::engines::halves::MAX_SHARED_WIDTH;
use crate::engines::meter::Meter;
use crate::error::Result;
use crate::machine::{lock, on_threads};

/// With shared tables a sample is this many units in a row, after one more that warms the caches.
const WARM_RUN: u64 = 32;

/// Wider units last long enough that timing only a random part of each gives many more samples.
const MAX_WHOLE_WIDTH: usize = 22;

/// Samples cannot show how much a machine's speed drifts, so the range is widened by this share.
const DRIFT: f64 = 0.1;

/// The expected cost of a count, in seconds of one core, or of one GPU, like the one that measured it.
#[derive(Clone, Copy, Debug, PartialEq)]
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
}

impl Count {
    /// Times random units for about `duration`, or less if the whole count would be quicker. It is the join
    /// that is timed, as checkpoints use it; [`Count::run`] can be far quicker on a tight puzzle.
    ///
    /// # Errors
    /// As [`Count::run`], with a limit of n = 32.
    pub fn estimate(&self, duration: Duration) -> Result<Estimate> {
        let resources = self.settings.resolve()?;
        let (units, engine) = self.plan(&resources)?;
        // The units that `unique` adds are too cheap to matter.
        let (joins, start) = (units.join_units(), Instant::now());
        let (in_parts, is_shared) = (units.width() > MAX_WHOLE_WIDTH, units.width() <= MAX_SHARED_WIDTH);
        // Threads that share a card would each time the others' work too.
        let threads = if engine.is_gpu() { 1 } else { engine.threads };
        let run = if in_parts {
            1
        } else {
            engine.batch(&units).min(if engine.is_gpu() { joins } else { WARM_RUN })
        };
        let state = Mutex::new((fastrand::Rng::with_seed(0), Vec::new(), false));
        on_threads(threads, || {
            let (mut worker, mut is_cold) = (engine.worker(), engine.is_gpu());
            loop {
                let (first, point) = {
                    let (random, samples, _) = &mut *lock(&state);
                    let enough = samples.len() as u64 * run >= joins
                        || samples.len() >= 2 && start.elapsed() >= duration;
                    if enough {
                        return Ok(());
                    }
                    (random.u64(..joins), f64::from(random.u32(..)) / 2f64.powi(32))
                };
                resources.monitor.set_progress(start.elapsed().div_duration_f64(duration));
                if std::mem::take(&mut is_cold) || is_shared {
                    worker.count_all(
                        &[units.get(if is_shared { first } else { 0 })],
                        &mut Meter::timing(&resources.monitor, Some(0.0)),
                    )?;
                }
                let sample: Vec<_> = (1..=run).map(|step| units.get((first + step) % joins)).collect();
                let mut meter = Meter::timing(&resources.monitor, in_parts.then_some(point));
                worker.count_all(&sample, &mut meter)?;
                let ((seconds, is_scaled), (_, samples, extrapolated)) =
                    (meter.seconds(), &mut *lock(&state));
                samples.push(seconds / run as f64 * joins as f64);
                *extrapolated |= is_scaled;
            }
        })?;
        let (_, samples, extrapolated) = &*lock(&state);
        let (core_seconds, factor) = mean_and_uncertainty(samples);
        let (low, high) = (core_seconds / factor, core_seconds * factor);
        Ok(Estimate {
            core_seconds,
            low,
            high,
            units: units.len(),
            samples: samples.len() as u64,
            extrapolated: *extrapolated,
        })
    }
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
