//! Telling new puzzles from those that were made before.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::board::{Puzzle, Symmetry};

/// The search for new puzzles ends after so many repeats in a row for each puzzle that it has, and after no fewer than
/// the least. If all puzzles were equally likely, it would then miss one less often than once in 100 million runs.
const REPEATS_PER_PUZZLE: u64 = 20;
const LEAST_REPEATS: u64 = 1000;

/// A hash that stands for a puzzle, to save memory. If two puzzles share one, the second is only passed over.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut hasher = DefaultHasher::new();
        puzzle.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// A hash that a puzzle shares with all its rotations and reflections.
    pub fn up_to_symmetry(puzzle: &Puzzle) -> Self {
        let images =
            Symmetry::all_but_identity().map(|symmetry| Self::of(&symmetry.apply_to_puzzle(puzzle)).0);
        Self(images.fold(Self::of(puzzle).0, u64::min))
    }
}

#[derive(Default)]
pub(super) struct Repeats {
    seen: HashSet<Fingerprint>,
    in_a_row: u64,
}

impl Repeats {
    /// Takes note of the next puzzle.
    pub fn is_new(&mut self, puzzle: Fingerprint) -> bool {
        let is_new = self.seen.insert(puzzle);
        self.in_a_row = if is_new { 0 } else { self.in_a_row + 1 };
        is_new
    }

    pub fn is_time_to_give_up(&self) -> bool {
        self.in_a_row >= LEAST_REPEATS.max(REPEATS_PER_PUZZLE * self.seen.len() as u64)
    }
}
