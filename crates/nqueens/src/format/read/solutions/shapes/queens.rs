//! Which marks of a drawn solution are its queens.

use std::collections::HashMap;

use super::entry::{Found, Shape};
use crate::board::Placement;
use crate::error::Result;
use crate::format::read::grid::{Cell, Grid, Meaning, Star};
use crate::format::read::text::malformed;

pub(super) fn on(grid: &Grid, star: Option<Star>) -> Result<Found> {
    let cells: Vec<_> = grid.cells(star)?.filter(|cell| cell.meaning != Meaning::Empty).collect();
    let is_queen = |cell: &Cell| matches!(cell.meaning, Meaning::Queen | Meaning::WrongQueen);
    let mut stand_in = None;
    if !cells.iter().all(is_queen) {
        let mut tally = HashMap::new();
        cells.iter().for_each(|cell| *tally.entry(cell.mark).or_insert(0) += 1);
        if cells.iter().any(is_queen) {
            refuse_stray_mark(&cells, &tally, grid.width())?;
        } else {
            stand_in = rarer_of_two(&tally, grid.width());
        }
    }
    let queens = cells.iter().filter(|cell| is_queen(cell) || Some(cell.mark) == stand_in);
    let placement = Placement::new(grid.width() as u32, queens.map(|cell| cell.square).collect());
    Ok(Found { is_of_numbers: grid.is_of_digits(), ..Found::new(Shape::Boards, placement) })
}

/// Beside queens, `O` and its like are the empty squares, or the dark ones. A few of them could be anything.
fn refuse_stray_mark(cells: &[Cell], tally: &HashMap<char, usize>, size: usize) -> Result<()> {
    match cells.iter().find(|cell| cell.meaning == Meaning::Unclear && tally[&cell.mark] < size) {
        Some(Cell { line, square, mark, .. }) => {
            Err(malformed(*line, format!("cell {} is {mark:?}, which may be a queen or not", square.column)))
        }
        None => Ok(()),
    }
}

/// The mark for a queen on a board that has none of the usual ones: `X` or `O`, say. `tally` lacks the empty squares.
fn rarer_of_two(tally: &HashMap<char, usize>, size: usize) -> Option<char> {
    let empty = size * size - tally.values().sum::<usize>();
    let (&mark, &count) = tally.iter().min_by_key(|&(_, count)| count)?;
    let kinds = tally.len() + usize::from(empty > 0);
    // A `*` has the meaning that it was given.
    (kinds == 2 && 2 * count < size * size && mark != '*').then_some(mark)
}
