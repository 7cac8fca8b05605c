//! Where in the store the first solution of a class goes.
//!
//! The store is partitioned by the queens on the four edges of the board. The number of a partition has four digits,
//! and a class then needs only its inner columns, which fit a tail:
//!
//! ```text
//!   │ row in the first column │ row in the last column │ top queen's distance from a corner │ bottom queen's │
//! ```

use crate::engines::listing::boards::{Boards, MAX_SIZE, Words, numbers};
use crate::simd::Backend;

/// How many different distances a line can have from the nearer edge.
const DISTANCES: usize = MAX_SIZE / 2;

pub(super) const PARTITIONS: usize = DISTANCES * MAX_SIZE * DISTANCES * DISTANCES;

/// The partition of each of some boards, which are upright.
#[inline(always)]
pub(super) fn partitions<B: Backend>(backend: B, boards: &Boards<B>) -> Words {
    let [first, last, top, bottom] = boards.edges();
    numbers(backend, &[(first, DISTANCES), (last, MAX_SIZE), (top, DISTANCES), (bottom, DISTANCES)])
}

/// What the classes of a partition have in common.
#[derive(Clone, Copy)]
pub(super) struct EdgeQueens {
    /// The rows of the first and the last column.
    pub ends: [usize; 2],
    /// How far the queens on the top and the bottom row are from a corner.
    pub top: usize,
    pub bottom: usize,
}

impl EdgeQueens {
    pub fn of(partition: usize) -> Self {
        let (ends, distances) = (partition / DISTANCES.pow(2), partition % DISTANCES.pow(2));
        Self {
            ends: [ends / MAX_SIZE, ends % MAX_SIZE],
            top: distances / DISTANCES,
            bottom: distances % DISTANCES,
        }
    }
}
