//! The choice of a search.

use std::ops::ControlFlow;

use super::event::Event;
use super::look_ahead::{self, ColumnOrder};
use crate::board::Puzzle;
use crate::error::{Error, Result, unknown_name};
use crate::limits::MAX_TRACED;
use crate::reference;

/// A search that a [`Trace`](crate::Trace) can follow. Each tries the rows of a column from the top, and places a fixed
/// queen like any other when it comes to her column.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Strategy {
    /// The [`reference`](mod@crate::reference) search: it fills the columns from the left, and backs up when it is
    /// stuck.
    #[default]
    Backtracking,
    /// It tries only the open squares: those that the puzzle allows and no queen attacks. It backs up as soon as some
    /// later column has none, and the queen that closed it counts as placed.
    Forward,
    /// As [`Self::Forward`], but it fills next the column with the fewest open squares, the leftmost of equals. So the
    /// solutions need not come in order.
    Fewest,
}

impl Strategy {
    /// Tells `watch` each event, until it breaks.
    pub(crate) fn search(
        self,
        puzzle: &Puzzle,
        mut watch: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<()> {
        puzzle.check_given_size()?;
        if puzzle.size() > MAX_TRACED {
            return Err(Error::TooLarge(format!(
                "`trace` goes up to n = {MAX_TRACED}; `solve` takes larger boards"
            )));
        }
        let order = match self {
            Self::Backtracking => return reference::search(puzzle, |step, _| watch(Event::Step(step))),
            Self::Forward => ColumnOrder::Leftmost,
            Self::Fewest => ColumnOrder::FewestOpen,
        };
        let _ = look_ahead::search(puzzle, order, &mut watch);
        Ok(())
    }

    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("strategy", name)
    }
}
