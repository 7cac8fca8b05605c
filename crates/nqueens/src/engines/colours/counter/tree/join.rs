//! Passing a probe list down a tree, and running a kernel on each block.

use super::shape::{Tree, TreeNode};
use crate::engines::colours::counter::budget::Budget;
use crate::engines::colours::counter::kernels::choice::Kernel;
use crate::engines::colours::counter::kernels::dense::{self, Sets};
use crate::engines::colours::counter::kernels::sparse;
use crate::engines::colours::counter::kernels::tables::MAX_TABLES;
use crate::engines::colours::counter::matrix::Matrix;
use crate::engines::colours::counter::probe_list::{ProbeBuffer, ProbeList};
use crate::engines::colours::counter::workspace::Workspace;
use crate::engines::colours::lattices::LatticeRow;
use crate::engines::colours::lists::{BUSY, PATH, REST};
use crate::engines::colours::tuning::MAX_TREE_DEPTH;
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::{Backend, kernel};

/// The words of a placement that a probe list needs. It needs the busy word only if it will be filtered again.
pub(crate) fn needed_words(kernel: Kernel, is_filtered_again: bool) -> &'static [usize] {
    match (kernel, is_filtered_again) {
        (Kernel::Dense, false) => &[PATH],
        (Kernel::Dense, true) => &[BUSY, PATH],
        (Kernel::Sparse, false) => &[PATH, REST],
        (Kernel::Sparse, true) => &[BUSY, PATH, REST],
    }
}

/// Adds the matches between a tree and a probe list to a matrix.
pub(crate) struct TreeJoin<'a, B: Backend> {
    pub backend: B,
    pub tree: &'a Tree<B>,
    pub probe_rows: &'a [LatticeRow],
    /// The matrix column of the probe list's first set.
    pub first_column: usize,
    pub matrix: &'a mut Matrix,
    pub budget: Budget,
    pub workspace: &'a mut Workspace<B>,
    pub monitor: &'a Monitor,
}

impl<B: Backend> TreeJoin<'_, B> {
    /// Returns false only if there is no match.
    pub fn run(&mut self, probes: ProbeList<'_>) -> Result<bool> {
        // The sparse kernel reads each placement's set from its path, so the filter need not track where each set ends.
        let ends = [probes.range().start as u32, probes.range().end as u32];
        let probes =
            if self.tree.kernel == Kernel::Sparse { ProbeList { bounds: &ends, ..probes } } else { probes };
        let mut levels = std::mem::take(&mut self.workspace.levels);
        levels.resize_with(MAX_TREE_DEPTH, ProbeBuffer::default);
        let has_matches = self.visit(&self.tree.root, probes, 0, &mut levels, self.budget.probes);
        self.workspace.levels = levels;
        has_matches
    }

    /// Joins `probes` with everything at and below `node`. No placement of `probes` holds any of the diagonals `held`.
    /// `room` limits the copies that the filter makes at the deeper levels.
    fn visit(
        &mut self,
        node: &TreeNode,
        probes: ProbeList<'_>,
        held: u32,
        levels: &mut [ProbeBuffer],
        room: usize,
    ) -> Result<bool> {
        if probes.range().is_empty() {
            return Ok(false);
        }
        let mut has_matches = false;
        for block in node.blocks.clone() {
            self.monitor.check()?;
            has_matches |= self.run_kernel(block, probes, held);
        }
        // Each level gets four fifths of the room of the level above. All levels together then hold at most four times
        // the budget of one probe list.
        let room = room / 5 * 4;
        for child in &node.children {
            let (level, deeper) = levels.split_first_mut().expect("a tree is no deeper than the levels");
            let selected = self.workspace.filter.select(self.backend, probes, child.diagonal.into());
            has_matches |= if selected.most <= room {
                let words = needed_words(self.tree.kernel, !child.children.is_empty());
                let filtered = selected.copy_to(self.backend, words, level);
                self.visit(child, filtered, held | child.diagonal, deeper, room)?
            } else {
                self.visit(child, probes, held, deeper, room)?
            };
        }
        Ok(has_matches)
    }

    /// Picks the kernel that is compiled for the number of tables.
    fn run_kernel(&mut self, block: usize, probes: ProbeList<'_>, held: u32) -> bool {
        let run = match (self.tree.kernel, self.probe_rows.len().div_ceil(2)) {
            (Kernel::Dense, ..=2) => Self::run_dense::<2>,
            (Kernel::Dense, 3) => Self::run_dense::<3>,
            (Kernel::Dense, _) => Self::run_dense::<{ dense::MAX_DENSE_QUEENS / 2 }>,
            (Kernel::Sparse, ..=3) => Self::run_sparse::<3>,
            (Kernel::Sparse, 4) => Self::run_sparse::<4>,
            (Kernel::Sparse, 5) => Self::run_sparse::<5>,
            (Kernel::Sparse, _) => Self::run_sparse::<MAX_TABLES>,
        };
        run(self, block, probes, held)
    }

    fn run_dense<const TABLES: usize>(&mut self, block: usize, probes: ProbeList<'_>, held: u32) -> bool {
        let Self { backend, tree, probe_rows, first_column, .. } = *self;
        let ceiling = self.budget.octet_ceiling;
        let tables = self.workspace.tables.of(backend, &tree.blocks[block], probe_rows, held.into());
        let (rows, matrix) = (tree.rows_of(block), &mut *self.matrix);
        let sets = Sets { paths: probes.words[PATH], bounds: probes.bounds };
        kernel!(backend, move || dense::count_matches::<B, TABLES>(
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

    fn run_sparse<const TABLES: usize>(&mut self, block: usize, probes: ProbeList<'_>, held: u32) -> bool {
        let Self { backend, tree, probe_rows, .. } = *self;
        let Workspace { tables, matches, .. } = &mut *self.workspace;
        let tables = tables.of(backend, &tree.blocks[block], probe_rows, held.into());
        let (rows, matrix) = (tree.rows_of(block), &mut *self.matrix);
        let paths = [PATH, REST].map(|word| &probes.words[word][probes.range()]);
        sparse::visit_matches::<B, TABLES>(backend, tables, paths, matches, move |index, column| {
            let cell = matrix.cell_mut(rows[index].into(), column);
            *cell = cell.saturating_add(1);
        })
    }
}
