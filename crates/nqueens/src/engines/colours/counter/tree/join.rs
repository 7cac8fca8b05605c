//! Passing a stream down a tree, and running a kernel on each block.

use super::shape::{MAX_DEPTH, Node, Tree};
use crate::engines::colours::counter::budget::Budget;
use crate::engines::colours::counter::kernels::choice::Kernel;
use crate::engines::colours::counter::kernels::lanes::{self, Sets};
use crate::engines::colours::counter::kernels::rare;
use crate::engines::colours::counter::kernels::tables::MAX_TABLES;
use crate::engines::colours::counter::matrix::Matrix;
use crate::engines::colours::counter::stream::{Stream, StreamBuffer};
use crate::engines::colours::counter::workspace::Workspace;
use crate::engines::colours::lattices::Row;
use crate::engines::colours::lists::{BUSY, PATH, REST};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::{Backend, kernel};

/// The words that a stream must have, if it is to be sifted further or if it is not.
pub(crate) fn needed_words(kernel: Kernel, is_sifted: bool) -> &'static [usize] {
    match (kernel, is_sifted) {
        (Kernel::Lanes, false) => &[PATH],
        (Kernel::Lanes, true) => &[BUSY, PATH],
        (Kernel::Rare, false) => &[PATH, REST],
        (Kernel::Rare, true) => &[BUSY, PATH, REST],
    }
}

/// Adds the pairs of a kept and a streamed placement that share no diagonal to a matrix.
pub(crate) struct Join<'a, B: Backend> {
    pub backend: B,
    pub tree: &'a Tree<B>,
    pub streamed_rows: &'a [Row],
    /// The matrix column of the stream's first set.
    pub first_column: usize,
    pub matrix: &'a mut Matrix,
    pub budget: Budget,
    pub workspace: &'a mut Workspace<B>,
    pub monitor: &'a Monitor,
}

impl<B: Backend> Join<'_, B> {
    /// Returns false only if there is no such pair.
    pub fn run(&mut self, stream: Stream<'_>) -> Result<bool> {
        // Without lanes it does not matter where a set ends.
        let ends = [stream.range().start as u32, stream.range().end as u32];
        let stream =
            if self.tree.kernel == Kernel::Rare { Stream { bounds: &ends, ..stream } } else { stream };
        let mut levels = std::mem::take(&mut self.workspace.levels);
        levels.resize_with(MAX_DEPTH, StreamBuffer::default);
        let has_matches = self.visit(&self.tree.root, stream, 0, &mut levels, self.budget.streamed);
        self.workspace.levels = levels;
        has_matches
    }

    /// No placement of `stream` is on the diagonals `held`. It is within `room` placements, unless it was not sifted.
    fn visit(
        &mut self,
        node: &Node,
        stream: Stream<'_>,
        held: u32,
        levels: &mut [StreamBuffer],
        room: usize,
    ) -> Result<bool> {
        if stream.range().is_empty() {
            return Ok(false);
        }
        let mut has_matches = false;
        for block in node.blocks.clone() {
            self.monitor.check()?;
            has_matches |= self.run_kernel(block, stream, held);
        }
        // So all levels together hold at most four times what the budget allows a stream.
        let room = room / 5 * 4;
        for child in &node.children {
            let (level, deeper) = levels.split_first_mut().expect("a tree is no deeper than the levels");
            let judged = self.workspace.sieve.judge(self.backend, stream, child.diagonal.into());
            has_matches |= if judged.most <= room {
                let words = needed_words(self.tree.kernel, !child.children.is_empty());
                let sifted = judged.pass(self.backend, words, level);
                self.visit(child, sifted, held | child.diagonal, deeper, room)?
            } else {
                self.visit(child, stream, held, deeper, room)?
            };
        }
        Ok(has_matches)
    }

    /// Picks the kernel that is compiled for the number of tables.
    fn run_kernel(&mut self, block: usize, stream: Stream<'_>, held: u32) -> bool {
        let kernel = match (self.tree.kernel, self.streamed_rows.len().div_ceil(2)) {
            (Kernel::Lanes, ..=2) => Self::in_lanes::<2>,
            (Kernel::Lanes, 3) => Self::in_lanes::<3>,
            (Kernel::Lanes, _) => Self::in_lanes::<{ lanes::MAX_QUEENS / 2 }>,
            (Kernel::Rare, ..=3) => Self::one_by_one::<3>,
            (Kernel::Rare, 4) => Self::one_by_one::<4>,
            (Kernel::Rare, 5) => Self::one_by_one::<5>,
            (Kernel::Rare, _) => Self::one_by_one::<MAX_TABLES>,
        };
        kernel(self, block, stream, held)
    }

    fn in_lanes<const TABLES: usize>(&mut self, block: usize, stream: Stream<'_>, held: u32) -> bool {
        let Self { backend, tree, streamed_rows, first_column, .. } = *self;
        let ceiling = self.budget.lane_ceiling;
        let tables = self.workspace.tables.of(backend, &tree.blocks[block], streamed_rows, held.into());
        let (rows, matrix) = (tree.rows_of(block), &mut *self.matrix);
        let sets = Sets { paths: stream.words[PATH], bounds: stream.bounds };
        kernel!(backend, move || lanes::tally::<B, TABLES>(
            backend,
            tables,
            rows,
            sets,
            first_column,
            matrix,
            ceiling
        ));
        true
    }

    fn one_by_one<const TABLES: usize>(&mut self, block: usize, stream: Stream<'_>, held: u32) -> bool {
        let Self { backend, tree, streamed_rows, .. } = *self;
        let Workspace { tables, matches, .. } = &mut *self.workspace;
        let tables = tables.of(backend, &tree.blocks[block], streamed_rows, held.into());
        let (rows, matrix) = (tree.rows_of(block), &mut *self.matrix);
        let paths = [PATH, REST].map(|word| &stream.words[word][stream.range()]);
        rare::tally::<B, TABLES>(backend, tables, paths, matches, move |place, column| {
            let cell = matrix.cell_mut(rows[place].into(), column);
            *cell = cell.saturating_add(1);
        })
    }
}
