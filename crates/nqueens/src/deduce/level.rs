//! How much looking ahead a puzzle needs.
//!
//! Whatever a rule can close, it can still close after other squares are gone. So the rules lead to the same board in
//! any order, and as they treat rows and columns alike, a puzzle and its mirror images have the same level.

use super::grid::Grid;
use crate::board::{Puzzle, Remainder};
use crate::error::{Error, unknown_name};

/// How hard a puzzle with one solution is for a person. Its rotations and reflections are as hard.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Level {
    /// No looking ahead: at each turn, some row or column has one open square left.
    Easy,
    /// One move of looking ahead: you must also rule out squares where a queen would leave some row or column no open
    /// square.
    Medium,
    /// More than one move of looking ahead.
    Hard,
}

impl Level {
    /// The level of a puzzle with at most 128 free columns. The rules solve only a puzzle with exactly one solution, so
    /// any other counts as hard.
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        [Self::Easy, Self::Medium].into_iter().find(|level| level.suffices_for(puzzle)).unwrap_or(Self::Hard)
    }

    /// Whether the puzzle is no harder than this.
    pub(crate) fn suffices_for(self, puzzle: &Puzzle) -> bool {
        match self {
            Self::Easy => is_solved_by_rules(puzzle, false),
            Self::Medium => is_solved_by_rules(puzzle, true),
            Self::Hard => true,
        }
    }

    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("level", name)
    }
}

fn is_solved_by_rules(puzzle: &Puzzle, looks_ahead: bool) -> bool {
    let Some(remainder) = Remainder::of(puzzle) else { return false };
    let mut grid = Grid::of(&remainder);
    loop {
        while let Some((_, place)) = grid.last_open_square() {
            grid.place_queen(place);
        }
        let dead_ends = if looks_ahead { Vec::from_iter(grid.dead_ends()) } else { Vec::new() };
        if dead_ends.is_empty() {
            return grid.is_solved();
        }
        dead_ends.into_iter().for_each(|(place, _)| grid.close(place));
    }
}
