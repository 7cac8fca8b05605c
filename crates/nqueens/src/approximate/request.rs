//! What a caller asks of an approximate count.

use std::time::Duration;

use super::approximation::Approximation;
use super::runs::{Runs, check_fits_filter, remainder_unless_refuted};
use super::shares::{SquareWeights, Survivors};
use super::statistics::Statistics;
use crate::board::Puzzle;
use crate::count::check_size_by_square;
use crate::engines::particles::{Filter, RunSizes};
use crate::error::{Error, Result};
use crate::machine::{Instant, Monitor, Outlook, Resources, Settings, seeded_or_fresh};

/// The runs double in size after each so many. Small runs give an answer soon. Large runs are more even, so that the
/// standard error can be trusted on a hard board too.
const RUNS_OF_EACH_SIZE: u64 = 32;

/// A request for about how many solutions there are, on a board with up to 10,000 columns without a fixed queen.
///
/// The estimate is the mean of many unbiased runs, which fill boards at random. It comes with its standard error.
///
/// ```
/// let about = nqueens::ApproximateCount::new(40).error(1.0).run()?;
/// println!("{about}"); // such as 8.27e31 ± 1 %
/// assert_eq!(about.log10.floor(), 31.0);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ApproximateCount {
    puzzle: Puzzle,
    percent: f64,
    timeout: Duration,
    seed: Option<u64>,
    settings: Settings,
}

impl ApproximateCount {
    /// Asks for about how many solutions a size or a [`Puzzle`] has.
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self {
            puzzle: board.into(),
            percent: 0.1,
            timeout: Duration::from_secs(10),
            seed: None,
            settings: Settings::new(),
        }
    }

    /// Stops when the standard error is this many percent of the estimate. The default is 0.1. Half the error takes
    /// four times as long.
    pub fn error(self, percent: f64) -> Self {
        Self { percent, ..self }
    }

    /// Stops after this long with what it has, whatever the error is. The default is ten seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Repeats the estimate. Within a release and on one machine, a seed gives the same one under any [`Settings`],
    /// unless the time runs out.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the threads, vector instructions, memory and monitor.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Estimates. The estimate is never 0.
    ///
    /// # Errors
    /// [`Error::Inconclusive`] if it has found no solution, or too little to tell the error. Also if the board
    /// is too large, the error is negative, the settings do not fit the machine, or the work is cancelled.
    pub fn run(&self) -> Result<Approximation> {
        self.approximate(&self.resources()?, None)
    }

    /// As [`Self::run`], and for each row and each column in it: about what share of the solutions has a queen on that
    /// square. [`heat_map_of_shares`](crate::heat_map_of_shares) draws them.
    ///
    /// The error is that of the count. That of one share is up to √n times as large, and a share of 0 only says that no
    /// such solution was found.
    ///
    /// # Errors
    /// As [`Self::run`], with a limit of n = 1000.
    pub fn by_square(&self) -> Result<(Approximation, Vec<Vec<f64>>)> {
        let (size, mut resources) = (self.puzzle.size(), self.resources()?);
        check_size_by_square(size)?;
        resources.overhead += SquareWeights::bytes(size);
        let mut weights = SquareWeights::new(size);
        Ok((self.approximate(&resources, Some(&mut weights))?, weights.into_shares(&self.puzzle)))
    }

    fn resources(&self) -> Result<Resources> {
        check_fits_filter(&self.puzzle, "an approximate count")?;
        if !(0.0..f64::INFINITY).contains(&self.percent) {
            return Err(Error::Invalid(format!(
                "the error is a percentage of 0 or more, not {}",
                self.percent
            )));
        }
        Ok(self.settings.resolve()?.holding(&self.puzzle))
    }

    fn approximate(
        &self,
        resources: &Resources,
        weights: Option<&mut SquareWeights>,
    ) -> Result<Approximation> {
        let timed =
            Resources { monitor: resources.monitor.with_timeout(Some(self.timeout)), ..resources.clone() };
        let mut statistics = Statistics::default();
        match self.gather(&timed, &mut statistics, weights) {
            // Either the time is up, or the error is small enough.
            Err(Error::Cancelled) if !resources.monitor.is_cancelled() => {}
            other => other?,
        }
        resources.monitor.set_progress(1.0);
        statistics.approximation().map_err(|shortage| Error::Inconclusive(shortage.to_string()))
    }

    /// Adds runs to the `statistics`. The runs never end by themselves, so the wanted error cancels them, just as the
    /// timeout does.
    fn gather(
        &self,
        resources: &Resources,
        statistics: &mut Statistics,
        mut weights: Option<&mut SquareWeights>,
    ) -> Result<()> {
        let (monitor, start) = (&resources.monitor, Instant::now());
        let Some(remainder) = remainder_unless_refuted(&self.puzzle, self.timeout / 20, resources)? else {
            return Err(Error::Inconclusive(
                "an estimate is never 0, but the board has no solution; `solve` says why".into(),
            ));
        };
        let keeps_solutions = weights.is_some();
        let result_bytes = |sizes: RunSizes| if keeps_solutions { sizes.solution_bytes } else { 0 };
        let runs = Runs::prepare(&remainder, result_bytes, resources)?;
        let mut random = seeded_or_fresh(self.seed);
        let jobs = (0..).map(|number| (particles_of_run(number, runs.sizes), random.fork()));
        let run = |(particles, mut random), filter: &mut Filter<'_>, monitor: &Monitor| {
            let log_estimate = filter.run(particles, &mut random, monitor)?;
            Ok((
                particles,
                log_estimate,
                if keeps_solutions { Survivors::of(filter) } else { Survivors::default() },
            ))
        };
        monitor.set_outlook(Outlook::Even);
        runs.in_order(jobs, monitor, run, |(particles, log_estimate, survivors)| {
            let weight = statistics.add(particles, log_estimate);
            if let Some(weights) = &mut weights {
                weights.add(&runs.plan, &survivors, weight);
            }
            let done = self.share_done(statistics);
            monitor.reach(done.max(start.elapsed().div_duration_f64(self.timeout)));
            if done >= 1.0 { Err(Error::Cancelled) } else { Ok(()) }
        })
    }

    /// The share of the runs that the wanted error takes. The error falls with their square root.
    fn share_done(&self, statistics: &Statistics) -> f64 {
        let Ok(Approximation { relative_error, .. }) = statistics.approximation() else { return 0.0 };
        // If both are 0, their quotient is no number, and `min` leaves it out.
        statistics.readiness_to_stop().min((self.percent / 100.0 / relative_error).powi(2))
    }
}

/// It depends on no result, since that would bias the mean.
fn particles_of_run(number: u64, sizes: RunSizes) -> usize {
    sizes.least << (number / RUNS_OF_EACH_SIZE).min((sizes.most / sizes.least).ilog2().into())
}
