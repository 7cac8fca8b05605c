//! Following a complete search, and keeping its totals.

use std::io;
use std::ops::ControlFlow;

use crate::board::Square;
use crate::error::Result;
use crate::machine::Outlook;
use crate::reference::Step;
use crate::strategies::{CompleteSearch, Event};
use crate::trace::request::Trace;

/// The monitor is attended to once in so many steps.
const STEPS_BETWEEN_REPORTS: u64 = 1 << 12;

#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    pub steps: u64,
    pub placements: u64,
    pub solutions: u64,
    pub ending: Ending,
}

/// Why a trace has no more steps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Ending {
    #[default]
    Done,
    FirstSolution,
    Cut,
}

impl Trace {
    /// Gives `record` up to `limit` events, each with the queens that stand after it, oldest first.
    pub(crate) fn follow(
        &self,
        search: CompleteSearch,
        limit: u64,
        mut record: impl FnMut(Event, &[Square]) -> io::Result<()>,
    ) -> Result<Totals> {
        self.check_size()?;
        // Our progress is a share of the whole search of an empty board, so it foretells the time of no other.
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
        search.run(&self.puzzle, |event| {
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
