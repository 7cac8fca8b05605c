//! What a caller asks of a trace, and following the search for it.

use std::io;
use std::ops::ControlFlow;

use crate::board::{Base, Puzzle, Square};
use crate::error::Result;
use crate::limits::MAX_PAGE_STEPS;
use crate::machine::{Monitor, Outlook};
use crate::reference::Step;
use crate::strategies::{Event, Strategy};

/// The most steps that are written, unless the caller sets a limit or asks for the first solution.
const DEFAULT_LIMIT: u64 = 100_000;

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
    limit: Option<u64>,
    stops_at_first: bool,
    monitor: Monitor,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub steps: u64,
    pub placements: u64,
    pub solutions: u64,
    pub ending: Ending,
}

/// Why a trace has no more steps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ending {
    #[default]
    Done,
    FirstSolution,
    Cut,
}

impl Trace {
    /// The trace of a size or a [`Puzzle`], up to n = 32.
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self {
            puzzle: board.into(),
            strategy: Strategy::default(),
            base: Base::One,
            limit: None,
            stops_at_first: false,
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

    /// Sets the most steps. The default is 100,000, or 5,000,000 with [`Self::first`].
    pub fn limit(self, steps: u64) -> Self {
        Self { limit: Some(steps), ..self }
    }

    /// Sets whether the search stops at its first solution.
    ///
    /// ```
    /// assert_eq!(nqueens::Trace::new(16).first(true).summary()?.placements, 10_052);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn first(self, stops_at_first: bool) -> Self {
        Self { stops_at_first, ..self }
    }

    /// Sets the handle that tells how far through the whole search the trace is, and that can cancel it.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// The most steps that are written.
    pub(super) fn written_limit(&self) -> u64 {
        // Whoever asks for the first solution wants to get there. The limit then only guards the disk.
        self.limit.unwrap_or(if self.stops_at_first { MAX_PAGE_STEPS } else { DEFAULT_LIMIT })
    }

    /// Gives `record` up to `limit` events, each with the queens that stand after it, oldest first.
    pub(super) fn follow(
        &self,
        limit: u64,
        mut record: impl FnMut(Event, &[Square]) -> io::Result<()>,
    ) -> Result<Totals> {
        // The progress knows neither the puzzle nor where the search will stop.
        if limit == u64::MAX && !self.stops_at_first && self.puzzle.is_unconstrained() {
            self.monitor.set_outlook(Outlook::Even);
        }
        let mut totals = Totals::default();
        let mut queens = Vec::new();
        let mut failure = None;
        let mut take = |event: Event| -> Result<ControlFlow<()>> {
            if totals.steps == limit {
                totals.ending = Ending::Cut;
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
            if self.stops_at_first && totals.solutions == 1 {
                totals.ending = Ending::FirstSolution;
                return Ok(ControlFlow::Break(()));
            }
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
