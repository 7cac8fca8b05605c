//! Grids and 0/1 matrices: plain, in boxes, with numbered rows, or side by side as our own pictures are.

use std::collections::BTreeMap;
use std::io::Read;

use super::entry::{Found, SMALLEST_SURE, Shape};
use super::tables::Table;
use crate::board::Placement;
use crate::error::{Error, Result};
use crate::format::read::grid::{Cell, Grid, Meaning, Row, Star, axis_width, is_border};
use crate::format::read::solutions::split::{Gap, Kind, Piece, Pieces};
use crate::format::read::text::malformed;
use crate::format::read::words::{quoted, words};

/// An axis and a border may stand above the first row, and below the last.
const MOST_FRAME_LINES: usize = 2;

/// The boards whose rows come next: none, one, or several side by side.
pub(super) fn read(pieces: &mut Pieces<impl Read>, table: &Table, star: Option<Star>) -> Result<Vec<Found>> {
    let Some((frame_lines, first_rows)) = first_rows(pieces, table)? else { return blank_board(pieces) };
    let (first, line) = (&first_rows[0], first_rows[0].line);
    if let Some(grid) = unfolded(first)? {
        (0..=frame_lines).for_each(|_| _ = pieces.advance());
        return Ok(vec![queens(&grid, star)?]);
    }
    if !begins_board(pieces, table, frame_lines, first)? {
        return Ok(Vec::new());
    }
    (0..frame_lines).for_each(|_| _ = pieces.advance());
    let mut grids: Vec<_> = first_rows.iter().map(|row| Grid::new(row.width())).collect();
    while !grids[0].is_full() {
        let is_first = grids[0].height() == 0;
        match table.peek(pieces, 0)? {
            Some(piece) if piece.gap == Gap::Container && !is_first => return Err(grids[0].cut_short(line)),
            Some(piece) if matches!(piece.kind, Kind::Rule | Kind::Comment) => {}
            Some(piece) => add_rows(&mut grids, piece)?,
            None => return Err(grids[0].cut_short(line)),
        }
        pieces.advance();
    }
    if let Some(short) = grids.iter().find(|grid| !grid.is_full()) {
        return Err(short.cut_short(line));
    }
    // Only a frame is looked for below, so a reader of plain boards does not wait for the next.
    for _ in 0..frame_lines.max(usize::from(first.number.is_some())) {
        pieces.take_if(|piece| (piece.gap == Gap::Line && is_frame(piece, first)).then_some(()))?;
    }
    grids.iter().map(|grid| queens(grid, star)).collect()
}

/// The first rows, after so many lines of their frame.
fn first_rows(pieces: &mut Pieces<impl Read>, table: &Table) -> Result<Option<(usize, Vec<Row>)>> {
    let mut above = Vec::new();
    while let Some(piece) = table.peek(pieces, above.len())? {
        let may_be_frame = is_border(&piece.text) || axis_width(&piece.text).is_some();
        match rows_of(piece) {
            Some(rows)
                if !may_be_frame
                    || rows[0].is_of_digits() && above.is_empty() && !is_axis(pieces, &rows[0])? =>
            {
                return Ok(above.iter().all(|line| is_frame(line, &rows[0])).then_some((above.len(), rows)));
            }
            _ => {}
        }
        match pieces.peek(above.len())? {
            Some(piece) if may_be_frame && above.len() < MOST_FRAME_LINES => above.push(piece.clone()),
            _ => break,
        }
    }
    Ok(None)
}

/// Whether `0 1`, which is next, is the axis of a numbered board, and no row of a matrix.
fn is_axis(pieces: &mut Pieces<impl Read>, row: &Row) -> Result<bool> {
    let below = pieces.peek(1)?.and_then(|piece| rows_of(piece));
    Ok(below.is_some_and(|rows| rows[0].number.is_some() && row.width() == rows.len() * rows[0].width()))
}

fn rows_of(piece: &Piece) -> Option<Vec<Row>> {
    Row::parse(&piece.text, piece.line).ok().filter(|rows| piece.kind == Kind::Content && !rows.is_empty())
}

/// Above rows without numbers, `1 2 3 4` is a list.
fn is_frame(piece: &Piece, row: &Row) -> bool {
    let is_axis = || {
        axis_width(&piece.text) == Some(row.width())
            || piece.text.starts_with("a b")
            || piece.text.starts_with("a  ")
    };
    is_border(&piece.text) || row.number.is_some() && piece.setting.is_bare() && is_axis()
}

/// A row may also be a list of zeros and ones, a count, a legend, or dots that stand for more.
fn begins_board(pieces: &mut Pieces<impl Read>, table: &Table, index: usize, first: &Row) -> Result<bool> {
    let is_labelled = pieces
        .peek(index)?
        .is_some_and(|piece| piece.setting.label.has_words() && piece.setting.is_outside_brackets());
    let is_small = first.width() < SMALLEST_SURE as usize;
    if !first.is_of_digits() && first.has_queen() && !(is_labelled && is_small) {
        return Ok(true);
    }
    // Two rows tell a matrix, if the first has one queen. Otherwise all of them must be there.
    let has_one_queen = first.marks.iter().filter(|&&mark| mark == '1').count() == 1;
    let wanted = if !is_small && (has_one_queen || !first.is_of_digits()) { 2 } else { first.width() };
    let (mut rows, mut next) = (1, index + 1);
    while rows < wanted && next <= index + 2 * wanted {
        match table.peek(pieces, next)? {
            Some(piece) if piece.kind == Kind::Rule => {}
            Some(piece) if rows_of(piece).is_some_and(|next| next[0].width() == first.width()) => rows += 1,
            _ => return Ok(false),
        }
        next += 1;
    }
    Ok(rows == wanted && rows > 1)
}

fn add_rows(grids: &mut [Grid], piece: &Piece) -> Result<()> {
    let rows = Row::parse(&piece.text, piece.line).map_err(|word| not_a_row(&grids[0], piece, word))?;
    if rows.len() != grids.len() {
        return Err(malformed(
            piece.line,
            format!("this line should have row {} of each board", grids[0].height() + 1),
        ));
    }
    if rows[0].number.is_none() && !rows[0].is_of_digits() && has_uneven_spaces(&piece.text) {
        return Err(malformed(
            piece.line,
            "this seems to be a board with spaces for squares, which cannot be counted; draw every square",
        ));
    }
    grids.iter_mut().zip(rows).try_for_each(|(grid, row)| grid.push(row))
}

/// Some squares touch and some do not, as in `. .Q. `.
fn has_uneven_spaces(text: &str) -> bool {
    text.contains(' ')
        && words(text).nth(1).is_some()
        && words(text).any(|word| word.chars().nth(1).is_some())
}

fn not_a_row(grid: &Grid, piece: &Piece, word: &str) -> Error {
    let cell = words(&piece.text).take_while(|&other| other != word).count() + 1;
    let (row, word) = (grid.height() + 1, quoted(word));
    malformed(
        piece.line,
        format!("row {row} of a board should be here, and cell {cell}, {word}, is no square"),
    )
}

/// A whole board in one row, as MiniZinc's `array2d` and C's `{…}` have it: k² squares with k queens.
fn unfolded(row: &Row) -> Result<Option<Grid>> {
    let side = row.width().isqrt();
    let queens = row.marks.iter().filter(|mark| "1Qq".contains(**mark)).count();
    if side < SMALLEST_SURE as usize || side * side != row.width() || queens != side {
        return Ok(None);
    }
    let mut grid = Grid::new(side);
    for marks in row.marks.chunks(side) {
        grid.push(Row { line: row.line, number: None, marks: marks.to_vec() })?;
    }
    Ok(Some(grid))
}

/// `----`, four times, is no rule: it is a board without a queen.
fn blank_board(pieces: &mut Pieces<impl Read>) -> Result<Vec<Found>> {
    let is_blank_row =
        |piece: &&mut Piece| piece.kind == Kind::Rule && piece.text.chars().all(|mark| "-_".contains(mark));
    let Some(row) = pieces.peek(0)?.filter(is_blank_row).map(|piece| piece.text.clone()) else {
        return Ok(Vec::new());
    };
    for index in 1..row.len() {
        if pieces.peek(index)?.is_none_or(|piece| piece.text != row || piece.gap != Gap::Line) {
            return Ok(Vec::new());
        }
    }
    (0..row.len()).for_each(|_| _ = pieces.advance());
    Ok(vec![Found::new(Shape::Boards, Placement::new(row.len() as u32, Vec::new()))])
}

fn queens(grid: &Grid, star: Option<Star>) -> Result<Found> {
    let cells = grid.cells(star)?;
    let is_of_numbers = cells.clone().all(|cell| cell.mark.is_ascii_digit());
    let is_queen = |cell: &Cell| matches!(cell.meaning, Meaning::Queen | Meaning::WrongQueen);
    let stand_in = if cells.clone().any(|cell| is_queen(&cell)) { None } else { stand_in(cells.clone()) };
    let queens = cells.filter(|cell| is_queen(cell) || Some(cell.mark) == stand_in).map(|cell| cell.square);
    let placement = Placement::new(grid.height() as u32, queens.collect());
    Ok(Found { is_of_numbers, ..Found::new(Shape::Boards, placement) })
}

/// The mark for a queen on a board that has none of the usual ones: `X` or `O`, say, if it is the rarer of two.
fn stand_in(cells: impl Iterator<Item = Cell>) -> Option<char> {
    let mut tally = BTreeMap::new();
    for cell in cells {
        tally.entry(cell.mark).or_insert((0u64, cell.meaning)).0 += 1;
    }
    let (&mark, &(_, meaning)) =
        tally.iter().min_by_key(|(_, (count, _))| count).filter(|_| tally.len() == 2)?;
    (matches!(meaning, Meaning::Blocked | Meaning::Unclear) && mark != '*').then_some(mark)
}
