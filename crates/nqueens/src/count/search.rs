//! Counting a tight puzzle by visiting its few solutions, where the join would go through units in vain.

use std::ops::ControlFlow;

use crate::board::{Group, Puzzle, Remainder};
use crate::engines::halves::Units;
use crate::engines::subsets::binomial;
use crate::engines::tightest::{Exploration, Lines};
use crate::error::Result;
use crate::machine::Resources;

/// The count, or `None` as soon as joining `units` looks quicker.
pub(super) fn total(
    puzzle: &Puzzle,
    unique: bool,
    units: Option<&Units>,
    resources: &Resources,
) -> Result<Option<u128>> {
    let Some(remainder) = Remainder::of(puzzle) else { return Ok(Some(0)) };
    let lines = Lines::of_narrow(&remainder, resources)?;
    let group = if unique { Group::of(puzzle) } else { Group::default() };
    // A unit costs at least a look at each way to share its rows between quarters, which is about one choice.
    let join_cost = units
        .map_or(f64::INFINITY, |units| (units.len() * binomial(units.width() / 2, units.width() / 4)) as f64);
    let (mut exploration, mut total) = (Exploration::new(&lines, lines.board(|_, _| true), resources), 0);
    while !exploration.is_done() {
        let spent = exploration.branchings as f64;
        // The estimate of progress is rough at first, so it is trusted only after a fair try.
        if spent > join_cost / 64.0 && spent / exploration.progress > 4.0 * join_cost {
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
