//! How one thread's memory is shared out, and how large its sums may grow.

use crate::engines::colours::tuning::{
    LEAST_SPARSE_QUEENS, LONGEST_TREE, MAX_FORKS, MAX_PART, TRIE_LEAF_LEN,
};

/// A cell in each of two matrices.
const CELL_BYTES: usize = 2 * 2;

/// A placement in the buffer, and one in each of the two trees, with its share of their padding.
const TREE_BYTES: usize = 12 + 2 * 12;

/// A placement in a probe list, and its copies at the levels of a tree.
const PROBE_BYTES: usize = 16 + 4 * 12;

/// The parts of a list swap their four buffers, so each may grow as long as the longest part.
const PART_BYTES: usize = 4 * 12;

/// A placement in the cache of each colour.
const CACHED_BYTES: usize = 2 * 12;

/// The same, with all four of its words.
const WHOLE_CACHED_BYTES: usize = 2 * 16;

/// A placement in each of two tries.
const TRIE_BYTES: usize = 2 * 8;

/// The copies of a probing placement at the levels of a trie, and its share of the octets at a leaf.
const TRIE_PROBE_BYTES: usize = MAX_FORKS * 8 + 4;

/// The band and the tile, on the largest board.
const BAND_AND_TILE_BYTES: usize = 10 << 20;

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
    pub probes: usize,
    /// The most placements in a part of a list.
    pub part: usize,
    /// The most placements in a cache of probe lists.
    pub cached: usize,
    /// Whether that cache keeps every word of a placement. The finder needs the whole key, and the kernels do not.
    pub caches_all_words: bool,
    /// In a tree, a colour with fewer queens takes the dense kernel.
    pub least_sparse_queens: usize,
    /// An octet's sum that reaches this value may have overflowed.
    pub octet_ceiling: u8,
    /// A cell that reaches this value may have overflowed.
    pub cell_ceiling: u16,
}

impl Budget {
    pub fn within(bytes: u64) -> Self {
        let eighth = (bytes.min(MAX_BYTES) / 8) as usize;
        Self {
            cells: eighth / CELL_BYTES,
            tree: eighth / TREE_BYTES * 4,
            trie: 0,
            leaf: TRIE_LEAF_LEN,
            probes: eighth / PROBE_BYTES,
            part: (eighth / PART_BYTES).min(MAX_PART),
            cached: eighth / CACHED_BYTES,
            caches_all_words: false,
            least_sparse_queens: LEAST_SPARSE_QUEENS,
            octet_ceiling: u8::MAX,
            cell_ceiling: u16::MAX,
        }
    }

    /// For the narrow boards of a listing, on which the cache of probe lists matters most. Their lists are short, and
    /// only one colour has many placements, so the limits are never all reached together. So the cache may take all the
    /// memory, and the rest gets the limits for a third of it.
    pub fn for_listing(bytes: u64) -> Self {
        let usual = Self::within(bytes / 3);
        let cached = bytes.min(MAX_BYTES) as usize / WHOLE_CACHED_BYTES;
        Self { cells: 2 * usual.cells, cached, caches_all_words: true, ..usual }
    }

    /// Moves the memory of long trees and of the caches to tries, if a trie then holds more placements than a tree did.
    pub fn with_tries(self) -> Self {
        let tree = self.tree.min(LONGEST_TREE);
        let freed = (self.tree - tree) * TREE_BYTES + self.cached * CACHED_BYTES;
        let trie = freed.saturating_sub(self.probes * TRIE_PROBE_BYTES + BAND_AND_TILE_BYTES) / TRIE_BYTES;
        if trie > self.tree { Self { tree, trie, cached: 0, ..self } } else { self }
    }
}
