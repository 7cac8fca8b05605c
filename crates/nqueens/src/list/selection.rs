//! Which solutions a listing holds.

use crate::board::Puzzle;

#[derive(Clone, Debug)]
pub(super) struct Selection {
    pub puzzle: Puzzle,
    pub skip: u128,
    pub limit: Option<u64>,
    pub unique: bool,
}
