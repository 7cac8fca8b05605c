//! A puzzle that is drawn: a grid, a 0/1 matrix, or a picture of our own.

use super::line::Line;
use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::format::read::grid::{
    Cell, Grid, Meaning, Row, Star, axis_width, is_border, is_joined_bits, is_letter_axis, is_mark,
    is_queen_or_empty,
};
use crate::format::read::text::{line_ends, malformed};
use crate::format::read::words::{is_filler, quoted, words};

/// Whether the lines are meant as a grid, though `#` would make comments of some.
pub(super) fn is_grid_despite_hashes(lines: &[Line<'_>]) -> bool {
    let [first, rest @ ..] = lines else { return false };
    let (size, rows) = first.lone_number().map_or((lines.len(), lines), |size| (size as usize, rest));
    let marks = |line: &Line<'_>| Vec::from_iter(line.text.chars().filter(|&mark| !is_filler(mark)));
    let is_row = |line: &&Line<'_>| marks(line).len() == size && marks(line).into_iter().all(is_mark);
    // A damaged row still resembles one. A banner of `#` and `-` does not.
    let resembles_row = |line: &&Line<'_>| {
        let marks = marks(line);
        2 * marks.iter().filter(|&&mark| is_mark(mark)).count() > marks.len()
            && marks.into_iter().any(is_queen_or_empty)
    };
    let whole_rows = rows.iter().filter(is_row).count();
    let is_sized = rows.len() < lines.len();
    let rows_that_tell = if is_sized { 1 } else { 2 };
    let resembling = rows.iter().filter(resembles_row).count();
    whole_rows >= size.clamp(1, 2) || resembling >= rows_that_tell.max(lines.len().div_ceil(2))
}

/// The rows of a line such as `[[0,1], [0,0]]`, `[0 1; 0 0]` or `["Q.", ".."]`. Any other line is one row.
pub(super) fn rows_in(line: Line<'_>) -> Vec<Line<'_>> {
    let has_cells = |part: &&str| words(part).next().is_some();
    let has_several =
        |part: &&str| words(part).nth(1).is_some() || part.trim().len() > 1 && part.contains('.');
    for separators in [&[']', ')'][..], &[';'], &['"', '\'']] {
        let parts: Vec<_> = line.text.split(separators).filter(has_cells).collect();
        if parts.len() > 1 && parts.iter().any(has_several) {
            return parts.into_iter().map(|text| Line { text, ..line }).collect();
        }
    }
    vec![line]
}

/// The rows of a matrix in JSON, however that is spread over lines.
pub(super) fn rows_in_nested_brackets(text: &str) -> Option<Vec<Line<'_>>> {
    text.trim_start().strip_prefix('[')?.trim_start().strip_prefix('[')?;
    let (mut rows, mut number) = (Vec::new(), 1);
    for part in text.split(']') {
        let row = part.trim_start_matches(is_filler);
        number += line_ends(&part[..part.len() - row.len()]);
        rows.extend((!row.is_empty()).then_some(Line { number, text: row }));
        number += line_ends(row);
    }
    // One row, with or without a comment after it, may be a partial solution.
    (rows.len() > 1 && text.matches('[').count() > 2).then_some(rows)
}

/// `lines` has at least one.
pub(super) fn read(lines: &[Line<'_>], star: Option<Star>) -> Result<Puzzle> {
    let first = lines[0];
    // Judges put the size on a line above the grid, and end their input with a size of 0.
    let stated = first.lone_number().filter(|_| lines.len() > 1 && !is_matrix_row(first, lines[1]));
    let lines = match (stated, &lines[1..]) {
        (Some(2..), [rows @ .., last]) if words(last.text).eq(["0"]) => rows,
        (Some(_), rows) => rows,
        (None, _) => lines,
    };
    let mut rows = rows_of(lines);
    let first_row = rows.next().transpose()?;
    let width = stated.or(first_row.as_ref().map(|row| row.width() as u64));
    let mut puzzle = first.board(width.ok_or_else(|| first.error("there is no puzzle here"))?)?;
    let mut grid = Grid::new(puzzle.size() as usize);
    first_row.map(Ok).into_iter().chain(rows).try_for_each(|row| grid.push(row?))?;
    if !grid.is_full() {
        return Err(grid.cut_short(lines.last().unwrap_or(&first).number));
    }
    for cell in grid.cells(star)? {
        match cell.meaning {
            Meaning::Empty => {}
            Meaning::Queen => _ = puzzle.add_queen(cell.square)?,
            Meaning::Blocked => _ = puzzle.block(cell.square)?,
            Meaning::Unclear | Meaning::WrongQueen | Meaning::LineOfAttack => return Err(unclear(cell)),
        }
    }
    Ok(puzzle)
}

/// Whether a number such as `0010` is the first row of a matrix, and no size.
fn is_matrix_row(first: Line<'_>, second: Line<'_>) -> bool {
    let digits = first.text.trim_matches(is_filler);
    is_joined_bits(digits) && second.text.len() < 2 * digits.len()
}

/// The rows, without a picture's borders, axes and legend.
fn rows_of(lines: &[Line<'_>]) -> impl Iterator<Item = Result<Row>> {
    let is_numbered = |line: &Line<'_>| {
        Row::parse(line.text, line.number).is_ok_and(|rows| rows.iter().any(|row| row.number.is_some()))
    };
    let has_axes = lines.iter().any(is_numbered);
    let is_frame = move |text| is_border(text) || has_axes && (is_axis(text) || is_legend(text));
    let all = lines.iter().flat_map(|&line| rows_in(line));
    all.filter(move |line| !is_frame(line.text)).filter_map(|line| row_of(line).transpose())
}

fn row_of(line: Line<'_>) -> Result<Option<Row>> {
    match Row::parse(line.text, line.number) {
        Ok(boards) if boards.len() > 1 => Err(line.error("a puzzle is one board, and this is more")),
        Ok(mut row) => Ok(row.pop()),
        Err(word) => Err(line.error(format!(
            "{} is not made of the squares of a grid (`.`, `Q`, `x` or `#`), and this is no other puzzle format",
            quoted(word)
        ))),
    }
}

fn is_axis(text: &str) -> bool {
    axis_width(text) == Some(words(text).count()) || is_letter_axis(text) || text == "a"
}

fn is_legend(text: &str) -> bool {
    let start: Vec<_> = words(text).take(2).map(str::to_ascii_lowercase).collect();
    [["f", "fixed"], ["x", "blocked"], ["!", "queen"]].iter().any(|entry| start == entry)
}

fn unclear(Cell { line, square, mark, .. }: Cell) -> Error {
    let column = square.column;
    malformed(
        line,
        format!("{mark:?}, in column {column}, is not a square of a puzzle (`.`, `Q`, `x` or `#`)"),
    )
}
