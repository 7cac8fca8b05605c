//! Which solutions a listing holds.

use crate::board::Puzzle;

#[derive(Clone, Debug)]
pub(super) struct Selection {
    pub puzzle: Puzzle,
    pub skip: u128,
    pub limit: Option<u64>,
    pub unique: bool,
}

impl Selection {
    /// Whether it is every solution of an empty board.
    pub fn is_whole_board(&self) -> bool {
        self.puzzle.is_unconstrained() && !self.unique && self.skip == 0 && self.limit.is_none()
    }
}
