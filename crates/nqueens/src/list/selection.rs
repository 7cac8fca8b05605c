//! Which solutions a listing holds.

use crate::board::Puzzle;

#[derive(Clone, Debug)]
pub(super) struct Selection {
    pub puzzle: Puzzle,
    pub skip: u128,
    pub limit: Option<u64>,
    pub unique: bool,
    /// Whether somebody may be waiting for its first solutions. That changes only the time at which they come.
    pub is_read_as_it_comes: bool,
}
