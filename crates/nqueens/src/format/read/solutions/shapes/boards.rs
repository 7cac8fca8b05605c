//! Whether rows are meant as a board, and which of its marks are queens.

use std::collections::{BTreeMap, VecDeque};
use std::io::Read;

use super::entry::{Entry, Found, Options, Shape};
use crate::board::Placement;
use crate::error::Result;
use crate::format::read::cells::{Cell, SMALLEST_SOLVABLE};
use crate::format::read::grid::{Grid, MarkedSquare};
use crate::format::read::marks::{Meaning, Star, meaning};
use crate::format::read::rows::Rows;
use crate::format::read::runs::{Kind, Run, Runs, Separator};
use crate::format::read::text::refuse;

/// Adds the boards that come next, which may be none, or several side by side.
pub fn read(runs: &mut Runs<impl Read>, options: &Options, entries: &mut VecDeque<Entry>) -> Result<()> {
    if Rows::have_axis(runs)? {
        entries.push_back(Run { kind: Kind::Decoration, cells: Vec::new(), ..runs.take() }.into());
        return Ok(());
    }
    let Some((rows, first)) = Rows::at(runs, 0)?.zip(runs.at_hand(0).cloned()) else { return Ok(()) };
    let grids = match Grid::of_flat(&first).filter(|grid| grid.queens() == grid.width || !rows.has_second) {
        Some(grid) => {
            runs.take();
            vec![grid]
        }
        None if are_board(rows, &first, runs)? => rows.read(runs)?,
        None => return Ok(()),
    };
    for grid in grids {
        let (serial, last_line) = (first.serial.filter(|_| !rows.are_numbered), grid.rows[grid.width - 1].0);
        let cells = grid.marks.iter().take(SMALLEST_SOLVABLE).copied().map(Cell::Mark).collect();
        let run = Run { serial, last_line, cells, ..first.clone() };
        entries.push_back(Entry { run, found: Some(queens_on(&grid, options.star)?) });
    }
    while rows.are_numbered && runs.peek(0)?.is_some_and(|run| rows.end_with(run)) {
        runs.take();
    }
    Ok(())
}

/// A row may also be a list of zeros and ones, a rule, or dots that stand for more. The next runs tell.
fn are_board(rows: Rows, first: &Run, runs: &mut Runs<impl Read>) -> Result<bool> {
    let is_queen =
        |cell: &Cell| matches!(*cell, Cell::Mark(mark) if mark != '1' && meaning(mark) == Meaning::Queen);
    let has_queen = first.cells.iter().any(is_queen) && first.follower != Separator::Word;
    let is_uniform = first.cells.len() > 1 && first.cells.iter().all(|cell| *cell == first.cells[0]);
    if rows.width == 1 {
        // `queens(8, Q)` is no numbered row.
        return Ok(has_queen && !first.is_in_prose() && first.cells[0].number() <= Some(1));
    }
    if rows.width >= SMALLEST_SOLVABLE && !is_uniform {
        return Ok(rows.has_second || has_queen);
    }
    let (count, are_alike) = rows.count(runs)?;
    if rows.width < SMALLEST_SOLVABLE {
        return Ok(count >= rows.width && !(are_alike && is_uniform));
    }
    // `0 0 0 0`, again and again, is a list that was not copied, unless there are just enough for a board.
    let is_list = are_alike && first.cells[0].number().is_some() && count != rows.width;
    Ok(count > 1 && !is_list && !rows.start_with_rule(runs)?)
}

fn queens_on(grid: &Grid, star: Option<Star>) -> Result<Found> {
    let mut squares = grid.marked_squares(star)?;
    // Only in our own pictures, which are numbered, is `F` a fixed queen.
    let is_queen = |square: &MarkedSquare| {
        matches!(square.meaning, Meaning::Queen | Meaning::WrongQueen)
            && (grid.is_numbered() || !matches!(square.mark, 'F' | 'f'))
    };
    if !squares.iter().all(is_queen) {
        let mut tally = BTreeMap::new();
        squares.iter().for_each(|square| *tally.entry(square.mark).or_insert(0) += 1);
        let stand_in = rarer_of_two(&tally, grid.width).filter(|_| !squares.iter().any(is_queen));
        // Beside queens, `O` and its like are the empty squares, or the dark ones. A few of them could be anything.
        let is_stray = |square: &&MarkedSquare| match square.meaning {
            Meaning::Unclear => tally[&square.mark] < grid.width,
            Meaning::Unknown => tally[&square.mark] <= grid.width,
            _ => !is_queen(square) && square.meaning == Meaning::Queen,
        };
        if let Some(MarkedSquare { line, square, mark, .. }) =
            squares.iter().find(is_stray).filter(|_| stand_in.is_none())
        {
            refuse!(*line, "cell {} is {mark:?}, which may be a queen or not", square.column);
        }
        squares.retain(|square| is_queen(square) || Some(square.mark) == stand_in);
    }
    let placement = Placement::new(grid.width as u32, squares.iter().map(|marked| marked.square).collect());
    Ok(Found {
        is_of_numbers: grid.marks.iter().all(char::is_ascii_digit),
        ..Found::new(Shape::Boards, placement)
    })
}

/// The mark for a queen on a board that has none of the usual ones: `X` or `R`, say. `tally` lacks the empty squares.
fn rarer_of_two(tally: &BTreeMap<char, usize>, width: usize) -> Option<char> {
    let empty = width * width - tally.values().sum::<usize>();
    let (&mark, &count) = tally.iter().min_by_key(|&(_, count)| count)?;
    let kinds = tally.len() + usize::from(empty > 0);
    // A `*` has the meaning that it was given.
    (kinds == 2 && 2 * count < width * width && mark != '*').then_some(mark)
}
