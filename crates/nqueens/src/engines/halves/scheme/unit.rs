//! What a unit asks for.

use crate::board::Masks;
use crate::engines::counting::half_turn::HalfTurn;

/// A board, cut between two of its columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub board: Masks,
    /// The columns that lack a queen, left and right, each from the cut outwards.
    pub columns: [Vec<usize>; 2],
    /// The rows that lack a queen.
    pub rows: u32,
    /// Whether a solution counts twice when each half holds one of the two longest diagonals, and not at all
    /// when one half holds both. Transposing the board maps each solution of one kind to a solution of the other, so
    /// the two kinds are equally many.
    pub weighs_long_diagonals: bool,
}

impl Cut {
    pub(super) fn new(board: Masks, columns: &[usize], rows: u32) -> Self {
        let (left, right) = columns.split_at(columns.len() / 2);
        let columns = [left.iter().rev().copied().collect(), right.to_vec()];
        Self { board, columns, rows, weighs_long_diagonals: false }
    }
}

/// The solutions whose left half uses exactly these rows, each counted `weight` times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JoinUnit<'a> {
    pub cut: &'a Cut,
    pub left_rows: u32,
    pub weight: u128,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Unit<'a> {
    Join(JoinUnit<'a>),
    /// The solutions that a half turn maps to themselves, and that begin with these two rows.
    HalfTurn(&'a HalfTurn, [usize; 2]),
}
