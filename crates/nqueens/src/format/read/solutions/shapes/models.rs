//! A SAT solver's model of our own formula: `v -1 -2 3 … 0`, or the literals alone.

use std::io::Read;

use super::entry::{Entry, Found, Shape};
use crate::board::{Placement, Square};
use crate::error::Result;
use crate::format::read::cells::Cell;
use crate::format::read::runs::{Kind, Run, Runs};
use crate::format::read::text::refuse;

/// What begins each line of a model.
const VALUES: Cell = Cell::Mark('v');

/// What ends a model.
const END: Cell = Cell::Number(0);

/// Whether the run is the line with which a solver announces a model.
pub fn is_announcement(run: &Run) -> bool {
    run.cells.iter().all(|cell| cell.is_mark())
        && matches!(run.words.trim(), "SAT" | "SATISFIABLE" | "s SATISFIABLE")
}

/// Without its announcement, a model of a tiny board, such as `1 0`, looks just like a list.
pub fn begins(run: &Run, is_announced: bool) -> bool {
    let literals = run.cells.strip_prefix(&[VALUES]).unwrap_or(&run.cells).strip_suffix(&[END]);
    let are_in_order =
        |cells: &[Cell]| cells.iter().zip(1..).all(|(&cell, place)| variable(cell) == Some(place));
    if is_announced && literals.is_some_and(are_in_order) {
        return true;
    }
    let start = run.cells.iter().take(4);
    // At most one of the first four squares has a queen.
    let has_negatives = start.clone().filter(|cell| matches!(cell, Cell::Negative(_))).count() > 1;
    matches!(run.cells[..], [VALUES, first, ..] if variable(first) == Some(1))
        || (has_negatives && start.map(|&cell| variable(cell)).eq([1, 2, 3, 4].map(Some)))
}

pub fn read(runs: &mut Runs<impl Read>) -> Result<Entry> {
    let first = runs.take();
    let (mut variables, mut true_ones, mut run) = (0, Vec::new(), first.clone());
    loop {
        let skipped = usize::from(run.cells[0] == VALUES);
        let literals = &run.cells[skipped..];
        let is_ended = literals.last() == Some(&END);
        for (&literal, cell) in literals[..literals.len() - usize::from(is_ended)].iter().zip(1u64..) {
            variables += 1;
            if variable(literal) != Some(variables) {
                refuse!(run.line, "cell {cell} should be {variables}, -{variables} or a last 0");
            }
            true_ones.extend(literal.number());
        }
        if is_ended || skipped == 0 {
            break;
        }
        while runs.peek(0)?.is_some_and(|next| matches!(next.kind, Kind::Remark | Kind::Decoration)) {
            runs.take();
        }
        if runs.at_hand(0).is_none_or(|next| next.cells.first() != Some(&VALUES)) {
            refuse!(run.line, "this model is cut short: it does not end with 0");
        }
        run = runs.take();
    }
    // Variable (row − 1) × n + column says that the square has a queen.
    let size = u32::isqrt(variables);
    if size * size != variables {
        refuse!(run.line, "this model has {variables} variables, and no board has so many squares");
    }
    let square = |variable: u32| Square::new((variable - 1) / size + 1, (variable - 1) % size + 1);
    let found = Found::new(Shape::Models, Placement::new(size, true_ones.into_iter().map(square).collect()));
    Ok(Entry {
        run: Run { last_line: run.last_line, ..first },
        found: Some(Found { is_sure: true, ..found }),
    })
}

fn variable(literal: Cell) -> Option<u32> {
    if let Cell::Number(variable) | Cell::Negative(variable) = literal { Some(variable) } else { None }
}
