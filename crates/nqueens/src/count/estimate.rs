//! How long a count will take, from random samples of it.

use std::time::Duration;

use super::finished::FinishedUnits;
use super::request::Count;
use super::shard::Shard;
use super::shortcut::Shortcut;
use super::timing::{DRIFT, Samples, mean_and_uncertainty};
use crate::error::Result;
use crate::machine::Instant;

/// The factor by which a search's guess at the time that it still needs may be off.
const SEARCH_UNCERTAINTY: f64 = 3.0;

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
    /// How many units the count or the shard has. More shards than units are of no use.
    pub units: u64,
    /// How many random samples were timed. It is 0 if the search of a tight puzzle was timed instead.
    pub samples: u64,
    /// Whether units were too long to time whole, so that a random part of each was scaled up, or the search was.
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
    /// Times random units for about `duration`, or less if the whole count would be quicker. It times what a count
    /// with a checkpoint would do, and so on a puzzle it first tries a search, for some seconds at most.
    ///
    /// # Errors
    /// As [`Count::run`], with a limit of n = 32.
    pub fn estimate(&self, duration: Duration) -> Result<Estimate> {
        self.estimate_shard(Shard::WHOLE, duration)
    }

    /// As [`Self::estimate`], for one shard. That takes more than its share, since units that follow each other have
    /// work in common.
    ///
    /// # Errors
    /// As [`Self::estimate`].
    pub fn estimate_shard(&self, shard: Shard, duration: Duration) -> Result<Estimate> {
        let resources = self.settings.resolve()?;
        let engine = self.engine(&self.puzzle, &resources)?;
        let (units, start) = (engine.units(&self.puzzle, self.unique), Instant::now());
        if let Some(shortcut) = Shortcut::of(self, &units, shard, &FinishedUnits::default(), &resources)?
            && let Some(done) = shortcut.try_for(duration)?
        {
            let spent = start.elapsed().as_secs_f64() * resources.threads as f64;
            let left = spent * (1.0 - done) / done;
            return Ok(Estimate {
                core_seconds: spent + left,
                low: (spent + left / SEARCH_UNCERTAINTY) / DRIFT.exp(),
                high: (spent + left * SEARCH_UNCERTAINTY) * DRIFT.exp(),
                units: shard.len(units.len),
                samples: 0,
                extrapolated: done < 1.0,
                threads: resources.threads,
            });
        }
        let samples = Samples::take(&units, shard, |_| duration, &resources.monitor)?;
        let (core_seconds, factor) = mean_and_uncertainty(&samples.seconds);
        Ok(Estimate {
            core_seconds,
            low: core_seconds / factor,
            high: core_seconds * factor,
            units: shard.len(units.len),
            samples: samples.seconds.len() as u64,
            extrapolated: samples.extrapolated,
            threads: units.pace.threads,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_units_are_extrapolated() {
        for (size, extrapolated) in [(0, false), (14, false), (26, true)] {
            let estimate = Count::new(size).estimate(Duration::ZERO).unwrap();
            assert_eq!(estimate.extrapolated, extrapolated);
            assert!(estimate.low <= estimate.core_seconds && estimate.core_seconds <= estimate.high);
        }
    }

    #[test]
    fn the_shards_of_an_estimate_share_its_units() {
        let of_shard = |index, parts| {
            Count::new(12).estimate_shard(Shard::new(index, parts).unwrap(), Duration::ZERO).unwrap()
        };
        assert_eq!((1..=7).map(|index| of_shard(index, 7).units).sum::<u64>(), of_shard(1, 1).units);
        let idle = of_shard(100_000, 100_000);
        assert_eq!((idle.units, idle.samples, idle.core_seconds), (0, 0, 0.0));
    }
}
