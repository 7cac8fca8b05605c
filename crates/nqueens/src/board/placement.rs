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
    pub fn from_list(entries: &[u32], by: By) -> Self {
        let queens: Vec<_> =
            entries.iter().zip(1..=u32::MAX).map(|(&entry, position)| by.square(position, entry)).collect();
        Self::new(queens.len() as u32, queens)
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
