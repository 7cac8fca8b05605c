//! A puzzle that is drawn: a grid, a 0/1 matrix, or a picture of our own.

use std::io::Empty;

use super::line::Line;
use crate::board::Puzzle;
use crate::error::Result;
use crate::format::read::frame::{axis_width, is_rule};
use crate::format::read::grid::{Grid, MarkedSquare};
use crate::format::read::marks::{Meaning, Star, is_mark};
use crate::format::read::rows::{Rows, no_square};
use crate::format::read::runs::{Kind, Run, Runs};
use crate::format::read::text::refuse;

/// Whether the lines are meant as a grid, though `#` would make comments of some.
pub(super) fn is_grid_despite_hashes(lines: &[Line<'_>]) -> bool {
    let marks = |line: &Line<'_>| line.text.replace(|mark| " \t,;|\"'[]()".contains(mark), "");
    let [first, rest @ ..] = lines else { return false };
    let (size, rows) = marks(first).parse().map_or((lines.len(), lines), |size| (size, rest));
    let count = |is_so: &dyn Fn(&str) -> bool| rows.iter().filter(|row| is_so(&marks(row))).count();
    let is_row =
        |row: &str| row.chars().count() == size && row.chars().all(|mark| is_mark(mark) || mark == '0');
    // A damaged row still resembles one. A banner of `#` and `-` does not.
    let resembles_row = |row: &str| {
        2 * row.matches(is_mark).count() > row.chars().count() && row.contains(['.', '_', 'Q', 'q'])
    };
    let rows_that_tell = if rows.len() < lines.len() { 1 } else { 2 };
    count(&is_row) >= size.clamp(1, 2) || count(&resembles_row) >= rows_that_tell.max(lines.len().div_ceil(2))
}

/// The board that the runs begin with, and nothing else. `size` is from a line above it.
pub(super) fn read(runs: &mut Runs<Empty>, size: Option<u32>, star: Option<Star>) -> Result<Puzzle> {
    let mut rows = loop {
        let Some(run) = runs.at_hand(0).cloned() else { refuse!(1, "there is no puzzle here") };
        match Rows::at(runs, 0)? {
            _ if run.kind == Kind::Decoration || Rows::have_axis(runs)? => {}
            Some(rows) => break rows,
            None => {
                refuse!(run.line, "{} (`.`, `Q`, `x` or `#`), and no other puzzle format", no_square(&run))
            }
        }
        runs.take();
    };
    rows.width = size.map_or(rows.width, |size| size.max(1) as usize);
    let (grids, width) = (rows.read(runs)?, rows.width);
    // Judges end their input with a size of 0.
    let is_end = |run: &&Run| is_frame(run, &grids[0]) || (size.is_some() && run.lone_number() == Some(0));
    match runs.all_at_hand().find(|run| !is_end(run)) {
        _ if grids.len() > 1 => refuse!(grids[0].rows[0].0, "a puzzle is one board, and this is more"),
        Some(run) => refuse!(run.line, "a board that is {width} wide has {width} rows, and this is one more"),
        None => puzzle_on(&grids[0], star),
    }
}

/// Whether the run may stand below a picture: a border, an axis, or the key of our own.
fn is_frame(run: &Run, grid: &Grid) -> bool {
    let is_key = run.cells.len() <= 1 && run.is_in_prose();
    let is_of_numbered_rows = grid.is_numbered() && (is_key || axis_width(&run.cells) == Some(grid.width));
    is_of_numbered_rows
        || run.kind == Kind::Decoration
        || (is_rule(&run.cells) && run.cells.len() != grid.width)
}

pub(super) fn puzzle_on(grid: &Grid, star: Option<Star>) -> Result<Puzzle> {
    let mut puzzle = Puzzle::new(grid.width as u32);
    for MarkedSquare { line, square, mark, meaning } in grid.marked_squares(star)? {
        match (meaning, square.column) {
            (Meaning::Queen, _) => puzzle.add_queen(square)?,
            (Meaning::Blocked, _) => puzzle.block(square)?,
            (_, column) => refuse!(line, "{mark:?}, in column {column}, is none of `.`, `Q`, `x` and `#`"),
        };
    }
    Ok(puzzle)
}
