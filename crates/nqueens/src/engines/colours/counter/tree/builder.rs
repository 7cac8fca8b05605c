//! Sorting the build side into a tree.
//!
//! ```text
//! node(placements):
//!     while enough of the placements hold some diagonal:
//!         move those that hold the best such diagonal to a new child, and call node on them
//!     turn the rest into whole blocks
//!     give what does not fill a block back to the parent
//! ```

use std::iter::repeat;
use std::ops::Range;

use super::buffer::{BuildBuffer, BuildRecord};
use super::shape::{BUSY_DIAGONALS, Tree, TreeNode};
use crate::engines::colours::counter::kernels::block::{OCTET, block_len, empty_block, fill_with_range};
use crate::engines::colours::counter::kernels::choice::Kernel;
use crate::engines::colours::lists::{BUSY, QUIET};
use crate::engines::colours::tuning::{BITS_PER_GAP, HISTOGRAM_SAMPLE, MAX_TREE_DEPTH};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::{Backend, kernel};

/// Fills up a slot. It holds every diagonal, so it matches nothing.
const GAP: BuildRecord = BuildRecord { busy: u32::MAX, quiet: u32::MAX, row: 0 };

/// The placements of a group from `start` to its end. A *group* is placements that may share a slot: for the dense
/// kernel those with one set of columns, and for the sparse kernel all of them.
#[derive(Clone, Copy)]
struct Suffix {
    group: usize,
    start: usize,
}

/// Placements are always taken from the end of a group. So those that a child leaves over lie next to those that its
/// parent still has, and giving them back costs nothing.
struct TreeBuilder<'a, B: Backend> {
    backend: B,
    tree: &'a mut Tree<B>,
    probe_squares: &'a [u32],
    placements: &'a mut [BuildRecord],
    /// Where each group ends by now.
    ends: Vec<usize>,
    /// The busy words of the next block, and its quiet ones.
    block: [Vec<u32>; 2],
    monitor: &'a Monitor,
}

/// Fills `tree` with the placements in `buffer`. For each busy diagonal, `probe_squares` is a measure of how many
/// placements of the probe side hold it.
pub(crate) fn build<B: Backend>(
    tree: &mut Tree<B>,
    backend: B,
    buffer: &mut BuildBuffer,
    kernel: Kernel,
    probe_squares: &[u32],
    monitor: &Monitor,
) -> Result<()> {
    debug_assert!(probe_squares.len() >= BUSY_DIAGONALS);
    tree.kernel = kernel;
    let slot_len = tree.slot_len();
    let one_group = [0, buffer.len() as u32];
    let bounds = if slot_len == 1 { &one_group[..] } else { &buffer.bounds };
    let all =
        Vec::from_iter((0..bounds.len() - 1).map(|group| Suffix { group, start: bounds[group] as usize }));
    let ends = bounds[1..].iter().map(|&end| end as usize).collect();
    let most_slots = buffer.len() / (slot_len - slot_len / BITS_PER_GAP) + all.len();
    let most_blocks = (most_slots * slot_len).div_ceil(block_len::<B>());
    if most_blocks > tree.blocks.capacity() {
        // Growing in place would copy, and hold both.
        tree.blocks = Vec::with_capacity(most_blocks);
    }
    tree.blocks.clear();
    tree.rows.clear();
    let (placements, block) = (&mut buffer.placements[..], Default::default());
    tree.root =
        TreeBuilder { backend, tree, probe_squares, placements, ends, block, monitor }.node(&all, 0)?;
    Ok(())
}

impl<B: Backend> TreeBuilder<'_, B> {
    /// Makes a node of the placements in `suffixes`, which all hold the diagonals `held`. It takes only whole blocks,
    /// except at the root, which takes everything.
    fn node(&mut self, suffixes: &[Suffix], held: u32) -> Result<TreeNode> {
        let mut children = Vec::new();
        while let Some(diagonal) = self.best_split(suffixes, held) {
            self.monitor.check()?;
            let holders = self.move_holders_last(suffixes, diagonal);
            let child = self.node(&holders, held | diagonal)?;
            if child.blocks.is_empty() && child.children.is_empty() {
                // The histogram came from a sample, and promised more holders than there are.
                break;
            }
            children.push(TreeNode { diagonal, ..child });
        }
        let first = self.tree.blocks.len();
        if held == 0 {
            self.take(suffixes, self.tree.slot_len() - 1, usize::MAX);
        } else {
            let slots = self.slots(suffixes);
            self.take(suffixes, self.most_gaps(), slots - slots % self.least_slots());
        }
        Ok(TreeNode { diagonal: 0, children, blocks: first..self.tree.blocks.len() })
    }

    fn range(&self, suffix: Suffix) -> Range<usize> {
        suffix.start..self.ends[suffix.group]
    }

    /// How many slots the smallest node has.
    fn least_slots(&self) -> usize {
        self.tree.grain * self.tree.block_slots()
    }

    /// How many placements a slot may lack, below the root.
    fn most_gaps(&self) -> usize {
        self.tree.slot_len() / BITS_PER_GAP
    }

    fn slots(&self, suffixes: &[Suffix]) -> usize {
        suffixes
            .iter()
            .map(|&suffix| (self.range(suffix).len() + self.most_gaps()) >> self.tree.slot_len().ilog2())
            .sum()
    }

    /// The diagonal that saves the most look-ups, among those that have enough holders to fill a node.
    fn best_split(&self, suffixes: &[Suffix], held: u32) -> Option<u32> {
        let least_slots = self.least_slots();
        if held.count_ones() as usize == MAX_TREE_DEPTH || self.slots(suffixes) <= least_slots {
            return None;
        }
        let slots = self.histogram(suffixes);
        (0..BUSY_DIAGONALS)
            .filter(|&bit| {
                held >> bit & 1 == 0 && slots[bit] as usize >= least_slots && self.probe_squares[bit] > 0
            })
            .max_by_key(|&bit| u64::from(slots[bit]) * u64::from(self.probe_squares[bit]))
            .map(|bit| 1 << bit)
    }

    /// For each busy diagonal, about how many slots the placements that hold it would fill.
    fn histogram(&self, suffixes: &[Suffix]) -> [u32; BUSY_DIAGONALS] {
        let (slack, slot_bits) = (self.most_gaps() as u32, self.tree.slot_len().ilog2());
        kernel!(self.backend, || {
            let mut slots = [0; BUSY_DIAGONALS];
            for &suffix in suffixes {
                let placements = &self.placements[self.range(suffix)];
                let step = (placements.len() / HISTOGRAM_SAMPLE).max(1);
                let mut holders = [0u32; BUSY_DIAGONALS];
                for placement in placements.iter().step_by(step) {
                    for (bit, holders) in holders.iter_mut().enumerate() {
                        *holders += placement.busy >> bit & 1;
                    }
                }
                for (slots, holders) in slots.iter_mut().zip(holders) {
                    *slots += (holders * step as u32 + slack) >> slot_bits;
                }
            }
            slots
        })
    }

    /// Moves the placements that hold `diagonal` to the end of each group. Returns where they are, in the groups that
    /// have enough of them for a slot.
    fn move_holders_last(&mut self, suffixes: &[Suffix], diagonal: u32) -> Vec<Suffix> {
        let mut holders = Vec::with_capacity(suffixes.len());
        for &suffix in suffixes {
            let range = self.range(suffix);
            let placements = &mut self.placements[range];
            let mut others = 0;
            for at in 0..placements.len() {
                // We swap in either case, which avoids a branch that the processor cannot predict.
                let is_other = placements[at].busy & diagonal == 0;
                placements.swap(at, others);
                others += usize::from(is_other);
            }
            let suffix = Suffix { start: suffix.start + others, ..suffix };
            if self.slots(&[suffix]) > 0 {
                holders.push(suffix);
            }
        }
        holders
    }

    /// Turns up to `slots` slots into blocks. A slot may lack up to `slack` placements.
    fn take(&mut self, suffixes: &[Suffix], slack: usize, mut slots: usize) {
        let slot_len = self.tree.slot_len();
        for &suffix in suffixes {
            while slots > 0 && self.range(suffix).len() + slack >= slot_len {
                let Range { start, end } = self.range(suffix);
                let start = start.max(end.saturating_sub(slot_len));
                self.tree.rows.push(self.placements[start].row);
                for placement in self.placements[start..end].iter().chain(repeat(&GAP)).take(slot_len) {
                    self.block[BUSY].push(placement.busy);
                    self.block[QUIET].push(placement.quiet);
                }
                self.ends[suffix.group] = start;
                slots -= 1;
                if self.block[BUSY].len() == block_len::<B>() {
                    self.finish_block();
                }
            }
        }
        if !self.block[BUSY].is_empty() {
            self.finish_block();
        }
    }

    fn finish_block(&mut self) {
        let len = self.block[BUSY].len();
        self.block.iter_mut().for_each(|words| words.extend([0; OCTET]));
        let mut block = empty_block(self.backend);
        fill_with_range(self.backend, &mut block, [&self.block[BUSY], &self.block[QUIET]], 0..len);
        self.tree.blocks.push(block);
        self.tree.rows.resize(self.tree.blocks.len() * self.tree.block_slots(), GAP.row);
        self.block.iter_mut().for_each(Vec::clear);
    }
}
