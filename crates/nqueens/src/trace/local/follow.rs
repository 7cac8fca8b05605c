//! Starting a local search, and following it to its end.

use std::io;
use std::ops::ControlFlow;

use fastrand::Rng;

use crate::error::Result;
use crate::machine::{Monitor, seeded_or_fresh};
use crate::strategies::local::{LocalSearch, Outcome, PermittedRows, Queens, Step};
use crate::trace::request::Trace;

/// What there is to write down about a run, in this order.
#[derive(Clone, Copy)]
pub(crate) enum Record<'a> {
    Start(&'a Queens<'a>),
    Step(Step),
    /// A run that is cut off has none.
    Outcome(Outcome, &'a Queens<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Totals {
    pub steps: u64,
    /// After the last of those.
    pub attacking_pairs: u32,
    /// `None` if the limit cut the run off.
    pub outcome: Option<Outcome>,
}

/// Runs one search again and again. Each run goes on with the random numbers of the run before.
pub(crate) struct Runner {
    pub seed: u64,
    search: LocalSearch,
    permitted: PermittedRows,
    start: Option<Vec<u32>>,
    random: Rng,
    monitor: Monitor,
}

impl Runner {
    pub fn new(trace: &Trace, search: LocalSearch) -> Result<Self> {
        let permitted = PermittedRows::of(&trace.puzzle, trace.base)?;
        let start = trace
            .start
            .as_ref()
            .map(|start| permitted.rows_of_start(start, &trace.puzzle, trace.base))
            .transpose()?;
        // A new seed is short, since people type it to see the run again.
        let seed = trace.seed.unwrap_or_else(|| seeded_or_fresh(None).u32(..).into());
        Ok(Self {
            seed,
            search,
            permitted,
            start,
            random: Rng::with_seed(seed),
            monitor: trace.monitor.clone(),
        })
    }

    /// Gives `record` the next run, with up to `limit` steps.
    pub fn run(&mut self, limit: u64, mut record: impl FnMut(Record) -> io::Result<()>) -> Result<Totals> {
        self.monitor.check()?;
        let mut queens = match &self.start {
            Some(rows) => Queens::new(&self.permitted, rows.clone()),
            None => Queens::random(&self.permitted, &mut self.random),
        };
        record(Record::Start(&queens))?;
        let (mut steps, mut attacking_pairs, mut recorded) = (0, queens.attacking_pairs(), Ok(()));
        let ending = self.search.run(&mut queens, &mut self.random, |step| {
            if steps == limit {
                return ControlFlow::Break(());
            }
            (steps, attacking_pairs) = (steps + 1, step.attacking_pairs());
            recorded = self.monitor.check().and_then(|()| Ok(record(Record::Step(step))?));
            if recorded.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        recorded?;
        let outcome = ending.continue_value();
        if let Some(outcome) = outcome {
            record(Record::Outcome(outcome, &queens))?;
        }
        Ok(Totals { steps, attacking_pairs, outcome })
    }
}
