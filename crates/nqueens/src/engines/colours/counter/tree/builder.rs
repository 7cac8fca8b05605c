//! Sorting a pool into a tree. A node gives the holders of the best diagonal to a child, again and again, and makes
//! blocks of what is left. What fills no block goes back to its parent.

use std::iter::repeat;
use std::ops::Range;

use super::pool::{Placement, Pool};
use super::shape::{BUSY_DIAGONALS, MAX_DEPTH, Node, Tree};
use crate::engines::colours::counter::kernels::block::{LANE, block_len, empty_block, fill_with_run};
use crate::engines::colours::counter::kernels::choice::Kernel;
use crate::engines::colours::lists::{BUSY, QUIET};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::{Backend, kernel};

/// A census looks at all placements of a group up to twice this many, and at a sample of more.
const SAMPLE: usize = 1024;

/// Below the root, a lane may lack one placement in so many. Padding there costs less than a place higher up.
const PLACEMENTS_PER_GAP: usize = 4;

/// Fills a lane up. It holds every diagonal, so it matches nothing.
const PADDING: Placement = Placement { busy: u32::MAX, quiet: u32::MAX, row: 0 };

/// The placements of a group from `start` on. A group is those that may share a lane.
#[derive(Clone, Copy)]
struct Tail {
    group: usize,
    start: usize,
}

/// Placements leave a group from its end, so what a child leaves over lies next to what its parent kept.
struct Builder<'a, B: Backend> {
    backend: B,
    tree: &'a mut Tree<B>,
    traffic: &'a [u32],
    placements: &'a mut [Placement],
    /// Where each group ends by now.
    ends: Vec<usize>,
    /// The busy words of the next block, and its quiet ones.
    block: [Vec<u32>; 2],
    monitor: &'a Monitor,
}

/// Makes `tree` that of a pool. `traffic` measures how many streamed placements hold each busy diagonal.
pub(crate) fn build<B: Backend>(
    tree: &mut Tree<B>,
    backend: B,
    pool: &mut Pool,
    kernel: Kernel,
    traffic: &[u32],
    monitor: &Monitor,
) -> Result<()> {
    debug_assert!(traffic.len() >= BUSY_DIAGONALS);
    tree.kernel = kernel;
    let lane = tree.lane();
    let one_group = [0, pool.len() as u32];
    let bounds = if lane == 1 { &one_group[..] } else { &pool.bounds };
    let all =
        Vec::from_iter((0..bounds.len() - 1).map(|group| Tail { group, start: bounds[group] as usize }));
    let ends = bounds[1..].iter().map(|&end| end as usize).collect();
    let most_lanes = pool.len() / (lane - lane / PLACEMENTS_PER_GAP) + all.len();
    let most_blocks = (most_lanes * lane).div_ceil(block_len::<B>());
    if most_blocks > tree.blocks.capacity() {
        // Growing in place would copy, and hold both.
        tree.blocks = Vec::with_capacity(most_blocks);
    }
    tree.blocks.clear();
    tree.rows.clear();
    let (placements, block) = (&mut pool.placements[..], Default::default());
    tree.root = Builder { backend, tree, traffic, placements, ends, block, monitor }.node(&all, 0)?;
    Ok(())
}

impl<B: Backend> Builder<'_, B> {
    /// Takes whole blocks from `tails`, all of which hold the diagonals `held`. The root takes everything.
    fn node(&mut self, tails: &[Tail], held: u32) -> Result<Node> {
        let mut children = Vec::new();
        while let Some(diagonal) = self.best_split(tails, held) {
            self.monitor.check()?;
            let holders = self.move_holders_last(tails, diagonal);
            let child = self.node(&holders, held | diagonal)?;
            if child.blocks.is_empty() && child.children.is_empty() {
                // A sample was too hopeful.
                break;
            }
            children.push(Node { diagonal, ..child });
        }
        let first = self.tree.blocks.len();
        if held == 0 {
            self.take(tails, self.tree.lane() - 1, usize::MAX);
        } else {
            let lanes = self.lanes(tails);
            self.take(tails, self.slack(), lanes - lanes % self.grain());
        }
        Ok(Node { diagonal: 0, children, blocks: first..self.tree.blocks.len() })
    }

    fn range(&self, tail: Tail) -> Range<usize> {
        tail.start..self.ends[tail.group]
    }

    /// The lanes of the smallest node.
    fn grain(&self) -> usize {
        self.tree.grain * self.tree.block_lanes()
    }

    /// How many placements a lane may lack, below the root.
    fn slack(&self) -> usize {
        self.tree.lane() / PLACEMENTS_PER_GAP
    }

    fn lanes(&self, tails: &[Tail]) -> usize {
        tails.iter().map(|&tail| (self.range(tail).len() + self.slack()) >> self.tree.lane().ilog2()).sum()
    }

    /// The diagonal that spares the most look-ups, among those whose holders fill a node.
    fn best_split(&self, tails: &[Tail], held: u32) -> Option<u32> {
        let grain = self.grain();
        if held.count_ones() as usize == MAX_DEPTH || self.lanes(tails) <= grain {
            return None;
        }
        let lanes = self.census(tails);
        (0..BUSY_DIAGONALS)
            .filter(|&bit| held >> bit & 1 == 0 && lanes[bit] as usize >= grain && self.traffic[bit] > 0)
            .max_by_key(|&bit| u64::from(lanes[bit]) * u64::from(self.traffic[bit]))
            .map(|bit| 1 << bit)
    }

    /// For each busy diagonal, about how many lanes its holders fill.
    fn census(&self, tails: &[Tail]) -> [u32; BUSY_DIAGONALS] {
        let (slack, lane_bits) = (self.slack() as u32, self.tree.lane().ilog2());
        kernel!(self.backend, || {
            let mut lanes = [0; BUSY_DIAGONALS];
            for &tail in tails {
                let placements = &self.placements[self.range(tail)];
                let step = (placements.len() / SAMPLE).max(1);
                let mut holders = [0u32; BUSY_DIAGONALS];
                for placement in placements.iter().step_by(step) {
                    for (bit, holders) in holders.iter_mut().enumerate() {
                        *holders += placement.busy >> bit & 1;
                    }
                }
                for (lanes, holders) in lanes.iter_mut().zip(holders) {
                    *lanes += (holders * step as u32 + slack) >> lane_bits;
                }
            }
            lanes
        })
    }

    /// Returns where the holders of `diagonal` then are, in the groups that have a lane of them.
    fn move_holders_last(&mut self, tails: &[Tail], diagonal: u32) -> Vec<Tail> {
        let mut holders = Vec::with_capacity(tails.len());
        for &tail in tails {
            let range = self.range(tail);
            let placements = &mut self.placements[range];
            let mut others = 0;
            for at in 0..placements.len() {
                // Swapping whatever it holds avoids a branch that cannot be foreseen.
                let is_other = placements[at].busy & diagonal == 0;
                placements.swap(at, others);
                others += usize::from(is_other);
            }
            let tail = Tail { start: tail.start + others, ..tail };
            if self.lanes(&[tail]) > 0 {
                holders.push(tail);
            }
        }
        holders
    }

    /// Turns up to `lanes` lanes into blocks. A lane may lack `slack` placements.
    fn take(&mut self, tails: &[Tail], slack: usize, mut lanes: usize) {
        let lane = self.tree.lane();
        for &tail in tails {
            while lanes > 0 && self.range(tail).len() + slack >= lane {
                let Range { start, end } = self.range(tail);
                let start = start.max(end.saturating_sub(lane));
                self.tree.rows.push(self.placements[start].row);
                for placement in self.placements[start..end].iter().chain(repeat(&PADDING)).take(lane) {
                    self.block[BUSY].push(placement.busy);
                    self.block[QUIET].push(placement.quiet);
                }
                self.ends[tail.group] = start;
                lanes -= 1;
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
        self.block.iter_mut().for_each(|words| words.extend([0; LANE]));
        let mut block = empty_block(self.backend);
        fill_with_run(self.backend, &mut block, [&self.block[BUSY], &self.block[QUIET]], 0..len);
        self.tree.blocks.push(block);
        self.tree.rows.resize(self.tree.blocks.len() * self.tree.block_lanes(), PADDING.row);
        self.block.iter_mut().for_each(Vec::clear);
    }
}
