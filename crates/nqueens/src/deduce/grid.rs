//! The squares that are still open, and what the two rules say about them.

use std::fmt;

use crate::board::{Line, Remainder, Square};

/// A row or a column of the whole board, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum BoardLine {
    /// The row with this number.
    Row(u32),
    /// The column with this number.
    Column(u32),
}

impl BoardLine {
    /// Whether the square lies on this line.
    pub fn contains(self, square: Square) -> bool {
        self == Self::Row(square.row) || self == Self::Column(square.column)
    }
}

impl fmt::Display for BoardLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Column(column) => write!(f, "column {column}"),
        }
    }
}

/// A square of a [`Remainder`]: the places of its row and its column among the free ones.
#[derive(Clone, Copy)]
pub(super) struct Place {
    row: usize,
    column: usize,
}

/// The open squares of a narrow remainder. A queen that has been placed stays the one open square of her lines.
#[derive(Clone)]
pub(super) struct Grid<'a> {
    remainder: &'a Remainder,
    /// For each column, a bit for each open row.
    open: Vec<u128>,
    has_queen: Vec<bool>,
}

impl<'a> Grid<'a> {
    pub fn of(remainder: &'a Remainder) -> Self {
        Self { remainder, open: remainder.open_rows(), has_queen: vec![false; remainder.width()] }
    }

    pub fn is_solved(&self) -> bool {
        self.has_queen.iter().all(|&has_queen| has_queen)
    }

    pub fn place_queen(&mut self, place: Place) {
        self.remainder.place(&mut self.open, place.row, place.column);
        self.has_queen[place.column] = true;
    }

    pub fn close(&mut self, place: Place) {
        self.open[place.column] &= !(1 << place.row);
    }

    /// The first rule: a line without a queen that has one open square, and that square.
    pub fn last_open_square(&self) -> Option<(Line, Place)> {
        self.remainder.lines().find_map(|line| match self.open_on(line)[..] {
            [place] if !self.has_queen[place.column] => Some((line, place)),
            _ => None,
        })
    }

    /// The second rule: each open square, with a line that a queen on it would close. The squares of the tightest lines
    /// come first, since closing those is the quickest way back to the first rule.
    pub fn dead_ends(&self) -> impl Iterator<Item = (Place, Line)> {
        self.tightest_lines_first().into_iter().flat_map(|line| self.open_on(line)).filter_map(|place| {
            let mut with_queen = self.clone();
            with_queen.place_queen(place);
            Some((place, with_queen.closed_line()?))
        })
    }

    /// A line that has no open square.
    pub fn closed_line(&self) -> Option<Line> {
        let open_rows = self.open.iter().fold(0, |rows, open| rows | open);
        self.remainder.lines().find(|&line| match line {
            Line::Column(column) => self.open[column] == 0,
            Line::Row(row) => open_rows >> row & 1 == 0,
        })
    }

    /// All lines, by their number of open squares.
    pub fn tightest_lines_first(&self) -> Vec<Line> {
        let mut lines = Vec::from_iter(self.remainder.lines());
        lines.sort_by_cached_key(|&line| self.open_on(line).len());
        lines
    }

    fn open_on(&self, line: Line) -> Vec<Place> {
        let places = (0..self.remainder.width()).map(|across| match line {
            Line::Row(row) => Place { row, column: across },
            Line::Column(column) => Place { row: across, column },
        });
        places.filter(|place| self.open[place.column] >> place.row & 1 == 1).collect()
    }

    pub fn square(&self, place: Place) -> Square {
        self.remainder.square(place.row, place.column)
    }

    pub fn board_line(&self, line: Line) -> BoardLine {
        match line {
            Line::Row(row) => BoardLine::Row(self.remainder.rows[row]),
            Line::Column(column) => BoardLine::Column(self.remainder.columns[column]),
        }
    }
}
