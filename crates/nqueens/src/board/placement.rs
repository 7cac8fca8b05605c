//! Queens as somebody gave them.

use super::by::By;
use super::solution::Solution;
use super::square::Square;

/// Queens on a board that may or may not be a solution: they can attack each other, share a column, leave
/// one empty, or stand off the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    size: u32,
    queens: Vec<Square>,
}

impl Placement {
    pub(crate) fn new(size: u32, mut queens: Vec<Square>) -> Self {
        queens.sort_unstable();
        Self { size, queens }
    }

    /// One queen for each column, on these rows, which count from 1.
    pub fn from_rows(rows: &[u32]) -> Self {
        Self::from_list(rows, By::Column)
    }

    /// One queen for each entry. The entries count from 1.
    #[inline]
    pub fn from_list(entries: &[u32], by: By) -> Self {
        let size = u32::try_from(entries.len()).unwrap_or(u32::MAX);
        let square = |(&entry, before): (&u32, u32)| by.square(before + 1, entry);
        let queens = entries.iter().zip(0..size).map(square).collect();
        match by {
            // They are in order as they are.
            By::Column => Self { size, queens },
            By::Row => Self::new(size, queens),
        }
    }

    /// Its mirror image in the diagonal through row 1, column 1.
    pub(crate) fn transposed(&self) -> Self {
        Self::new(self.size, self.queens.iter().map(|queen| queen.transposed()).collect())
    }

    /// The number of columns.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The queens, in order.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }
}

impl From<&Solution> for Placement {
    fn from(solution: &Solution) -> Self {
        Self::from_rows(solution.rows())
    }
}
