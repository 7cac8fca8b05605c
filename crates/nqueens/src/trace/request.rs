//! What a caller asks of a trace, and following the search for it.

use std::io;
use std::ops::ControlFlow;

use crate::board::{Base, Puzzle, Square};
use crate::error::Result;
use crate::machine::{Monitor, Outlook};
use crate::reference::Step;
use crate::strategies::{Event, Strategy};

/// The monitor is attended to once in so many steps.
const STEPS_BETWEEN_REPORTS: u64 = 1 << 12;

/// A record of the steps of a search, by default [`reference::search`](crate::reference::search). Each method that
/// writes it returns whether the search ended within the limit. If not, the record says so too.
///
/// ```
/// let mut text = Vec::new();
/// assert!(nqueens::Trace::new(1).write_text(&mut text)?);
/// assert!(text.starts_with(b"try row 1, column 1\nplace row 1, column 1\n  solution [1]\n"));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Trace {
    pub(super) puzzle: Puzzle,
    pub(super) strategy: Strategy,
    pub(super) base: Base,
    pub(super) limit: u64,
    monitor: Monitor,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub steps: u64,
    pub placements: u64,
    pub solutions: u64,
    pub is_cut: bool,
}

impl Trace {
    /// The trace of a size or a [`Puzzle`], up to n = 32. It stops after 100,000 steps.
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self {
            puzzle: board.into(),
            strategy: Strategy::default(),
            base: Base::One,
            limit: 100_000,
            monitor: Monitor::new(),
        }
    }

    /// Sets the search to follow.
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Sets what rows and columns count from.
    pub fn base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// Sets the most steps.
    pub fn limit(self, steps: u64) -> Self {
        Self { limit: steps, ..self }
    }

    /// Sets the handle that tells how far through the whole search the trace is, and that can cancel it.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Gives `record` up to `limit` events, each with the queens that stand after it, oldest first.
    pub(super) fn follow(
        &self,
        limit: u64,
        mut record: impl FnMut(Event, &[Square]) -> io::Result<()>,
    ) -> Result<Totals> {
        // The progress knows neither the limit nor the puzzle.
        if limit == u64::MAX && self.puzzle.is_unconstrained() {
            self.monitor.set_outlook(Outlook::Even);
        }
        let mut totals = Totals::default();
        let mut queens = Vec::new();
        let mut failure = None;
        let mut take = |event: Event| -> Result<ControlFlow<()>> {
            if totals.steps == limit {
                totals.is_cut = true;
                return Ok(ControlFlow::Break(()));
            }
            if totals.steps.is_multiple_of(STEPS_BETWEEN_REPORTS) {
                self.monitor.check()?;
                self.monitor.set_progress(share_before(&queens, self.puzzle.size()));
            }
            totals.steps += 1;
            match event {
                Event::Step(Step::Place(queen)) => {
                    totals.placements += 1;
                    queens.push(queen);
                }
                Event::Step(Step::BackUp(_)) => _ = queens.pop(),
                Event::Step(Step::Solution) => totals.solutions += 1,
                _ => {}
            }
            record(event, &queens)?;
            Ok(ControlFlow::Continue(()))
        };
        self.strategy.search(&self.puzzle, |event| {
            take(event).unwrap_or_else(|error| {
                failure = Some(error);
                ControlFlow::Break(())
            })
        })?;
        failure.map_or(Ok(totals), Err)
    }
}

/// About how much of the search lies before these queens. Rows are tried in order, so theirs are like the digits of a
/// fraction.
fn share_before(queens: &[Square], size: u32) -> f64 {
    queens.iter().rev().fold(0.0, |share, queen| (f64::from(queen.row - 1) + share) / f64::from(size))
}
