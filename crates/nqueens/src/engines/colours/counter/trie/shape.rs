//! A trie of the build side, sorted by the squares of its last queens.
//!
//! All placements below a branch have a queen on that branch's square. So they share both of her diagonals, and their
//! paths need not name her. The rows are reordered first, so that those that attack the most come last.
//!
//! ```text
//!   root ─┬─ last row, column 0 ─┬─ the row before, column 1 ── leaf     probed by what neither queen attacks
//!         │                      └─ the row before, column 2 ── leaf
//!         └─ last row, column 1 ─── leaf                                 probed by what one queen does not attack
//! ```

use std::ops::Range;

use crate::engines::colours::counter::kernels::choice::Kernel;
use crate::engines::colours::lattices::LatticeRow;
use crate::engines::colours::lists::SET_SHIFT;

pub(crate) enum TrieNode {
    /// A branch for each column that the last queen takes.
    Fork(Vec<(usize, TrieNode)>),
    Leaf(Leaf),
}

/// Placements whose paths fit one word.
pub(crate) struct Leaf {
    pub paths: Range<usize>,
    /// For the sparse kernel, the `REST` word of each placement. For the dense kernel, a [`SetRun`] for each set.
    pub rests: Range<usize>,
}

/// Consecutive paths with one set of columns.
///
/// ```text
///   │ number of the set │ how many paths │    Sixteen bits each.
/// ```
#[derive(Clone, Copy)]
pub(crate) struct SetRun(pub u32);

impl SetRun {
    /// A leaf's paths have at most eight queens. So a run has at most 8! = 40,320 paths, which fits 16 bits.
    pub fn new(set: usize, len: usize) -> Self {
        debug_assert!(len < 1 << SET_SHIFT);
        Self((set << SET_SHIFT | len) as u32)
    }

    #[inline(always)]
    pub fn set(self) -> usize {
        (self.0 >> SET_SHIFT) as usize
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.0 % (1 << SET_SHIFT)) as usize
    }
}

pub(crate) struct Trie {
    pub root: TrieNode,
    /// The rows of the board, in the order of the paths.
    pub rows: Vec<LatticeRow>,
    /// The `PATH` and the `REST` word of each placement. The number of its set is its row of the matrix. For the dense
    /// kernel, the first rests of each leaf are overwritten with its [`SetRun`]s.
    pub paths: Vec<u32>,
    pub rests: Vec<u32>,
    pub kernel: Kernel,
}

impl Default for Trie {
    fn default() -> Self {
        let root = TrieNode::Fork(Vec::new());
        Self { root, rows: Vec::new(), paths: Vec::new(), rests: Vec::new(), kernel: Kernel::Sparse }
    }
}
