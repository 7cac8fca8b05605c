//! How often a local search succeeds, and how long it takes.

use super::follow::Runner;
use crate::error::{Error, Result};
use crate::limits::MAX_SEARCHED_LOCALLY;
use crate::machine::Outlook;
use crate::strategies::Search;
use crate::strategies::local::Outcome;
use crate::trace::request::Trace;

/// What came of some runs of a local search.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Runs {
    /// How many there were.
    pub runs: u64,
    /// How many found a solution.
    pub solved: u64,
    /// How many the [limit](Trace::limit) cut off. The rest got stuck.
    pub cut: u64,
    /// The mean steps of those that found a solution, if any did.
    pub mean_steps_solved: Option<f64>,
    /// The mean steps of the others, if there are any.
    pub mean_steps_unsolved: Option<f64>,
    /// The seed that gives these runs again.
    pub seed: u64,
}

impl Trace {
    /// Runs a local search so many times, on a board of up to n = 1000. The first run is the one that the same seed
    /// writes down. Each goes on to its end, unless a [limit](Self::limit) was set.
    ///
    /// ```
    /// use nqueens::{Strategy, Trace};
    ///
    /// let runs = Trace::new(8).strategy(Strategy::HillClimbing).seed(1).runs(1000)?;
    /// assert!((100..200).contains(&runs.solved));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::write_text`]. It is also [`Error::Invalid`] for a complete search, and for 0 runs.
    pub fn runs(&self, runs: u64) -> Result<Runs> {
        let Search::Local(search) = self.search()? else {
            return Err(self.only_for_local_searches("runs are"));
        };
        self.check_runs(runs)?;
        let mut runner = Runner::new(self, search)?;
        self.monitor.set_outlook(Outlook::Even);
        let (mut solved, mut cut, mut steps_solved, mut steps_unsolved) = (0, 0, 0, 0);
        for run in 1..=runs {
            let totals = runner.run(self.limit.unwrap_or(u64::MAX), |_| Ok(()))?;
            if totals.outcome == Some(Outcome::Solved) {
                solved += 1;
                steps_solved += totals.steps;
            } else {
                cut += u64::from(totals.outcome.is_none());
                steps_unsolved += totals.steps;
            }
            self.monitor.set_progress(run as f64 / runs as f64);
        }
        let mean = |steps: u64, runs: u64| (runs > 0).then(|| steps as f64 / runs as f64);
        Ok(Runs {
            runs,
            solved,
            cut,
            mean_steps_solved: mean(steps_solved, solved),
            mean_steps_unsolved: mean(steps_unsolved, runs - solved),
            seed: runner.seed,
        })
    }

    fn check_runs(&self, runs: u64) -> Result<()> {
        self.puzzle.check_given_size()?;
        if self.puzzle.size() > MAX_SEARCHED_LOCALLY {
            return Err(Error::TooLarge(format!(
                "the summary of a local search goes up to n = {MAX_SEARCHED_LOCALLY}; `solve` takes larger boards"
            )));
        }
        if runs == 0 {
            return Err(Error::Invalid("the number of runs must be at least 1".into()));
        }
        Ok(())
    }
}
