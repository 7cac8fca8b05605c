//! Passing a stream down a tree, and running a kernel on each block.

use super::budget::Budget;
use super::matrix::Matrix;
use super::rare::Matches;
use super::stream::{Needs, Sieve, Stream, StreamBuffer};
use super::tables::{MAX_TABLES, Table, fill};
use super::tree::{MAX_DEPTH, Node, SLABS, Tree};
use super::{lanes, rare};
use crate::engines::colours::lattices::Row;
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::Backend;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kernel {
    Lanes,
    Rare,
}

impl Kernel {
    /// For a colour with so many queens on even rows and on odd ones. `room` is as [`Numbering::room`] has it.
    ///
    /// [`Numbering::room`]: crate::engines::colours::scheme::Numbering::room
    pub fn best([kept, streamed]: [usize; 2], room: usize) -> Self {
        // With three fifths of the queens, the two kernels are about as quick from n = 18 to 28.
        let is_crowded = 5 * (kept + streamed) > 3 * room;
        if is_crowded || streamed > 2 * lanes::MAX_TABLES { Self::Rare } else { Self::Lanes }
    }

    /// How many kept placements in a row must have the same set of columns.
    pub fn lane(self) -> usize {
        if self == Self::Lanes { lanes::LANE } else { 1 }
    }

    /// What a stream must keep, if it is to be sifted further or not.
    pub fn needs(self, is_sifted: bool) -> Needs {
        Needs { busy: is_sifted, rest: self == Self::Rare }
    }
}

/// Buffers that every join of a thread uses.
pub(super) struct Workspace<B: Backend> {
    tables: Vec<Table<B>>,
    /// The stream of each node on the way down.
    levels: Vec<StreamBuffer>,
    sieve: Sieve,
    matches: Matches,
}

impl<B: Backend> Default for Workspace<B> {
    fn default() -> Self {
        Self { tables: Vec::new(), levels: Vec::new(), sieve: Sieve::default(), matches: Matches::default() }
    }
}

/// Adds the pairs of a kept and a streamed placement that share no diagonal to a matrix.
pub(super) struct Join<'a, B: Backend> {
    pub backend: B,
    pub kernel: Kernel,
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
        let stream = if self.kernel == Kernel::Rare { Stream { bounds: &ends, ..stream } } else { stream };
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
            let needs = self.kernel.needs(!child.children.is_empty());
            has_matches |=
                if self.workspace.sieve.sift(self.backend, stream, child.diagonal, needs, room, level) {
                    self.visit(child, level.stream(), held | child.diagonal, deeper, room)?
                } else {
                    self.visit(child, stream, held, deeper, room)?
                };
        }
        Ok(has_matches)
    }

    /// Picks the kernel that is compiled for the number of tables. A spare table changes nothing.
    fn run_kernel(&mut self, block: usize, stream: Stream<'_>, held: u32) -> bool {
        let kernel = match (self.kernel, self.streamed_rows.len().div_ceil(2)) {
            (Kernel::Lanes, ..=2) => Self::in_lanes::<2>,
            (Kernel::Lanes, 3) => Self::in_lanes::<3>,
            (Kernel::Lanes, _) => Self::in_lanes::<{ lanes::MAX_TABLES }>,
            (Kernel::Rare, ..=3) => Self::one_by_one::<3>,
            (Kernel::Rare, 4) => Self::one_by_one::<4>,
            (Kernel::Rare, 5) => Self::one_by_one::<5>,
            (Kernel::Rare, _) => Self::one_by_one::<MAX_TABLES>,
        };
        kernel(self, block, stream, held)
    }

    fn fill_tables(&mut self, count: usize, block: usize, held: u32) {
        debug_assert!(self.streamed_rows.len() <= 2 * count);
        let (backend, rows, tables) = (self.backend, self.streamed_rows, &mut self.workspace.tables);
        if tables.len() < count {
            tables.resize(count, [[backend.splat(0); SLABS]; _]);
        }
        let block = &self.tree.blocks[block];
        backend.enter(
            #[inline(always)]
            move || fill(backend, &mut tables[..count], block, rows, held.into()),
        );
    }

    fn in_lanes<const TABLES: usize>(&mut self, block: usize, stream: Stream<'_>, held: u32) -> bool {
        self.fill_tables(TABLES, block, held);
        let tables = self.workspace.tables.first_chunk().expect("the tables were just filled");
        let Self { backend, first_column, budget, .. } = *self;
        let (rows, matrix) = (self.tree.rows_of(block), &mut *self.matrix);
        backend.enter(
            #[inline(always)]
            move || {
                lanes::tally::<B, TABLES>(
                    backend,
                    tables,
                    rows,
                    stream,
                    first_column,
                    matrix,
                    budget.lane_ceiling,
                );
            },
        );
        true
    }

    fn one_by_one<const TABLES: usize>(&mut self, block: usize, stream: Stream<'_>, held: u32) -> bool {
        self.fill_tables(TABLES, block, held);
        let Workspace { tables, matches, .. } = &mut *self.workspace;
        let tables = tables.first_chunk().expect("the tables were just filled");
        let (backend, rows, matrix) = (self.backend, self.tree.rows_of(block), &mut *self.matrix);
        backend.enter(
            #[inline(always)]
            move || rare::tally::<B, TABLES>(backend, tables, rows, stream, matrix, matches),
        )
    }
}
