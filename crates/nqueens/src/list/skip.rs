//! Finding where a listing is after some number of solutions, by counting subtrees instead of listing them.

use super::walk::head_len;
use crate::board::{Masks, Puzzle, Square, guess_solutions, members};
use crate::count::total;
use crate::error::Result;
use crate::machine::Resources;

/// Fewer solutions are listed and dropped sooner than they are counted.
pub(super) const WORTH_COUNTING: u128 = 200_000;

/// The middle of an empty board's listing is at about 1, in units of [`guess_solutions`].
const NEAR_THE_MIDDLE: f64 = 0.8;

/// A place in a listing.
#[derive(Debug)]
pub(super) struct Position {
    /// The rows, from 1, of the columns before the tail.
    pub head: Vec<u32>,
    /// How many solutions with that head come before it, and how many there are.
    pub before: u128,
    of: u128,
}

/// Where solution number `index` is, counted from 0. `None` if there are not that many.
pub(super) fn locate(
    puzzle: &Puzzle,
    board: &Masks,
    index: u128,
    resources: &Resources,
) -> Result<Option<Position>> {
    let mut finder = Finder { puzzle, resources, head: Vec::new(), to_skip: index };
    // Counting the total pays near the middle, past which the other end is the shorter way.
    if !puzzle.is_unconstrained() || (index as f64) < NEAR_THE_MIDDLE * guess_solutions(puzzle.size()) {
        return finder.find(board, false);
    }
    let total = total(puzzle, false, resources)?;
    let Some(from_end) = total.checked_sub(index.saturating_add(1)) else { return Ok(None) };
    finder.to_skip = index.min(from_end);
    let position = finder.find(board, false)?;
    Ok(position.map(|position| if from_end < index { position.mirrored(puzzle.size()) } else { position }))
}

struct Finder<'a> {
    puzzle: &'a Puzzle,
    resources: &'a Resources,
    head: Vec<u32>,
    to_skip: u128,
}

impl Finder<'_> {
    /// Searches below the current head, and passes over all of its solutions if the wanted one is not there.
    ///
    /// Unless that is known to be `inside`, the first subtree is entered rather than counted. So nothing much
    /// larger than what is skipped gets counted, however large the board.
    fn find(&mut self, board: &Masks, inside: bool) -> Result<Option<Position>> {
        let column = self.head.len();
        let next_is_a_job = column + 1 == head_len(board.size);
        for (index, row) in members(board.open[column]).enumerate() {
            let child = board.with_queen(row, column);
            self.head.push(row as u32 + 1);
            let position = if index == 0 && !inside && !next_is_a_job {
                self.find(&child, false)?
            } else {
                let solutions = self.count()?;
                if let Some(rest) = self.to_skip.checked_sub(solutions) {
                    self.to_skip = rest;
                    None
                } else if next_is_a_job {
                    Some(Position { head: self.head.clone(), before: self.to_skip, of: solutions })
                } else {
                    self.find(&child, true)?
                }
            };
            self.head.pop();
            if position.is_some() {
                return Ok(position);
            }
        }
        Ok(None)
    }

    fn count(&self) -> Result<u128> {
        let mut puzzle = self.puzzle.clone();
        for (&row, column) in self.head.iter().zip(1..) {
            puzzle.add_queen(Square::new(row, column))?;
        }
        total(&puzzle, false, self.resources)
    }
}

impl Position {
    fn mirrored(self, size: u32) -> Self {
        debug_assert!(self.before < self.of);
        let head = self.head.iter().map(|row| size + 1 - row).collect();
        Self { head, before: self.of - 1 - self.before, of: self.of }
    }
}
