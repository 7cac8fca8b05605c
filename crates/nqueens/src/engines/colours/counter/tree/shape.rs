//! A tree of the build side, in which the placements below each node have some diagonals in common.
//!
//! A placement of the probe side that holds one of those diagonals clashes with everything below the node, so we need
//! not look it up there. Each node adds one diagonal to those of its parent, and so needs only a part of its parent's
//! probe list.
//!
//! ```text
//!   root ─┬─ holds d1 ─┬─ holds d1, d2 ── blocks     probed by the placements that hold neither d1 nor d2
//!         │            └─ blocks                     probed by the placements that do not hold d1
//!         ├─ holds d2 ─── blocks
//!         └─ blocks                                  probed by the whole list
//! ```
//!
//! A block is divided into *slots*, each of which belongs to one row of the matrix. A slot is an octet for the dense
//! kernel, and a single placement for the sparse kernel.

use std::ops::Range;

use crate::engines::colours::counter::kernels::block::{Block, OCTET, block_len};
use crate::engines::colours::counter::kernels::choice::Kernel;
use crate::simd::Backend;

/// The bits of a busy word.
pub(crate) const BUSY_DIAGONALS: usize = 32;

#[derive(Default)]
pub(crate) struct TreeNode {
    /// The diagonal that all placements below hold, as a bit of the busy word.
    pub diagonal: u32,
    pub children: Vec<TreeNode>,
    pub blocks: Range<usize>,
}

pub(crate) struct Tree<B: Backend> {
    pub root: TreeNode,
    pub blocks: Vec<Block<B>>,
    /// The matrix row of each slot of each block.
    pub rows: Vec<u16>,
    pub kernel: Kernel,
    /// Every node but the root has a multiple of so many blocks.
    pub grain: usize,
}

impl<B: Backend> Default for Tree<B> {
    fn default() -> Self {
        Self {
            root: TreeNode::default(),
            blocks: Vec::new(),
            rows: Vec::new(),
            kernel: Kernel::Sparse,
            grain: 1,
        }
    }
}

impl<B: Backend> Tree<B> {
    /// How many placements a slot has.
    pub fn slot_len(&self) -> usize {
        if self.kernel == Kernel::Dense { OCTET } else { 1 }
    }

    /// The matrix row of each slot of one block.
    pub fn rows_of(&self, block: usize) -> &[u16] {
        &self.rows[block * self.block_slots()..][..self.block_slots()]
    }

    pub fn block_slots(&self) -> usize {
        block_len::<B>() >> self.slot_len().ilog2()
    }
}
