//! Solutions that are lent to the caller, many at a time.

use std::iter::FusedIterator;

/// Consecutive solutions in one buffer, from [`List::for_each_batch`](crate::List::for_each_batch).
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    pub(super) rows: &'a [u32],
    pub(super) solutions: usize,
}

impl<'a> Batch<'a> {
    /// The rows of each solution, in order. A batch has at least one.
    pub fn iter(&self) -> BatchIter<'a> {
        BatchIter { rows: self.rows, size: self.rows.len() / self.solutions, left: self.solutions }
    }

    /// The rows of all the solutions, one after another.
    pub fn as_flattened(&self) -> &'a [u32] {
        self.rows
    }
}

impl<'a> IntoIterator for Batch<'a> {
    type Item = &'a [u32];
    type IntoIter = BatchIter<'a>;

    fn into_iter(self) -> BatchIter<'a> {
        self.iter()
    }
}

impl<'a> IntoIterator for &Batch<'a> {
    type Item = &'a [u32];
    type IntoIter = BatchIter<'a>;

    fn into_iter(self) -> BatchIter<'a> {
        self.iter()
    }
}

/// The rows of each solution in a [`Batch`].
// Chunks of a slice would not do, because the one solution of n = 0 has no rows.
#[derive(Clone, Debug)]
pub struct BatchIter<'a> {
    rows: &'a [u32],
    size: usize,
    left: usize,
}

impl<'a> Iterator for BatchIter<'a> {
    type Item = &'a [u32];

    #[inline]
    fn next(&mut self) -> Option<&'a [u32]> {
        self.left = self.left.checked_sub(1)?;
        self.rows.split_off(..self.size)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for BatchIter<'_> {}

impl FusedIterator for BatchIter<'_> {}
