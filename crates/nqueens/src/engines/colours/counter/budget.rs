//! How one thread's memory is shared out, and how much its numbers may hold.

use super::trie::shape::MAX_FORKS;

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

/// A placement in each of two tries.
const TRIE_BYTES: usize = 2 * 8;

/// What the levels of a trie keep of a streamed placement, and its share of a leaf's lanes.
const DESCENT_BYTES: usize = MAX_FORKS * 8 + 4;

/// The band and the tile, on the largest board.
const BAND_AND_TILE_BYTES: usize = 10 << 20;

/// From about this many placements, a trie is quicker than a tree.
const LONGEST_TREE: usize = 400_000;

/// Longer leaves leave the first cache, and shorter ones do not repay their tables.
const LEAF: usize = 5000;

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
    /// The most placements in a trie.
    pub trie: usize,
    /// A trie forks where it has more placements than this.
    pub leaf: usize,
    /// The most placements that go down a tree or a trie together.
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
            trie: 0,
            leaf: LEAF,
            streamed: eighth / STREAMED_BYTES,
            part: (eighth / PART_BYTES).min(MAX_PART),
            shelved: eighth / SHELVED_BYTES,
            lane_ceiling: u8::MAX,
            cell_ceiling: u16::MAX,
        }
    }

    /// Gives the memory of long trees and of the shelves to tries, if those then hold more.
    pub fn with_tries(self) -> Self {
        let tree = self.tree.min(LONGEST_TREE);
        let freed = (self.tree - tree) * TREE_BYTES + self.shelved * SHELVED_BYTES;
        let trie = freed.saturating_sub(self.streamed * DESCENT_BYTES + BAND_AND_TILE_BYTES) / TRIE_BYTES;
        if trie > self.tree { Self { tree, trie, shelved: 0, ..self } } else { self }
    }
}
