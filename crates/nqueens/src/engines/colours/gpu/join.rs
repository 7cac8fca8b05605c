//! Joining the probe lists with a build side, in submissions that stay short. Each submission runs the filter, and then
//! the dense kernel.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::budget::GpuBudget;
use super::build_side::{GpuBuildSide, STRIP_LEN};
use super::probe_lists::{Segment, Task, path_words};
use super::queue::{GpuQueue, PLAN_BYTES};
use super::shaders::{MAX_LEAVES, MAX_TASKS, Shader, WORKGROUP};
use super::tuning::{MAX_BLOCK_STRIPS, SEGMENT_COST, SURVIVING, TABLES_COST};
use crate::board::members;
use crate::engines::colours::lattices::{Key, Lattice, MAX_QUEENS, MAX_WIDTH, SPARE_BIT};
use crate::engines::counting::meter::Meter;
use crate::error::Result;
use crate::machine::Monitor;

/// Every adapter allows this many workgroups along an axis.
const MAX_GRID: usize = 65_535;

const MAX_SEGMENTS: usize = (PLAN_BYTES - size_of::<Plan>()) / size_of::<PlannedSegment>();
const _: () = assert!(MAX_SEGMENTS * MAX_LEAVES <= MAX_GRID * WORKGROUP);

/// A table is for two queens, but one or both may be missing. A missing queen stands on this row, and attacks nothing.
const NO_ROW: usize = MAX_WIDTH;

/// What the shaders are told. `shaders/plan.wgsl` has the same structure. In the buffer, the ticket comes before it and
/// the segments after it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Plan {
    /// The build side's first vector, and how many strips it has.
    build_at: u32,
    build_strips: u32,
    block_strips: u32,
    /// The blocks of this submission end with this one, and lie in these leaves.
    last_block: u32,
    first_leaf: u32,
    leaves: u32,
    /// How many vectors each leaf has for the output of the filter.
    filtered_per_leaf: u32,
    /// How many segments all tasks have together.
    all_segments: u32,
    /// How many words a probing path has, and how many columns its lattice has.
    path_words: u32,
    lattice_width: u32,
    matrix_width: u32,
    cell_ceiling: u32,
    /// The diagonals of each leaf.
    held: [u32; MAX_LEAVES],
    /// For each square of the probe side, a byte for each of its two diagonals.
    diagonals: [[u32; MAX_WIDTH]; NO_ROW + 1],
    tasks: [PlannedTask; MAX_TASKS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PlannedTask {
    /// Where its segments begin among those of the plan, and how many it has.
    first_segment: u32,
    segments: u32,
    /// Where its matrix begins in the buffer of cells.
    cells_at: u32,
    /// The row of each queen.
    rows: [u32; MAX_QUEENS],
}

/// A [`Segment`] in 32-bit words.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PlannedSegment {
    start: u32,
    len: u32,
    column: u32,
    /// Where the filter writes this segment, among the vectors of a leaf.
    filtered_at: u32,
}

/// The join for one colour of a job.
pub(super) struct GpuJoin<'a> {
    build_side: &'a GpuBuildSide,
    tables: usize,
    block_strips: usize,
    path_words: usize,
    /// How many vectors the output of the filter may take.
    filtered: usize,
    /// The part of the plan that all submissions have in common.
    plan: Plan,
}

impl<'a> GpuJoin<'a> {
    /// `queens` is how many queens the `probe_side` has.
    pub fn new(
        build_side: &'a GpuBuildSide,
        (probe_side, queens): (&Lattice, usize),
        matrix_width: usize,
        budget: GpuBudget,
        queue: &GpuQueue<'_>,
    ) -> Result<Self> {
        // The path that pads the filter's output has both of its first two queens in column 1, so the tables need at
        // least two columns.
        let (tables, width) = (queens.div_ceil(2).max(1), probe_side.width.max(2));
        let fitting_strips = queue.shaders.abilities.tables_len / (tables * width * width);
        let Some(log) = fitting_strips.min(MAX_BLOCK_STRIPS).checked_ilog2() else {
            return Err(queue.gpu().error("it has too little workgroup memory for this board"));
        };
        let (block_strips, path_words) = (1 << log, path_words(queens));
        let mut plan = Plan {
            build_at: build_side.at as u32,
            build_strips: build_side.strips() as u32,
            block_strips: block_strips as u32,
            path_words: path_words as u32,
            lattice_width: width as u32,
            matrix_width: matrix_width as u32,
            cell_ceiling: budget.cell_ceiling.into(),
            diagonals: [[diagonals_of(0); _]; _],
            ..Plan::zeroed()
        };
        for (held, leaf) in plan.held.iter_mut().zip(&build_side.leaves) {
            *held = leaf.held;
        }
        for (diagonals, row) in plan.diagonals.iter_mut().zip(probe_side.all_rows()) {
            *diagonals = row.keys.map(diagonals_of);
        }
        Ok(Self { build_side, tables, block_strips, path_words, filtered: budget.filtered, plan })
    }

    /// Adds the matches of these tasks to their matrices.
    pub fn add_matches(&self, tasks: &[Task], queue: &mut GpuQueue<'_>, meter: &mut Meter) -> Result<()> {
        if tasks.is_empty() {
            return Ok(());
        }
        let blocks = 0..self.build_side.strips() / self.block_strips;
        let (taken, factor) = meter.sample_of(0..tasks.len(), 1);
        if taken.len() == tasks.len() {
            return self.submit_in_parts(tasks, blocks, queue, meter.monitor());
        }
        // An estimate scales the time of its sample, so the card must do all of that and nothing else meanwhile.
        queue.settle(0, meter.monitor())?;
        meter.scaled(factor, |meter| {
            self.submit_in_parts(&tasks[taken], blocks, queue, meter.monitor())?;
            queue.settle(0, meter.monitor()).map(drop)
        })
    }

    fn submit_in_parts(
        &self,
        tasks: &[Task],
        blocks: Range<usize>,
        queue: &mut GpuQueue<'_>,
        monitor: &Monitor,
    ) -> Result<()> {
        let pairs = self.pairs(tasks, &blocks);
        if pairs > queue.affordable_pairs || !self.fits(tasks, &blocks) {
            if tasks.len() > 1 {
                let (first, second) = tasks.split_at(tasks.len() / 2);
                self.submit_in_parts(first, blocks.clone(), queue, monitor)?;
                return self.submit_in_parts(second, blocks, queue, monitor);
            }
            if blocks.len() > 1 {
                let middle = blocks.start.midpoint(blocks.end);
                self.submit_in_parts(tasks, blocks.start..middle, queue, monitor)?;
                return self.submit_in_parts(tasks, middle..blocks.end, queue, monitor);
            }
        }
        debug_assert!(self.fits(tasks, &blocks));
        let filters = segments(tasks).count() * self.leaves(&blocks).len();
        let grids = [
            (Shader::Filter, [filters.div_ceil(WORKGROUP), 1]),
            (Shader::Fill { tables: self.tables }, [tasks.len(), blocks.len()]),
        ];
        queue.submit(&self.plan_for(tasks, &blocks), &grids, pairs, monitor)
    }

    fn strips(&self, blocks: &Range<usize>) -> Range<usize> {
        blocks.start * self.block_strips..blocks.end * self.block_strips
    }

    fn leaves(&self, blocks: &Range<usize>) -> Range<usize> {
        self.build_side.leaves_with(&self.strips(blocks))
    }

    /// The most vectors that the filter writes for a segment.
    fn filtered_len(&self, segment: &Segment) -> usize {
        1 + segment.len.div_ceil(4) * self.path_words
    }

    fn fits(&self, tasks: &[Task], blocks: &Range<usize>) -> bool {
        let filtered_per_leaf: usize = segments(tasks).map(|segment| self.filtered_len(segment)).sum();
        tasks.len() <= MAX_TASKS
            && blocks.len() <= MAX_GRID
            && segments(tasks).count() <= MAX_SEGMENTS
            && filtered_per_leaf.saturating_mul(self.leaves(blocks).len()) <= self.filtered
    }

    /// About how many pairs of placements the work is worth.
    fn pairs(&self, tasks: &[Task], blocks: &Range<usize>) -> f64 {
        let probe_side = segments(tasks).map(|segment| segment.len).sum::<usize>() as f64;
        let overhead = (SEGMENT_COST * segments(tasks).count() + TABLES_COST * tasks.len()) as f64;
        let strips = self.strips(blocks);
        let pairs = self.build_side.leaves[self.leaves(blocks)].iter().map(|leaf| {
            let build_side =
                STRIP_LEN * (leaf.strips.end.min(strips.end) - leaf.strips.start.max(strips.start));
            build_side as f64 * (probe_side * SURVIVING.powi(leaf.held.count_ones() as i32) + overhead)
        });
        pairs.sum()
    }

    fn plan_for(&self, tasks: &[Task], blocks: &Range<usize>) -> Vec<u32> {
        let leaves = self.leaves(blocks);
        let mut plan = Plan {
            last_block: blocks.end as u32 - 1,
            first_leaf: leaves.start as u32,
            leaves: leaves.len() as u32,
            ..self.plan
        };
        let mut segments = Vec::new();
        for (planned, task) in plan.tasks.iter_mut().zip(tasks) {
            let mut queens = members(task.target.rows);
            *planned = PlannedTask {
                first_segment: segments.len() as u32,
                segments: task.segments.len() as u32,
                cells_at: task.target.cells_at as u32,
                rows: std::array::from_fn(|_| queens.next().unwrap_or(NO_ROW) as u32),
            };
            for segment in &task.segments {
                let [start, len, column] =
                    [segment.start, segment.len, segment.column].map(|number| number as u32);
                segments.push(PlannedSegment { start, len, column, filtered_at: plan.filtered_per_leaf });
                plan.filtered_per_leaf += self.filtered_len(segment) as u32;
            }
        }
        plan.all_segments = segments.len() as u32;
        [bytemuck::cast_slice(&[plan]), bytemuck::cast_slice(&segments)].concat()
    }
}

fn segments(tasks: &[Task]) -> impl Iterator<Item = &Segment> {
    tasks.iter().flat_map(|task| &task.segments)
}

/// The numbers of the planes for a square's two diagonals, in a byte each. A square with no diagonals gets the plane of
/// the spare bit, which every placement leaves free.
fn diagonals_of(key: Key) -> u32 {
    let key = if key == 0 { SPARE_BIT } else { key };
    key.trailing_zeros() | key.ilog2() << u8::BITS
}
