//! A colour's build side on the card.
//!
//! The host sorts it into a tree, as it does for its own dense kernel. Each node that has placements becomes a *leaf*,
//! whose placements all hold the same diagonals. The card reads 16 bytes at a time, so a leaf consists of *strips* of
//! sixteen octets. They are stored plane by plane:
//!
//! ```text
//!                     strip 0   strip 1   …
//!   planes 0 to 63    a bit for each placement: whether it leaves that diagonal free
//!   planes 64 to 67   a word for each octet: its row of the matrix
//!   plane 68          the number of the strip's leaf
//! ```

use std::ops::Range;

use super::queue::{Binding, GpuQueue};
use super::shaders::{LEAF_PLANE, MAX_LEAVES, PLANES, ROW_PLANES, VECTOR};
use super::tuning::{LEAST_LEAF_STRIPS, LEAVES, MAX_BLOCK_STRIPS};
use crate::engines::colours::counter::{
    BuildBuffer, BuildLister, IndexContents, Kernel, OCTET, Tree, TreeNode, block_octets, build,
};
use crate::error::Result;
use crate::simd::{Backend, Vector};

/// The most placements in a strip.
pub(super) const STRIP_LEN: usize = VECTOR * OCTET;

/// Octets have gaps, so a strip usually holds at least this many placements.
const USUAL_STRIP_LEN: usize = STRIP_LEN - VECTOR;

pub(super) struct GpuLeaf {
    /// The busy diagonals that all its placements hold.
    pub held: u32,
    pub strips: Range<usize>,
}

pub(super) struct GpuBuildSide {
    /// Its first vector in the buffer of both build sides, and how many strips it has room for.
    pub at: usize,
    room: usize,
    /// They are in the order of their strips.
    pub leaves: Vec<GpuLeaf>,
    /// `None` if the last list did not fit.
    contents: Option<IndexContents>,
}

impl GpuBuildSide {
    pub fn new(colour: usize, room: usize) -> Self {
        Self { at: colour * PLANES * room, room, leaves: Vec::new(), contents: None }
    }

    pub fn is_built(&self) -> bool {
        self.contents.is_some()
    }

    pub fn strips(&self) -> usize {
        self.leaves.last().map_or(0, |leaf| leaf.strips.end)
    }

    /// The indexes of the leaves that have any of these strips.
    pub fn leaves_with(&self, strips: &Range<usize>) -> Range<usize> {
        let first = self.leaves.partition_point(|leaf| leaf.strips.end <= strips.start);
        first..self.leaves.partition_point(|leaf| leaf.strips.start < strips.end)
    }

    /// Lists the placements and sends them to the card, unless they are there already or are too many.
    pub fn build_index<B: Backend>(
        &mut self,
        mut build_lister: BuildLister<'_, B>,
        probe_squares: &[u32],
        (buffer, tree): &mut (BuildBuffer, Tree<B>),
        queue: &GpuQueue<'_>,
    ) -> Result<()> {
        let contents = Some(build_lister.contents());
        if self.contents == contents {
            return Ok(());
        }
        self.contents = None;
        if !build_lister.fill_buffer(buffer, self.room * USUAL_STRIP_LEN)? {
            return Ok(());
        }
        let leaf_strips =
            (buffer.len() / STRIP_LEN / LEAVES).next_multiple_of(MAX_BLOCK_STRIPS).max(LEAST_LEAF_STRIPS);
        tree.grain = leaf_strips / strips_in_block::<B>();
        build(tree, build_lister.backend, buffer, Kernel::Dense, probe_squares, build_lister.monitor)?;
        self.leaves.clear();
        self.add_leaves::<B>(&tree.root, 0);
        debug_assert!(self.leaves.len() <= MAX_LEAVES);
        if self.strips() <= self.room {
            queue.write(
                Binding::BuildSides,
                self.at * VECTOR / size_of::<u32>(),
                self.planes(tree).as_flattened(),
            );
            self.contents = contents;
        }
        Ok(())
    }

    fn add_leaves<B: Backend>(&mut self, node: &TreeNode, held: u32) {
        for child in &node.children {
            self.add_leaves::<B>(child, held | child.diagonal);
        }
        if !node.blocks.is_empty() {
            let [start, end] =
                [node.blocks.start, node.blocks.end].map(|block| block * strips_in_block::<B>());
            // Only the root needs filling up, and it comes last.
            self.leaves.push(GpuLeaf { held, strips: start..end.next_multiple_of(MAX_BLOCK_STRIPS) });
        }
    }

    fn planes<B: Backend>(&self, tree: &Tree<B>) -> Vec<[u32; 4]> {
        let mut planes = Vec::with_capacity(PLANES * self.strips());
        let end_plane =
            |planes: &mut Vec<_>, plane: usize| planes.resize((plane + 1) * self.strips(), [0; 4]);
        for diagonal in 0..ROW_PLANES {
            for vector in tree.blocks.iter().flat_map(|block| &block[diagonal]) {
                planes.extend_from_slice(vector.strips());
            }
            end_plane(&mut planes, diagonal);
        }
        for (byte, plane) in (ROW_PLANES..LEAF_PLANE).enumerate() {
            let strips = tree.rows.as_chunks::<VECTOR>().0.iter();
            planes.extend(strips.map(|rows| [0, 1, 2, 3].map(|word| u32::from(rows[4 * word + byte]))));
            end_plane(&mut planes, plane);
        }
        for (leaf, number) in self.leaves.iter().zip(0..) {
            planes.extend(leaf.strips.clone().map(|_| [number; 4]));
        }
        planes
    }
}

/// How many strips one of the host's blocks makes.
const fn strips_in_block<B: Backend>() -> usize {
    block_octets::<B>() / VECTOR
}
