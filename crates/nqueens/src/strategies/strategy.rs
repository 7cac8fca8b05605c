//! The choice of a search.

use super::complete::CompleteSearch;
use super::local::LocalSearch;
use crate::error::{Error, unknown_name};

/// A search that a [`Trace`](crate::Trace) can follow.
///
/// The first three are *complete*: they find every solution. Each tries the rows of a column from the top, and places a
/// fixed queen like any other when it comes to her column.
///
/// The others are *local*: they start with a queen in each column, and move one at a time within her column, to bring
/// down the number of [attacking pairs](crate::Placement::attacking_pairs). They end at one solution, or get stuck. A
/// fixed queen never moves, and no queen stands on a blocked square or a banned diagonal.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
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
    /// It makes the best of all moves, and is stuck when that gains nothing. See also
    /// [`Trace::sideways`](crate::Trace::sideways).
    HillClimbing,
    /// It takes a random attacked queen to her best row, which may be the one that she is on.
    MinConflicts,
    /// It tries a random move, and takes a worse one with a chance that falls with the temperature.
    Annealing,
}

/// A strategy by its family. The two families have different steps.
#[derive(Clone, Copy)]
pub(crate) enum Search {
    Complete(CompleteSearch),
    Local(LocalSearch),
}

impl Strategy {
    /// Whether it moves queens, and does not place them one by one.
    pub fn is_local(self) -> bool {
        matches!(self.search(0), Search::Local(_))
    }

    /// Only hill climbing minds the most `sideways` moves in a row.
    pub(crate) fn search(self, sideways: u32) -> Search {
        match self {
            Self::Backtracking => Search::Complete(CompleteSearch::Backtracking),
            Self::Forward => Search::Complete(CompleteSearch::Forward),
            Self::Fewest => Search::Complete(CompleteSearch::Fewest),
            Self::HillClimbing => Search::Local(LocalSearch::HillClimbing { sideways }),
            Self::MinConflicts => Search::Local(LocalSearch::MinConflicts),
            Self::Annealing => Search::Local(LocalSearch::Annealing),
        }
    }

    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("strategy", name)
    }
}
