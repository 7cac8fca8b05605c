//! Whether a list of numbers goes through the columns or through the rows.

use super::square::Square;
use crate::error::{Error, unknown_name};

/// What the entries of a solution stand for. Pictures and squares look the same either way.
///
/// ```
/// use nqueens::{By, List, Puzzle, Square};
///
/// let mut puzzle = Puzzle::new(4);
/// puzzle.add_queen(Square::new(2, 1))?;
/// assert_eq!(List::new(&puzzle).solutions()?.next().unwrap(), [2, 4, 1, 3]);
/// assert_eq!(List::new(&puzzle).by(By::Row).solutions()?.next().unwrap(), [3, 1, 4, 2]);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum By {
    /// Entry i is the row of the queen in column i.
    #[default]
    Column,
    /// Entry i is the column of the queen in row i.
    Row,
}

impl By {
    /// The square that a list names by having `entry` at `position`. Both count from 1.
    #[inline]
    pub(crate) fn square(self, position: u32, entry: u32) -> Square {
        match self {
            Self::Column => Square::new(entry, position),
            Self::Row => Square::new(position, entry),
        }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::Column { Self::Row } else { Self::Column }
    }

    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("way through the board", name)
    }
}

/// The column of the queen in each row, from the row of the queen in each column, or the other way round.
pub(crate) fn inverse(solution: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; solution.len()];
    for (&entry, position) in solution.iter().zip(1..) {
        inverse[entry as usize - 1] = position;
    }
    inverse
}
