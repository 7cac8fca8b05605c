//! How one thread's memory is shared out, and how much its numbers may hold.

/// A cell in each of two matrices.
const CELL_BYTES: usize = 2 * 2;

/// A placement in the pool, and one in each of two trees, with its share of their padding.
const TREE_BYTES: usize = 12 + 2 * 12;

/// A placement in a list, and what the levels of a tree keep of it.
const STREAMED_BYTES: usize = 16 + 4 * 12;

/// The parts of a list swap their four buffers, so each may grow as long as the longest part.
const PART_BYTES: usize = 4 * 12;

/// A placement on the shelf of each colour.
const SHELVED_BYTES: usize = 2 * 12;

/// A longer part would only leave the caches.
const MAX_PART: usize = 2_000_000;

/// Whatever the budget, lists stay short enough for 32-bit offsets.
const MAX_BYTES: u64 = 1 << 33;

/// The limits within which a thread counts. They change its speed, and never a sum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The most cells in a matrix.
    pub cells: usize,
    /// The most placements in a tree.
    pub tree: usize,
    /// The most placements that go down a tree together.
    pub streamed: usize,
    /// The most placements in a part of a list.
    pub part: usize,
    /// The most placements on a shelf.
    pub shelved: usize,
    /// A lane's sum that reaches this may have overflowed.
    pub lane_ceiling: u8,
    /// So may a cell that reaches this.
    pub cell_ceiling: u16,
}

impl Budget {
    pub fn within(bytes: u64) -> Self {
        let eighth = (bytes.min(MAX_BYTES) / 8) as usize;
        Self {
            cells: eighth / CELL_BYTES,
            tree: eighth / TREE_BYTES * 4,
            streamed: eighth / STREAMED_BYTES,
            part: (eighth / PART_BYTES).min(MAX_PART),
            shelved: eighth / SHELVED_BYTES,
            lane_ceiling: u8::MAX,
            cell_ceiling: u16::MAX,
        }
    }
}
