//! What a part of a file is, when taken alone.

use crate::board::{Base, By, Placement};
use crate::format::read::cells::SMALLEST_SOLVABLE;
use crate::format::read::marks::Star;
use crate::format::read::runs::Run;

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

/// What the caller must say, because a file does not.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub base: Base,
    pub by: By,
    pub star: Option<Star>,
    /// The size of the board that the solutions answer.
    pub size: Option<u32>,
}

pub struct Entry {
    /// Its first run, with the last line of all. Unless its queens are sure, the run keeps a few of their cells.
    pub run: Run,
    pub found: Option<Found>,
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
        Self { shape, is_sure: placement.size() as usize >= SMALLEST_SOLVABLE, is_of_numbers, placement }
    }

    pub fn size(&self) -> u32 {
        self.placement.size()
    }
}

impl From<Run> for Entry {
    fn from(run: Run) -> Self {
        Self { run, found: None }
    }
}
