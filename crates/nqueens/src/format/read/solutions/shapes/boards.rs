//! Grids and 0/1 matrices: plain, in boxes, with numbered rows, or side by side as our own pictures are.

use std::io::Read;

use super::entry::{Found, SMALLEST_SURE, Shape};
use super::queens;
use super::tables::TableIndex;
use crate::board::Placement;
use crate::error::{Error, Result};
use crate::format::read::grid::{Grid, Row, Star, axis_width, is_border, is_letter_axis};
use crate::format::read::solutions::split::{Gap, Piece, PieceKind, Pieces};
use crate::format::read::text::malformed;
use crate::format::read::words::{is_bar, quoted, words};
use crate::limits::MAX_READ_AS_GRID;

/// An axis and a border may stand above the first row, and below the last.
const MOST_FRAME_LINES: usize = 2;

/// This many lists of zeros and ones, one after another, are the rows of a matrix.
const ROWS_THAT_TELL: usize = 8;

/// The start of a board, or of several side by side.
struct Top {
    /// How many lines stand above the first row.
    frame_lines: usize,
    /// The first of each board. There is at least one.
    rows: Vec<Row>,
}

/// The boards whose rows come next: none, one, or several side by side.
pub(super) fn read(
    pieces: &mut Pieces<impl Read>,
    table: &TableIndex,
    star: Option<Star>,
) -> Result<Vec<Found>> {
    let Some(top) = find_top(pieces, table)? else { return blank_board(pieces) };
    let first = &top.rows[0];
    if let Some(grid) = unfolded(first)? {
        pieces.skip(top.frame_lines + 1);
        return Ok(vec![queens::on(&grid, star)?]);
    }
    if !is_a_board(pieces, table, &top)? {
        return Ok(Vec::new());
    }
    if first.width() > MAX_READ_AS_GRID as usize {
        let problem = format!("a board that is drawn goes up to n = {MAX_READ_AS_GRID}; write a list");
        return Err(malformed(first.line, problem));
    }
    pieces.skip(top.frame_lines);
    let mut grids: Vec<_> = top.rows.iter().map(|row| Grid::new(row.width())).collect();
    while let Some(unfinished) = grids.iter().find(|grid| !grid.is_full()) {
        let is_inside = |piece: &&Piece| piece.gap < Gap::Container || unfinished.height() == 0;
        let piece = table.label_by_index(pieces, 0)?.filter(is_inside);
        let piece = piece.ok_or_else(|| unfinished.cut_short(first.line))?;
        if !matches!(piece.kind, PieceKind::Rule | PieceKind::Comment) {
            add_rows(&mut grids, piece)?;
        }
        pieces.skip(1);
    }
    // A plain board has no frame, so its reader does not wait for the next line.
    for _ in 0..top.frame_lines.max(usize::from(first.number.is_some())) {
        pieces.take_if(|piece| (piece.gap == Gap::Line && is_frame(piece, first)).then_some(()))?;
    }
    grids.iter().map(|grid| queens::on(grid, star)).collect()
}

fn find_top(pieces: &mut Pieces<impl Read>, table: &TableIndex) -> Result<Option<Top>> {
    let mut frame = Vec::new();
    let mut unframed = None;
    while let Some(piece) = table.label_by_index(pieces, frame.len())? {
        let rows = rows_of(piece);
        if frame.is_empty() {
            unframed.clone_from(&rows);
        }
        if !is_border(&piece.text) && !is_lid(piece) && axis_width(&piece.text).is_none() {
            let is_boxed = piece.text.starts_with(is_bar);
            let fits = |line: &Piece, row: &Row| is_frame(line, row) || (is_boxed && is_lid(line));
            if let Some(rows) = rows.filter(|rows| frame.iter().all(|line| fits(line, &rows[0]))) {
                return Ok(Some(Top { frame_lines: frame.len(), rows }));
            }
            break;
        }
        if frame.len() == MOST_FRAME_LINES {
            break;
        }
        frame.push(piece.clone());
    }
    // `0 1` may be an axis, or the row of a matrix.
    Ok(unframed.map(|rows| Top { frame_lines: 0, rows }))
}

fn rows_of(piece: &Piece) -> Option<Vec<Row>> {
    Row::parse(&piece.text, piece.line)
        .ok()
        .filter(|rows| piece.kind == PieceKind::Content && !rows.is_empty())
}

/// ` _ _ _ _`, which closes `|_|Q|_|_|` at the top. Above rows without bars, it is a row itself.
fn is_lid(piece: &Piece) -> bool {
    piece.text.starts_with("_ ") && words(&piece.text).all(|word| word.chars().all(|mark| mark == '_'))
}

fn is_frame(piece: &Piece, row: &Row) -> bool {
    // Above rows without numbers, `1 2 3 4` is a list.
    let may_be_axis = row.number.is_some() && piece.surroundings.is_bare();
    let is_axis = || axis_width(&piece.text) == Some(row.width()) || is_letter_axis(&piece.text);
    is_border(&piece.text) || (may_be_axis && is_axis())
}

/// A row may also be a list of zeros and ones, a count, a legend, or dots that stand for more. The next lines tell.
fn is_a_board(pieces: &mut Pieces<impl Read>, table: &TableIndex, top: &Top) -> Result<bool> {
    let first = &top.rows[0];
    let is_small = first.width() < SMALLEST_SURE as usize;
    let may_be_legend =
        is_small && pieces.peek(top.frame_lines)?.is_some_and(|piece| piece.surroundings.is_caption());
    if first.width() == 1 {
        // A lone 1 is a number, and `queens(8, Q)` is no numbered row.
        return Ok(first.queens() == 1 && !first.is_of_digits() && first.number <= Some(1) && !may_be_legend);
    }
    let rows_that_tell = match (first.is_of_digits(), first.queens()) {
        (false, 1..) if !may_be_legend => return Ok(true),
        _ if is_small => first.width(),
        (false, _) | (true, 1) => 2,
        (true, _) => first.width().min(ROWS_THAT_TELL),
    };
    let mut ahead = top.frame_lines;
    for _ in 1..rows_that_tell {
        ahead += 1;
        ahead += usize::from(pieces.peek(ahead)?.is_some_and(|piece| piece.kind == PieceKind::Rule));
        let next = table.label_by_index(pieces, ahead)?.and_then(rows_of);
        if next.is_none_or(|rows| rows[0].width() != first.width()) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn add_rows(grids: &mut [Grid], piece: &Piece) -> Result<()> {
    let mut rows = Row::parse(&piece.text, piece.line).map_err(|word| not_a_row(&grids[0], piece, word))?;
    if rows.iter().any(|row| row.number.is_some() && row.width() < grids[0].width()) {
        // In our own pictures, `|` is no frame: it is the line between two queens in a column.
        rows = Row::parse(&piece.text.replace('|', "-"), piece.line).unwrap_or(rows);
    }
    if rows.len() != grids.len() {
        let problem = format!("this line should have row {} of each board", grids[0].height() + 1);
        return Err(malformed(piece.line, problem));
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
    let queens = row.queens();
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
    let is_blank_row = |piece: &&mut Piece| {
        piece.kind == PieceKind::Rule
            && piece.text.len() <= MAX_READ_AS_GRID as usize
            && piece.text.chars().all(|mark| "-_#".contains(mark))
    };
    let Some(row) = pieces.peek(0)?.filter(is_blank_row).map(|piece| piece.text.clone()) else {
        return Ok(Vec::new());
    };
    for index in 1..row.len() {
        if pieces.peek(index)?.is_none_or(|piece| piece.text != row || piece.gap != Gap::Line) {
            return Ok(Vec::new());
        }
    }
    pieces.skip(row.len());
    Ok(vec![Found::new(Shape::Boards, Placement::new(row.len() as u32, Vec::new()))])
}
