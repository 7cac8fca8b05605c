//! Rows as a square board.

use super::marks::{Meaning, Star, meaning};
use super::row::Row;
use crate::advice::Advice;
use crate::board::Square;
use crate::error::{Error, Result};
use crate::format::read::text::{malformed, malformed_advising};

/// The rows of one board, as they are read.
pub struct Grid {
    width: usize,
    rows: Vec<Row>,
}

impl Grid {
    pub fn new(width: usize) -> Self {
        Self { width, rows: Vec::new() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn is_of_digits(&self) -> bool {
        self.rows.iter().all(Row::is_of_digits)
    }

    pub fn is_full(&self) -> bool {
        self.height() == self.width
    }

    pub fn push(&mut self, row: Row) -> Result<()> {
        let width = self.width;
        let problem = if row.width() != width {
            format!("this row should have {width} squares, like the board, and has {}", row.width())
        } else if self.is_full() {
            format!("a board that is {width} wide has {width} rows, and this is one more")
        } else {
            self.rows.push(row);
            return Ok(());
        };
        Err(malformed(row.line, problem))
    }

    /// The error for a board that is not full.
    pub fn cut_short(&self, line: u64) -> Error {
        malformed(line, format!("the board ends after {} of its {} rows", self.height(), self.width))
    }

    /// Every square of a full board.
    pub fn cells(&self, star: Option<Star>) -> Result<impl Iterator<Item = Cell>> {
        debug_assert!(self.is_full());
        let star = match (star, self.rows.iter().find(|row| row.marks.contains(&'*'))) {
            (None, Some(row)) => {
                let problem = "`*` may be a queen or a blocked square";
                return Err(malformed_advising(row.line, problem, Advice::SetStar));
            }
            (Some(Star::Queen), _) => Meaning::Queen,
            _ => Meaning::Blocked,
        };
        let is_upside_down = self.counts_down()?;
        Ok(self.rows.iter().zip(1..).flat_map(move |(row, from_top)| {
            let number = if is_upside_down { self.width as u32 + 1 - from_top } else { from_top };
            row.marks.iter().zip(1..).map(move |(&mark, column)| Cell {
                line: row.line,
                square: Square::new(number, column),
                mark,
                meaning: meaning(mark).unwrap_or(star),
            })
        }))
    }

    /// Whether the numbers beside the rows put the first row at the bottom, as on a chessboard.
    fn counts_down(&self) -> Result<bool> {
        let number = |index: usize| self.rows.get(index).and_then(|row| row.number);
        let counts_down = number(0) > number(1) && number(1).is_some();
        let lowest = number(if counts_down { self.width - 1 } else { 0 }).map(|lowest| lowest.min(1));
        for (index, row) in self.rows.iter().enumerate() {
            let place = if counts_down { self.width - 1 - index } else { index };
            if row.number != lowest.map(|lowest| lowest + place as u32) {
                return Err(malformed(
                    row.line,
                    "the numbers beside the rows do not count through the board",
                ));
            }
        }
        Ok(counts_down)
    }
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub line: u64,
    pub square: Square,
    pub mark: char,
    pub meaning: Meaning,
}
