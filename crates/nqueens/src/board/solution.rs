//! One way to place the queens.

use std::fmt;
use std::ops::Deref;

/// A solution: entry i is the row of the queen in column i + 1, and rows count from 1.
///
/// A request that goes [by row](crate::By::Row) gives the column of the queen in each row instead.
///
/// It can be used as a slice of its rows. Solutions compare lexicographically, and with plain arrays of rows.
///
/// ```
/// let solution = nqueens::solutions(4)?.next().unwrap();
/// assert_eq!((solution[0], solution.len()), (2, 4));
/// assert!(solution.iter().eq(&[2, 4, 1, 3]));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<u32>);

impl Solution {
    pub(crate) fn new(rows: Vec<u32>) -> Self {
        Self(rows)
    }

    /// The row of the queen in each column.
    pub fn rows(&self) -> &[u32] {
        &self.0
    }
}

impl Deref for Solution {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.0
    }
}

impl AsRef<[u32]> for Solution {
    fn as_ref(&self) -> &[u32] {
        &self.0
    }
}

impl From<Solution> for Vec<u32> {
    fn from(solution: Solution) -> Self {
        solution.0
    }
}

impl<const N: usize> PartialEq<[u32; N]> for Solution {
    fn eq(&self, rows: &[u32; N]) -> bool {
        self.0 == rows
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// As `[2, 4, 1, 3]`.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

/// The rows, column by column.
impl IntoIterator for Solution {
    type Item = u32;
    type IntoIter = std::vec::IntoIter<u32>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Solution {
    type Item = &'a u32;
    type IntoIter = std::slice::Iter<'a, u32>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
