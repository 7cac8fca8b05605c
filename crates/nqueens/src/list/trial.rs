//! Trying to finish a node of the walk with the tightest-line search.
//!
//! A *trial* looks for all solutions below a node, and gives up if it finds too many. It spares the walk the subtrees
//! that have no solution, which on a large or tight board are nearly all.

use super::walk::Walk;
use crate::engines::tightest::{Exploration, LineMasks, Outcome};
use crate::error::Result;
use crate::machine::Resources;

pub(super) struct Trials {
    lines: LineMasks,
    /// The solutions that the last trial found before it gave up. Below a node that has enough of these, another trial
    /// would only give up again.
    known: Vec<Vec<u16>>,
}

impl Trials {
    pub fn new(walk: &Walk, resources: &Resources) -> Result<Self> {
        Ok(Self { lines: LineMasks::of_narrow(&walk.remainder, resources)?, known: Vec::new() })
    }

    /// All solutions below the current node, or `None` if there are more than `most`.
    pub fn run(&mut self, walk: &Walk, most: usize, resources: &Resources) -> Result<Option<Vec<Vec<u16>>>> {
        if self.known.iter().filter(|known| known.starts_with(walk.picks())).count() > most {
            return Ok(None);
        }
        let board = self.lines.board(|row, column| walk.is_open(row, column));
        Ok(match Exploration::new(&self.lines, board, resources).at_most(most)? {
            Outcome::All(solutions) => Some(solutions),
            Outcome::TooMany(solutions) => {
                self.known = solutions;
                None
            }
        })
    }
}
