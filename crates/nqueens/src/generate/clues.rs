//! The constraints that a puzzle is made of.

use crate::board::{Diagonal, Puzzle, Square};
use crate::error::{Error, Result, unknown_name};

/// The kind of constraints that a generated puzzle has.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Clues {
    /// Fixed queens.
    #[default]
    Queens,
    /// Blocked squares.
    Blocks,
    /// Banned diagonals.
    Diagonals,
}

impl Clues {
    /// Every clue of this kind on a board.
    pub(super) fn all(self, size: u32) -> Vec<Clue> {
        let squares = (1..=size).flat_map(|column| (1..=size).map(move |row| Square::new(row, column)));
        let size = i64::from(size);
        match self {
            Self::Queens => squares.map(Clue::Queen).collect(),
            Self::Blocks => squares.map(Clue::Block).collect(),
            Self::Diagonals => {
                let rising = (2..=2 * size).map(Diagonal::Rising);
                rising.chain((1 - size..size).map(Diagonal::Falling)).map(Clue::Ban).collect()
            }
        }
    }

    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("kind of clues", name)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Clue {
    Queen(Square),
    Block(Square),
    Ban(Diagonal),
}

impl Clue {
    /// The squares that it keeps queens off, from left to right. For a fixed queen the rest of her column says it all.
    pub fn closed_squares(self, size: u32) -> Vec<Square> {
        match self {
            Self::Queen(Square { row, column }) => {
                (1..=size).filter(|&other| other != row).map(|row| Square::new(row, column)).collect()
            }
            Self::Block(square) => vec![square],
            Self::Ban(diagonal) => diagonal.squares(size).collect(),
        }
    }
}

pub(super) fn puzzle_of(size: u32, clues: impl IntoIterator<Item = Clue>) -> Result<Puzzle> {
    let mut puzzle = Puzzle::new(size);
    for clue in clues {
        match clue {
            Clue::Queen(square) => puzzle.add_queen(square),
            Clue::Block(square) => puzzle.block(square),
            Clue::Ban(diagonal) => puzzle.ban(diagonal),
        }?;
    }
    Ok(puzzle)
}
