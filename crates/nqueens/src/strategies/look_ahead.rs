//! Forward checking: keep the open squares of every column, and back up as soon as one has none.
//!
//! The reference search finds such a column only on reaching it, and does so again for each way to fill the columns
//! in between.

use std::ops::ControlFlow;

use super::event::Event;
use super::open_squares::{OpenSquares, RowSet};
use crate::board::{Puzzle, Square};
use crate::reference::Step;

/// Which column is filled next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColumnOrder {
    Leftmost,
    /// It has the fewest branches, so a dead end shows soonest.
    FewestOpen,
}

pub(super) fn search(
    puzzle: &Puzzle,
    order: ColumnOrder,
    watch: &mut impl FnMut(Event) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let open = OpenSquares::of(puzzle);
    match open.closed_column() {
        Some(column) => watch(Event::Closed { column, lost: RowSet::default() }),
        None => fill_a_column(&open, order, watch),
    }
}

fn fill_a_column(
    open: &OpenSquares,
    order: ColumnOrder,
    watch: &mut impl FnMut(Event) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let next = match order {
        ColumnOrder::Leftmost => open.empty_columns().next(),
        // Of equals this takes the first.
        ColumnOrder::FewestOpen => open.empty_columns().min_by_key(|&column| open.rows_in(column).len()),
    };
    let Some(column) = next else { return watch(Event::Step(Step::Solution)) };
    if order == ColumnOrder::FewestOpen {
        watch(Event::Chosen { column, open })?;
    }
    for row in open.rows_in(column).iter() {
        let square = Square::new(row, column);
        watch(Event::Step(Step::Try(square)))?;
        watch(Event::Step(Step::Place(square)))?;
        let left = open.after(square);
        match left.closed_column() {
            Some(closed) => watch(Event::Closed { column: closed, lost: open.rows_in(closed) })?,
            None => fill_a_column(&left, order, watch)?,
        }
        watch(Event::Step(Step::BackUp(square)))?;
    }
    ControlFlow::Continue(())
}
