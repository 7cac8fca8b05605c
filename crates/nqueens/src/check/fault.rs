//! The ways in which a solution can be wrong.

use std::fmt;

use crate::board::{Base, Square};

/// Why queens are not a solution. Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Fault {
    /// The solution is for a board of another size.
    WrongSize {
        /// Its number of columns.
        found: usize,
        /// The board's.
        expected: u32,
    },
    /// This queen is not on the board.
    OffBoard(Square),
    /// The second queen is the leftmost that an earlier one attacks, and the first is her leftmost attacker.
    Attack(Square, Square),
    /// This queen stands on a blocked square.
    Blocked(Square),
    /// This queen stands on a banned diagonal.
    Banned(Square),
    /// This column has no queen.
    EmptyColumn(u32),
    /// The puzzle's queen on this square is not there.
    MissingQueen(Square),
}

impl Fault {
    /// The fault in words, with rows and columns counted from `base`.
    pub fn describe(self, base: Base) -> String {
        match self {
            Self::WrongSize { found, expected } => {
                format!("it is for n = {found}, and the board has n = {expected}")
            }
            Self::OffBoard(queen) => format!("the queen on {} is off the board", queen.describe(base)),
            Self::Attack(first, second) => {
                let line = match (first.row == second.row, first.column == second.column) {
                    (true, _) => "row",
                    (_, true) => "column",
                    _ => "diagonal",
                };
                format!("the queens on {} and {} share a {line}", first.describe(base), second.describe(base))
            }
            Self::Blocked(queen) => {
                format!("the queen on {} stands on a blocked square", queen.describe(base))
            }
            Self::Banned(queen) => {
                format!("the queen on {} stands on a banned diagonal", queen.describe(base))
            }
            Self::EmptyColumn(column) => format!("column {} has no queen", base.write(column)),
            Self::MissingQueen(square) => {
                format!("the puzzle's queen on {} is missing", square.describe(base))
            }
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Base::One))
    }
}

impl std::error::Error for Fault {}
