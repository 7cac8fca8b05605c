//! Runs as the rows of a board: plain, in boxes, numbered, or side by side with other boards.

use std::io::Read;

use super::cells::{BLANK, Cell};
use super::frame::{axis_width, is_rule};
use super::grid::Grid;
use super::runs::{Break, Kind, Run, Runs, Separator};
use super::text::{quoted, refuse};
use crate::error::Result;
use crate::limits::MAX_READ_AS_GRID;
use crate::machine::ensure_room;

/// So many borders and rules may stand between two rows.
const MOST_FRAME_RUNS: usize = 8;

/// How the rows of a board are written, as its first two show.
#[derive(Clone, Copy, Default)]
pub struct Rows {
    pub width: usize,
    pub are_numbered: bool,
    /// Whether a second row of that width follows the first.
    pub has_second: bool,
    /// How many boards stand side by side.
    across: usize,
    /// All rows are within this many brackets.
    depth: usize,
    /// If the empty squares are dots, then `----` is no row.
    have_dots: bool,
}

impl Rows {
    /// The rows that begin at the run so many `ahead`, if that run can be a row.
    pub fn at(runs: &mut Runs<impl Read>, ahead: usize) -> Result<Option<Self>> {
        let Some(first) = runs.peek(ahead)? else { return Ok(None) };
        let (number, squares) = split_number(first);
        let Some(width) = width_of(squares) else { return Ok(None) };
        let (line, whole_width) = (first.line, width_of(&first.cells));
        let have_dots = squares.contains(&Cell::Mark('.')) && !squares.contains(&Cell::Mark('-'));
        // The rows of one board may share a line too, but not with wide gaps or with numbers between them.
        let is_beside = |run: &&Run| {
            let is_set_apart = run.gap.spaces > 1 || split_number(run).0.is_some();
            run.line == line && run.depth == 0 && run.cells.len() > 1 && is_set_apart
        };
        let across = 1 + runs.all_at_hand().skip(ahead + 1).take(100).take_while(is_beside).count();
        let mut rows = Self { width, are_numbered: number.is_some(), across, have_dots, ..Self::default() };
        let second = rows.find_next(runs, ahead + across)?.and_then(|second| runs.at_hand(second));
        let second_number = second.and_then(|second| split_number(second).0);
        if width > 1 && (second_number.is_none() || second_number == number) {
            (rows.are_numbered, rows.width) = (false, whole_width.unwrap_or(width));
        }
        rows.has_second = second.is_some_and(|second| rows.fit(second));
        rows.depth = second.filter(|_| width > 1).map_or(0, |second| second.gap.depth);
        Ok(Some(rows))
    }

    /// Whether the next run numbers or letters the columns of the numbered rows below it.
    pub fn have_axis(runs: &mut Runs<impl Read>) -> Result<bool> {
        let Some(axis) = runs.peek(0)?.filter(|run| is_axis(run)) else { return Ok(false) };
        let (width, is_indented) = (axis_width(&axis.cells), is_indented(axis));
        let Some(first) = Self::default().find_next(runs, 1)? else { return Ok(false) };
        let is_apart = runs.at_hand(1).is_some_and(|next| next.gap.strongest == Break::BlankLine);
        let rows = Self::at(runs, first)?.filter(|_| is_indented || !is_apart);
        Ok(rows.is_some_and(|rows| rows.are_numbered && Some(rows.width) == width))
    }

    /// Whether the run, right below these rows, is a border or numbers their columns.
    pub fn end_with(self, run: &Run) -> bool {
        let has_their_width = axis_width(&run.cells) == Some(self.width);
        run.kind == Kind::Decoration || (is_axis(run) && is_indented(run) && has_their_width)
    }

    /// How many stand together from the next run on, up to one too many, and whether they are all the same.
    pub fn count(self, runs: &mut Runs<impl Read>) -> Result<(usize, bool)> {
        let (mut count, mut are_alike, mut ahead, mut first_gap) = (1, true, 0, None);
        while (count == 1 || (count <= self.width && self.width <= MAX_READ_AS_GRID as usize))
            && let Some(next) = self.find_next(runs, ahead + self.across)?
            && let Some((first, row)) = runs.at_hand(0).zip(runs.at_hand(next))
            && self.fit(row)
            && row.gap.width() <= *first_gap.get_or_insert(row.gap.width())
        {
            (count, are_alike, ahead) = (count + 1, are_alike && row.cells == first.cells, next);
            ensure_room(2 * (count * size_of_val(&row.cells[..])) as u64, "reading on")?;
        }
        Ok((count, are_alike))
    }

    /// Whether the next run is a rule above the board, and not its first row.
    pub fn start_with_rule(self, runs: &mut Runs<impl Read>) -> Result<bool> {
        let may_be_rule = !self.are_numbered && runs.at_hand(0).is_some_and(|first| is_rule(&first.cells));
        Ok(may_be_rule && self.count(runs)?.0 != self.width)
    }

    /// Reads the board, or the boards that stand side by side. The first row is the next run.
    pub fn read(self, runs: &mut Runs<impl Read>) -> Result<Vec<Grid>> {
        let (width, mut line) = (self.width, runs.at_hand(0).map_or(1, |first| first.line));
        if width > MAX_READ_AS_GRID as usize {
            refuse!(line, "a board that is drawn goes up to n = {MAX_READ_AS_GRID}; write a list");
        }
        ensure_room((self.across * width * width * size_of::<char>()) as u64, "reading the board")?;
        let mut grids = Vec::from_iter((0..self.across).map(|_| Grid::new(width)));
        for index in 0..self.across * width {
            let (grid, above) = (&mut grids[index % self.across], index / self.across);
            let ahead = if index == 0 { Some(0) } else { self.find_next(runs, 0)? };
            let run = ahead.and_then(|ahead| (0..=ahead).map(|_| runs.take()).last());
            let Some(run) = run.filter(|run| index == 0 || run.gap.depth >= self.depth) else {
                refuse!(line, "the board ends after {above} of its {width} rows");
            };
            line = run.line;
            match (self.squares(&run), width_of(self.squares(&run))) {
                ([Cell::Number(bits)], _) if self.fit(&run) => grid.marks.extend(bits.to_string().chars()),
                (squares, _) if self.fit(&run) => {
                    grid.marks.extend(squares.iter().filter_map(|cell| cell.square()));
                }
                (_, Some(found)) => refuse!(line, "this row should have {width} squares, and has {found}"),
                _ => refuse!(line, "row {} of a board should be here, and {}", above + 1, no_square(&run)),
            }
            grid.rows.push((line, split_number(&run).0.filter(|_| self.are_numbered)));
        }
        Ok(grids)
    }

    /// How far ahead the next row is, from `ahead` on, past borders and rules.
    fn find_next(self, runs: &mut Runs<impl Read>, ahead: usize) -> Result<Option<usize>> {
        for next in ahead..ahead + MOST_FRAME_RUNS {
            let Some(run) = runs.peek(next)? else { break };
            let has_dashes = run.cells.contains(&Cell::Mark('-')) && run.serial.is_none();
            let is_rule = is_rule(&run.cells) && ((self.have_dots && has_dashes) || !self.fit(run));
            if run.kind != Kind::Decoration && !is_rule {
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    fn squares(self, run: &Run) -> &[Cell] {
        if self.are_numbered { split_number(run).1 } else { &run.cells }
    }

    fn fit(self, run: &Run) -> bool {
        run.kind == Kind::Plain && width_of(self.squares(run)) == Some(self.width)
    }
}

/// With a label or in brackets, `1 2 3 4` is a list.
fn is_axis(run: &Run) -> bool {
    let is_labelled = run.serial.is_some() || (!run.words.is_empty() && run.name().coordinate().is_none());
    // MiniZinc writes `[| 1: 2: 3: 4:`.
    axis_width(&run.cells).is_some() && !is_labelled && (run.depth == 0 || run.separator == Separator::Colon)
}

/// Whether there is room for the numbers of the rows before it.
fn is_indented(axis: &Run) -> bool {
    axis.gap.spaces > 0 || axis.cells[0] == BLANK
}

/// Why the run is no row.
pub fn no_square(run: &Run) -> String {
    let stray = run.first_stray(|cell| cell.square().is_some());
    stray.unwrap_or_else(|| format!("this is {}", quoted(run.words.trim_end()))) + ", which is no square"
}

/// The number beside a row, and its squares. In `0 Q 0 0` and `1 0 0 0`, all cells are squares.
fn split_number(run: &Run) -> (Option<u32>, &[Cell]) {
    match &run.cells[..] {
        [Cell::Number(number), squares @ ..] | [squares @ .., Cell::Number(number)]
            if !squares.is_empty() && squares.iter().all(|cell| cell.is_mark()) =>
        {
            (Some(*number), squares)
        }
        squares => (run.serial, squares),
    }
}

/// `None` unless all cells are squares. The number `1000` is a row of a matrix too.
fn width_of(cells: &[Cell]) -> Option<usize> {
    match cells {
        [Cell::Number(bits @ 1000..)] => {
            Some(bits.to_string()).filter(|bits| bits.bytes().all(|bit| bit <= b'1')).map(|bits| bits.len())
        }
        _ => (!cells.is_empty() && cells.iter().all(|cell| cell.square().is_some())).then_some(cells.len()),
    }
}
