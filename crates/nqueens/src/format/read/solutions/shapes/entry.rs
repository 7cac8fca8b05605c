//! What a piece of a file is, when taken alone.

use std::ops::RangeInclusive;

use crate::board::{Placement, Puzzle};
use crate::format::read::solutions::split::Surroundings;

/// No solution but those of n = 0 and 1 is smaller. A shorter list may be a date, a size or a total.
pub const SMALLEST_SURE: u32 = 4;

/// How a file writes its solutions. It is displayed as one word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Shape {
    /// A number for each column, or for each row: `2 4 1 3`.
    Lists,
    /// Grids, or 0/1 matrices.
    Boards,
    /// A row and a column for each queen: `(2, 1) (4, 2) …`.
    Pairs,
    /// The names of squares: `a2 b4 c1 d3`.
    Squares,
    /// Forsyth–Edwards notation: `1Q2/3Q/Q3/2Q1`.
    Fen,
    /// A SAT solver's models of the formula that [`write_cnf`](crate::write_cnf) writes.
    Models,
}

pub struct Entry {
    pub lines: RangeInclusive<u64>,
    /// The surroundings of its first piece.
    pub surroundings: Surroundings,
    pub content: Content,
}

impl Entry {
    pub fn line(&self) -> u64 {
        *self.lines.start()
    }
}

pub enum Content {
    Queens(Found),
    /// One number, in no brackets of its own: a size, a count, or a solution that is cut short.
    Number(u32),
    /// Prose, or a damaged solution.
    Text(String),
    /// A comment if the file is from a SAT solver, and otherwise text.
    Remark(String),
    /// A comment, a rule, or the header of a table.
    Decoration,
}

pub struct Found {
    pub shape: Shape,
    pub placement: Placement,
    /// Whether it can only be meant as a solution, whatever else the file has.
    pub is_sure: bool,
    /// Whether it is written in numbers, so that a cut could leave just one.
    pub is_of_numbers: bool,
}

impl Found {
    pub fn new(shape: Shape, placement: Placement) -> Self {
        let is_of_numbers = matches!(shape, Shape::Lists | Shape::Pairs | Shape::Fen);
        Self { shape, is_sure: placement.size() >= SMALLEST_SURE, is_of_numbers, placement }
    }

    pub fn size(&self) -> u32 {
        self.placement.size()
    }

    /// How many of the queens are on a board of this size.
    pub fn on_board(&self, size: u32) -> usize {
        let board = Puzzle::new(size);
        self.placement.queens().iter().filter(|&&queen| board.contains(queen)).count()
    }
}
