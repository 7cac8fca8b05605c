//! Counting a tight puzzle by visiting its few solutions, where an engine would go through units in vain.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::board::{Group, Puzzle, Remainder};
use crate::engines::tightest::{Exploration, LineMasks};
use crate::error::Result;
use crate::machine::{Instant, Resources};

/// The search's estimate of its own progress is rough at first. So we trust it only after the search has had this share
/// of the time that the other way would take.
const FAIR_TRY: f64 = 1.0 / 64.0;

/// The complete search of a puzzle. It meets the solutions in the same order under any settings.
pub(crate) struct PuzzleSearch {
    pub remainder: Remainder,
    lines: LineMasks,
}

impl PuzzleSearch {
    /// `None` if the fixed queens contradict each other or the puzzle.
    pub fn of(puzzle: &Puzzle, resources: &Resources) -> Result<Option<Self>> {
        let Some(remainder) = Remainder::of(puzzle) else { return Ok(None) };
        Ok(Some(Self { lines: LineMasks::of_narrow(&remainder, resources)?, remainder }))
    }

    pub fn start<'a>(&'a self, resources: &'a Resources) -> Exploration<'a> {
        Exploration::new(&self.lines, self.lines.board(|_, _| true), resources)
    }

    /// Runs the whole search. Each slice calls `visit` for its solutions, and then hands what it has gathered to
    /// `take`. The other way of counting takes as long as `other_cost` choices, and we return false as soon as that
    /// looks quicker.
    pub fn visit_all<T: Default + Send>(
        &self,
        other_cost: f64,
        resources: &Resources,
        visit: impl Fn(&mut T, &[u16]) + Sync,
        mut take: impl FnMut(T),
    ) -> Result<bool> {
        let mut exploration = self.start(resources);
        while !exploration.is_done() {
            if had_fair_try(&exploration, other_cost) && looks_slower(&exploration, other_cost) {
                return Ok(false);
            }
            let all_gathered = exploration.round(|gathered, picks| {
                visit(gathered, picks);
                ControlFlow::Continue(())
            })?;
            all_gathered.into_iter().for_each(&mut take);
            resources.monitor.set_progress(exploration.progress);
        }
        Ok(true)
    }

    /// Searches for `duration`, and at least until it has had its fair try. Returns the share that is then done, or
    /// `None` if the other way looks quicker.
    pub fn try_for(&self, duration: Duration, other_cost: f64, resources: &Resources) -> Result<Option<f64>> {
        let (mut exploration, start) = (self.start(resources), Instant::now());
        while !exploration.is_done() {
            if had_fair_try(&exploration, other_cost) {
                if looks_slower(&exploration, other_cost) {
                    return Ok(None);
                }
                if start.elapsed() >= duration {
                    return Ok(Some(exploration.progress));
                }
            }
            exploration.round(|(), _| ControlFlow::Continue(()))?;
        }
        Ok(Some(1.0))
    }

    /// The count, or `None` if the other way looks quicker.
    pub fn total(&self, unique: bool, other_cost: f64, resources: &Resources) -> Result<Option<u128>> {
        let group = if unique { Group::of(self.remainder.puzzle()) } else { Group::default() };
        let counts = |picks: &[u16]| {
            group.order() == 1 || group.is_first_of_class(&self.remainder.complete(picks), &mut Vec::new())
        };
        let mut total = 0;
        let visit = |count: &mut u128, picks: &[u16]| *count += u128::from(counts(picks));
        Ok(self.visit_all(other_cost, resources, visit, |count| total += count)?.then_some(total))
    }
}

fn had_fair_try(exploration: &Exploration<'_>, other_cost: f64) -> bool {
    exploration.branchings as f64 > FAIR_TRY * other_cost
}

fn looks_slower(exploration: &Exploration<'_>, other_cost: f64) -> bool {
    exploration.branchings as f64 / exploration.progress > other_cost
}
