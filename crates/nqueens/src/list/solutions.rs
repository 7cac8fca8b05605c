//! The two shapes in which a caller receives solutions.

use std::fmt;
use std::iter::FusedIterator;

use super::encode::RowEncoder;
use super::stream::Stream;
use crate::board::Solution;

/// Consecutive solutions in one buffer, from [`List::for_each_batch`](super::List::for_each_batch).
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    pub(super) rows: &'a [u32],
    pub(super) solutions: usize,
}

impl<'a> Batch<'a> {
    /// The rows of each solution, in order. A batch has at least one.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &'a [u32]> + use<'a> {
        let rows = self.rows;
        let size = self.rows.len() / self.solutions;
        (0..self.solutions).map(move |index| &rows[index * size..][..size])
    }

    /// The rows of all the solutions, one after another.
    pub fn as_flattened(&self) -> &'a [u32] {
        self.rows
    }
}

/// An iterator over solutions in lexicographic order. Dropping it stops its threads.
///
/// It ends early if its [`Monitor`](crate::Monitor) is cancelled.
#[must_use = "iterators are lazy"]
pub struct Solutions {
    stream: Stream<RowEncoder>,
    ready: std::vec::IntoIter<Solution>,
}

impl Solutions {
    pub(super) fn new(stream: Stream<RowEncoder>) -> Self {
        Self { stream, ready: Vec::new().into_iter() }
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        if self.ready.len() == 0 {
            let (rows, solutions) = self.stream.next().ok()??;
            let batch = Batch { rows, solutions }.iter().map(|rows| Solution::new(rows.to_vec()));
            self.ready = batch.collect::<Vec<_>>().into_iter();
        }
        self.ready.next()
    }

    /// The lower bound is how many solutions are ready, and will come without any search.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), None)
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
