//! Queens as somebody gave them.

use super::solution::Solution;
use super::square::Square;

/// Queens on a board that may or may not be a solution: they can attack each other, share a column, leave
/// one empty, or name a row that is not there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    size: u32,
    queens: Vec<Square>,
}

impl Placement {
    pub(crate) fn new(size: u32, mut queens: Vec<Square>) -> Self {
        debug_assert!(queens.iter().all(|queen| (1..=size).contains(&queen.column)));
        queens.sort_unstable();
        Self { size, queens }
    }

    /// One queen for each column, on these rows, which count from 1.
    pub fn from_rows(rows: &[u32]) -> Self {
        let queens: Vec<_> =
            rows.iter().zip(1..=u32::MAX).map(|(&row, column)| Square::new(row, column)).collect();
        Self { size: queens.len() as u32, queens }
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
