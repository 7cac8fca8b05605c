//! The choice of a complete search: one that finds every solution.

use std::ops::ControlFlow;

use super::event::Event;
use super::look_ahead::{self, ColumnOrder};
use crate::board::Puzzle;
use crate::error::Result;
use crate::reference;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CompleteSearch {
    Backtracking,
    Forward,
    Fewest,
}

impl CompleteSearch {
    /// Tells `watch` each event, until it breaks.
    pub fn run(self, puzzle: &Puzzle, mut watch: impl FnMut(Event) -> ControlFlow<()>) -> Result<()> {
        let order = match self {
            Self::Backtracking => return reference::search(puzzle, |step, _| watch(Event::Step(step))),
            Self::Forward => ColumnOrder::Leftmost,
            Self::Fewest => ColumnOrder::FewestOpen,
        };
        let _ = look_ahead::search(puzzle, order, &mut watch);
        Ok(())
    }
}
