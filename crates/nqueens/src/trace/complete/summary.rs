//! The size of a search, without its steps.

use crate::error::{Error, Result};
use crate::limits::MAX_TRACED;
use crate::reference::Step;
use crate::strategies::{Event, Search};
use crate::trace::request::Trace;

/// How much work a complete search was.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Summary {
    /// How often it placed a first queen, a second one, and so on: an entry for each column of the board.
    pub by_depth: Vec<u64>,
    /// The sum of those.
    pub placements: u64,
    /// How many solutions it found.
    pub solutions: u64,
}

impl Trace {
    /// Runs the search to its end or its [first](Self::first) solution, whatever the limit, and counts its placements.
    ///
    /// ```
    /// use nqueens::{Strategy, Trace};
    ///
    /// assert_eq!(Trace::new(4).summary()?.by_depth, [4, 6, 4, 2]);
    /// assert_eq!(Trace::new(8).strategy(Strategy::Fewest).summary()?.placements, 1360);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] for a local search, [`Error::TooLarge`] or [`Error::Cancelled`].
    pub fn summary(&self) -> Result<Summary> {
        let Search::Complete(search) = self.search()? else {
            return Err(Error::Invalid(format!("{} has no depths; `Trace::runs` sums it up", self.strategy)));
        };
        let mut by_depth = [0; MAX_TRACED as usize];
        let totals = self.follow(search, u64::MAX, |event, queens| {
            if let Event::Step(Step::Place(_)) = event {
                by_depth[queens.len() - 1] += 1;
            }
            Ok(())
        })?;
        Ok(Summary {
            by_depth: by_depth[..self.puzzle.size() as usize].to_vec(),
            placements: totals.placements,
            solutions: totals.solutions,
        })
    }
}
