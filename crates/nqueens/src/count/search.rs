//! Counting a tight puzzle by visiting its few solutions, where an engine would go through units in vain.

use std::ops::ControlFlow;

use crate::board::{Group, Puzzle, Remainder};
use crate::engines::tightest::{Exploration, Lines};
use crate::error::Result;
use crate::machine::Resources;

/// The search's estimate of its progress is rough at first, so it gets this share of the other way's time.
const FAIR_TRY: f64 = 1.0 / 64.0;

/// The count, or `None` as soon as another way, which takes as long as `other_cost` choices, looks quicker.
pub(super) fn total(
    puzzle: &Puzzle,
    unique: bool,
    other_cost: f64,
    resources: &Resources,
) -> Result<Option<u128>> {
    let Some(remainder) = Remainder::of(puzzle) else { return Ok(Some(0)) };
    let lines = Lines::of_narrow(&remainder, resources)?;
    let group = if unique { Group::of(puzzle) } else { Group::default() };
    let mut exploration = Exploration::new(&lines, lines.board(|_, _| true), resources);
    let mut total = 0;
    while !exploration.is_done() {
        let spent = exploration.branchings as f64;
        let expected = spent / exploration.progress;
        if spent > FAIR_TRY * other_cost && expected > other_cost {
            return Ok(None);
        }
        let counts = exploration.round(|count: &mut u128, picks| {
            *count += u128::from(
                group.order() == 1 || group.is_first_of_class(&remainder.complete(picks), &mut Vec::new()),
            );
            ControlFlow::Continue(())
        })?;
        total += counts.into_iter().sum::<u128>();
        resources.monitor.set_progress(exploration.progress);
    }
    Ok(Some(total))
}
