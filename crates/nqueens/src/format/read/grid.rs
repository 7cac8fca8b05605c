//! The squares of a board that is drawn.

use super::cells::SMALLEST_SOLVABLE;
use super::marks::{Meaning, Star, meaning};
use super::runs::Run;
use super::text::{malformed, malformed_advising};
use crate::advice::Advice;
use crate::board::Square;
use crate::error::Result;

pub struct Grid {
    pub width: usize,
    /// Row by row.
    pub marks: Vec<char>,
    /// The line of each row, and the number beside it.
    pub rows: Vec<(u64, Option<u32>)>,
}

#[derive(Clone, Copy)]
pub struct MarkedSquare {
    pub line: u64,
    pub square: Square,
    pub mark: char,
    pub meaning: Meaning,
}

impl Grid {
    pub fn new(width: usize) -> Self {
        Self { width, marks: Vec::with_capacity(width * width), rows: Vec::with_capacity(width) }
    }

    /// A whole board in one list, as MiniZinc's `array2d` has it. With one queen or very many, it is a row or a list.
    pub fn of_flat(run: &Run) -> Option<Self> {
        let width = run.cells.len().isqrt();
        if width < SMALLEST_SOLVABLE - 1 || width * width != run.cells.len() {
            return None;
        }
        let marks = run.cells.iter().map(|cell| cell.square()).collect::<Option<_>>()?;
        Some(Self { width, marks, rows: vec![(run.line, None); width] })
            .filter(|grid| (2..=2 * width).contains(&grid.queens()))
    }

    pub fn queens(&self) -> usize {
        self.marks.iter().filter(|&&mark| meaning(mark) == Meaning::Queen).count()
    }

    pub fn is_numbered(&self) -> bool {
        self.rows[0].1.is_some()
    }

    /// Every square that is not empty.
    pub fn marked_squares(&self, star: Option<Star>) -> Result<Vec<MarkedSquare>> {
        let mut squares = Vec::with_capacity(self.width);
        for (index, marks) in self.marks.chunks(self.width).enumerate() {
            let (line, row) = (self.rows[index].0, self.row_at(index)?);
            for (&mark, column) in marks.iter().zip(1..).filter(|&(&mark, _)| meaning(mark) != Meaning::Empty)
            {
                let meaning = match (mark, star) {
                    ('*', Some(Star::Queen)) => Meaning::Queen,
                    ('*', Some(Star::Blocked)) => Meaning::Blocked,
                    ('*', None) => {
                        return Err(malformed_advising(
                            line,
                            "`*` may be a queen, or a square that is blocked or empty",
                            Advice::SetStar,
                        ));
                    }
                    _ => meaning(mark),
                };
                squares.push(MarkedSquare { line, square: Square::new(row, column), mark, meaning });
            }
        }
        Ok(squares)
    }

    /// The row with this index from the top. Numbers that count down put row 1 at the bottom, as on a chessboard.
    fn row_at(&self, index: usize) -> Result<u32> {
        let (top, bottom) = (self.rows[0].1, self.rows[self.width - 1].1);
        let below = (if top > bottom { self.width - 1 - index } else { index }) as u32;
        match self.rows[index] {
            (_, number) if number == top.min(bottom).map(|lowest| lowest.min(1) + below) => Ok(below + 1),
            (line, _) => Err(malformed(line, "the numbers beside the rows do not count through the board")),
        }
    }
}
