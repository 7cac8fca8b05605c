//! Passing stretches through the sieve and past the blocks of a kept list, in submissions that stay short.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::budget::Budget;
use super::kept::{KeptList, MAX_BLOCK_STRIPS, STRIP_LEN};
use super::kernels::{Kernel, MAX_LEAVES, MAX_STRETCHES, WORKGROUP};
use super::queue::{PLAN_BYTES, Queue};
use super::streams::{Run, Stretch, path_words};
use crate::board::members;
use crate::engines::colours::lattices::{Key, Lattice, MAX_QUEENS, MAX_WIDTH, SPARE_BIT};
use crate::engines::counting::meter::Meter;
use crate::error::Result;
use crate::machine::Monitor;

/// Every adapter allows this many workgroups along an axis.
const MAX_GRID: usize = 65_535;

const MAX_RUNS: usize = (PLAN_BYTES - size_of::<Plan>()) / size_of::<PlannedRun>();
const _: () = assert!(MAX_RUNS * MAX_LEAVES <= MAX_GRID * WORKGROUP);

/// A table for two queens may lack one or both. They stand on this row, and attack nothing.
const NO_ROW: usize = MAX_WIDTH;

/// For the length of a submission only: the share of a stream that keeps off one more diagonal, and the placements
/// that cost as much as the end of a run and as a block's tables.
const SURVIVING: f64 = 0.65;
const RUN_COST: usize = 16;
const TABLES_COST: usize = 1000;

/// What the kernels are told, as `shaders/meeting.wgsl` has it. The ticket goes before it, and the runs follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Plan {
    /// The kept list's first vector, and its length.
    kept_at: u32,
    kept_strips: u32,
    block_strips: u32,
    /// The blocks of this submission end with this one, and lie in these leaves.
    last_block: u32,
    first_leaf: u32,
    leaves: u32,
    /// The vectors that one leaf has for what the sieve leaves.
    sieved_per_leaf: u32,
    /// The runs of all stretches.
    all_runs: u32,
    /// The words of a streamed path, and the columns of its lattice.
    path_words: u32,
    lattice_width: u32,
    matrix_width: u32,
    cell_ceiling: u32,
    /// The diagonals of each leaf.
    held: [u32; MAX_LEAVES],
    /// For each square of the streamed lattice, a byte for each of its diagonals.
    diagonals: [[u32; MAX_WIDTH]; NO_ROW + 1],
    stretches: [PlannedStretch; MAX_STRETCHES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PlannedStretch {
    first_run: u32,
    runs: u32,
    cells_at: u32,
    /// The row of each queen.
    rows: [u32; MAX_QUEENS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PlannedRun {
    start: u32,
    len: u32,
    column: u32,
    /// Its place among a leaf's vectors.
    sieved_at: u32,
}

/// One colour of a job.
pub(super) struct Meeting<'a> {
    kept: &'a KeptList,
    tables: usize,
    block_strips: usize,
    path_words: usize,
    /// The vectors for what the sieve leaves.
    sieved: usize,
    /// With all that its submissions have in common.
    plan: Plan,
}

impl<'a> Meeting<'a> {
    /// The `streamed` lattice has so many `queens`.
    pub fn new(
        kept: &'a KeptList,
        (streamed, queens): (&Lattice, usize),
        matrix_width: usize,
        budget: Budget,
        queue: &Queue<'_>,
    ) -> Result<Self> {
        // A void path needs a second column.
        let (tables, width) = (queens.div_ceil(2).max(1), streamed.width.max(2));
        let fitting_strips = queue.kernels.abilities.tables_len / (tables * width * width);
        let Some(log) = fitting_strips.min(MAX_BLOCK_STRIPS).checked_ilog2() else {
            return Err(queue.gpu().error("it has too little workgroup memory for this board"));
        };
        let (block_strips, path_words) = (1 << log, path_words(queens));
        let mut plan = Plan {
            kept_at: kept.at as u32,
            kept_strips: kept.strips() as u32,
            block_strips: block_strips as u32,
            path_words: path_words as u32,
            lattice_width: width as u32,
            matrix_width: matrix_width as u32,
            cell_ceiling: budget.cell_ceiling.into(),
            diagonals: [[diagonals_of(0); _]; _],
            ..Plan::zeroed()
        };
        for (held, leaf) in plan.held.iter_mut().zip(&kept.leaves) {
            *held = leaf.held;
        }
        for (diagonals, row) in plan.diagonals.iter_mut().zip(streamed.all_rows()) {
            *diagonals = row.keys.map(diagonals_of);
        }
        Ok(Self { kept, tables, block_strips, path_words, sieved: budget.sieved, plan })
    }

    /// Adds the matches of these stretches to their matrices.
    pub fn add_matches(&self, stretches: &[Stretch], queue: &mut Queue<'_>, meter: &mut Meter) -> Result<()> {
        if stretches.is_empty() {
            return Ok(());
        }
        let blocks = 0..self.kept.strips() / self.block_strips;
        let (taken, factor) = meter.sample_of(0..stretches.len(), 1);
        if taken.len() == stretches.len() {
            return self.submit_in_parts(stretches, blocks, queue, meter.monitor());
        }
        // An estimate scales the time of its sample, so the card must do all of that and nothing else meanwhile.
        queue.settle(0, meter.monitor())?;
        meter.scaled(factor, |meter| {
            self.submit_in_parts(&stretches[taken], blocks, queue, meter.monitor())?;
            queue.settle(0, meter.monitor()).map(drop)
        })
    }

    fn submit_in_parts(
        &self,
        stretches: &[Stretch],
        blocks: Range<usize>,
        queue: &mut Queue<'_>,
        monitor: &Monitor,
    ) -> Result<()> {
        let pairs = self.pairs(stretches, &blocks);
        if pairs > queue.affordable_pairs || !self.fits(stretches, &blocks) {
            if stretches.len() > 1 {
                let (first, second) = stretches.split_at(stretches.len() / 2);
                self.submit_in_parts(first, blocks.clone(), queue, monitor)?;
                return self.submit_in_parts(second, blocks, queue, monitor);
            }
            if blocks.len() > 1 {
                let middle = blocks.start.midpoint(blocks.end);
                self.submit_in_parts(stretches, blocks.start..middle, queue, monitor)?;
                return self.submit_in_parts(stretches, middle..blocks.end, queue, monitor);
            }
        }
        debug_assert!(self.fits(stretches, &blocks));
        let sieves = runs(stretches).count() * self.leaves(&blocks).len();
        let grids = [
            (Kernel::Sieve, [sieves.div_ceil(WORKGROUP), 1]),
            (Kernel::Fill { tables: self.tables }, [stretches.len(), blocks.len()]),
        ];
        queue.submit(&self.plan_for(stretches, &blocks), &grids, pairs, monitor)
    }

    fn strips(&self, blocks: &Range<usize>) -> Range<usize> {
        blocks.start * self.block_strips..blocks.end * self.block_strips
    }

    fn leaves(&self, blocks: &Range<usize>) -> Range<usize> {
        self.kept.leaves_with(&self.strips(blocks))
    }

    /// The most vectors that the sieve leaves of a run.
    fn sieved_len(&self, run: &Run) -> usize {
        1 + run.len.div_ceil(4) * self.path_words
    }

    fn fits(&self, stretches: &[Stretch], blocks: &Range<usize>) -> bool {
        let sieved_per_leaf: usize = runs(stretches).map(|run| self.sieved_len(run)).sum();
        stretches.len() <= MAX_STRETCHES
            && blocks.len() <= MAX_GRID
            && runs(stretches).count() <= MAX_RUNS
            && sieved_per_leaf.saturating_mul(self.leaves(blocks).len()) <= self.sieved
    }

    /// About how many pairs of placements the work is worth.
    fn pairs(&self, stretches: &[Stretch], blocks: &Range<usize>) -> f64 {
        let streamed = runs(stretches).map(|run| run.len).sum::<usize>() as f64;
        let overhead = (RUN_COST * runs(stretches).count() + TABLES_COST * stretches.len()) as f64;
        let strips = self.strips(blocks);
        let pairs = self.kept.leaves[self.leaves(blocks)].iter().map(|leaf| {
            let kept = STRIP_LEN * (leaf.strips.end.min(strips.end) - leaf.strips.start.max(strips.start));
            kept as f64 * (streamed * SURVIVING.powi(leaf.held.count_ones() as i32) + overhead)
        });
        pairs.sum()
    }

    fn plan_for(&self, stretches: &[Stretch], blocks: &Range<usize>) -> Vec<u32> {
        let leaves = self.leaves(blocks);
        let mut plan = Plan {
            last_block: blocks.end as u32 - 1,
            first_leaf: leaves.start as u32,
            leaves: leaves.len() as u32,
            ..self.plan
        };
        let mut runs = Vec::new();
        for (planned, stretch) in plan.stretches.iter_mut().zip(stretches) {
            let mut queens = members(stretch.target.rows);
            *planned = PlannedStretch {
                first_run: runs.len() as u32,
                runs: stretch.runs.len() as u32,
                cells_at: stretch.target.cells_at as u32,
                rows: std::array::from_fn(|_| queens.next().unwrap_or(NO_ROW) as u32),
            };
            for run in &stretch.runs {
                let [start, len, column] = [run.start, run.len, run.column].map(|number| number as u32);
                runs.push(PlannedRun { start, len, column, sieved_at: plan.sieved_per_leaf });
                plan.sieved_per_leaf += self.sieved_len(run) as u32;
            }
        }
        plan.all_runs = runs.len() as u32;
        [bytemuck::cast_slice(&[plan]), bytemuck::cast_slice(&runs)].concat()
    }
}

fn runs(stretches: &[Stretch]) -> impl Iterator<Item = &Run> {
    stretches.iter().flat_map(|stretch| &stretch.runs)
}

/// The planes of a square's two diagonals. Without any it gets the spare bit's, which has every kept placement.
fn diagonals_of(key: Key) -> u32 {
    let key = if key == 0 { SPARE_BIT } else { key };
    key.trailing_zeros() | key.ilog2() << u8::BITS
}
