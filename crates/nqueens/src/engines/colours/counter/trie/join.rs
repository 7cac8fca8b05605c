//! Passing a probe list down a trie, and running a kernel at each leaf.

use super::band::Band;
use super::shape::{Leaf, SetRun, Trie, TrieNode};
use super::tile::{LeafPaths, Tile};
use crate::engines::colours::counter::kernels::block::{
    OCTET, block_len, block_octets, empty_block, fill_with_octets, fill_with_range,
};
use crate::engines::colours::counter::kernels::choice::Kernel;
use crate::engines::colours::counter::kernels::{dense, sparse};
use crate::engines::colours::counter::matrix::{Matrix, UNKNOWN};
use crate::engines::colours::counter::probe_list::{ProbeBuffer, ProbeList};
use crate::engines::colours::counter::workspace::Workspace;
use crate::engines::colours::lattices::{Key, LatticeRow, MAX_WIDTH};
use crate::engines::colours::lists::{BUSY, QUEEN_BITS, QUIET};
use crate::engines::colours::tuning::{MAX_FORKS, TRIE_BAND};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::{Backend, MAX_LANES, Records, STRIP, Vector, kernel};

/// An octet of the probe list is a record of three words: where it starts in the list, how many placements it has, and
/// its column of the band.
const START: usize = 0;
const LEN: usize = 1;
const COLUMN: usize = 2;

/// The buffers that a thread needs for tries, besides its [`Workspace`].
pub(crate) struct TrieBuffers<B: Backend> {
    band: Band,
    tile: Tile<B>,
    octets: Records<3>,
    /// For the sparse kernel: the band's column for each placement of the probe list.
    columns: Vec<u8>,
}

impl<B: Backend> Default for TrieBuffers<B> {
    fn default() -> Self {
        Self { band: Band::default(), tile: Tile::default(), octets: Records::default(), columns: Vec::new() }
    }
}

/// Adds the matches between a trie and a probe list to a matrix.
pub(crate) struct TrieJoin<'a, B: Backend> {
    pub backend: B,
    pub trie: &'a Trie,
    /// The matrix column of the probe list's first set. The band starts at the panel of that column.
    pub first_column: usize,
    pub matrix: &'a mut Matrix,
    pub workspace: &'a mut Workspace<B>,
    pub buffers: &'a mut TrieBuffers<B>,
    pub monitor: &'a Monitor,
}

/// The queens that the forks above a node have fixed.
#[derive(Clone, Copy)]
struct FixedQueens {
    queens_left: usize,
    columns: u32,
    diagonals: Key,
}

/// A leaf, and what is left of the probe list there.
#[derive(Clone, Copy)]
struct AtLeaf<'a> {
    leaf: &'a Leaf,
    /// The rows of the leaf's paths, with the columns that are still open.
    rows: &'a [LatticeRow],
    /// The diagonals of the fixed queens. No path of the leaf and no placement of the probe list holds any of them.
    held: Key,
    probes: ProbeList<'a>,
}

impl<B: Backend> TrieJoin<'_, B> {
    /// Returns false only if there is no match.
    pub fn run(&mut self, probes: ProbeList<'_>) -> Result<bool> {
        let width = self.first_column % STRIP + probes.sets();
        debug_assert!(width <= TRIE_BAND);
        self.buffers.band.clear(self.matrix.height());
        let mut levels = std::mem::take(&mut self.workspace.levels);
        levels.resize_with(levels.len().max(MAX_FORKS), ProbeBuffer::default);
        let fixed = FixedQueens { queens_left: self.trie.rows.len(), columns: 0, diagonals: 0 };
        let has_matches = self.visit(&self.trie.root, fixed, probes, &mut levels);
        self.workspace.levels = levels;
        if has_matches.is_err() {
            // A leaf that was cancelled has left its sums in the tile.
            self.buffers.tile = Tile::default();
        }
        self.buffers.band.add_to(self.matrix, self.first_column / STRIP, width);
        has_matches
    }

    fn visit(
        &mut self,
        node: &TrieNode,
        fixed: FixedQueens,
        probes: ProbeList<'_>,
        levels: &mut [ProbeBuffer],
    ) -> Result<bool> {
        self.monitor.check()?;
        let branches = match node {
            _ if probes.range().is_empty() => return Ok(false),
            TrieNode::Leaf(leaf) => return self.join_leaf(leaf, fixed, probes),
            TrieNode::Fork(branches) => branches,
        };
        let (level, deeper) = levels.split_first_mut().expect("a trie is no deeper than the levels");
        let queens_left = fixed.queens_left - 1;
        let mut has_matches = false;
        for (column, child) in branches {
            let square = self.trie.rows[queens_left].keys[*column];
            let selected = self.workspace.filter.select(self.backend, probes, square);
            let safe = selected.copy_to(self.backend, &[BUSY, QUIET], level);
            let (columns, diagonals) = (fixed.columns | 1 << column, fixed.diagonals | square);
            has_matches |=
                self.visit(child, FixedQueens { queens_left, columns, diagonals }, safe, deeper)?;
        }
        Ok(has_matches)
    }

    /// Picks the kernel that is compiled for the number of tables.
    fn join_leaf(&mut self, leaf: &Leaf, fixed: FixedQueens, probes: ProbeList<'_>) -> Result<bool> {
        let rows = self.trie.rows[..fixed.queens_left].iter();
        let rows = &Vec::from_iter(rows.map(|row| LatticeRow { open: row.open & !fixed.columns, ..*row }));
        let kernel = match (self.trie.kernel, rows.len().div_ceil(2)) {
            (Kernel::Dense, ..=2) => Self::run_dense::<2>,
            (Kernel::Dense, 3) => Self::run_dense::<3>,
            (Kernel::Dense, _) => Self::run_dense::<{ dense::MAX_DENSE_QUEENS / 2 }>,
            (Kernel::Sparse, ..=3) => Self::run_sparse::<3>,
            (Kernel::Sparse, _) => Self::run_sparse::<{ dense::MAX_DENSE_QUEENS / 2 }>,
        };
        kernel(self, AtLeaf { leaf, rows, held: fixed.diagonals, probes })
    }

    fn run_dense<const TABLES: usize>(&mut self, at_leaf: AtLeaf<'_>) -> Result<bool> {
        let Self { backend, trie, .. } = *self;
        let AtLeaf { leaf, rows, held, probes } = at_leaf;
        let first_column = self.first_column % STRIP;
        let leaf =
            LeafPaths { paths: &trie.paths[leaf.paths.clone()], runs: &trie.rests[leaf.rests.clone()] };
        let TrieBuffers { band, tile, octets, .. } = &mut *self.buffers;
        cut_into_octets(backend, probes.bounds, first_column, octets);
        let mut block = empty_block(backend);
        for first in (0..octets.len()).step_by(block_octets::<B>()) {
            self.monitor.check()?;
            let [starts, lens, columns] = [START, LEN, COLUMN].map(|word| &octets.word(word)[first..]);
            fill_with_octets(backend, &mut block, [probes.words[BUSY], probes.words[QUIET]], starts, lens);
            let tables = self.workspace.tables.of::<TABLES>(backend, &block, rows, held);
            tile.count_matches(backend, tables, columns, leaf);
        }
        // A byte that has reached 255 may have missed some matches, so we count those pairs one by one.
        for [run, column] in tile.empty_into(backend, band, leaf.runs, first_column + probes.sets()) {
            self.monitor.check()?;
            let set = column - first_column;
            let all = matches_by_keys(rows, leaf.paths_of(run), probes.narrowed(set..set + 1));
            let missed = all - usize::from(u8::MAX);
            let cell = &mut band.row_mut(SetRun(leaf.runs[run]).set())[column];
            *cell = cell.saturating_add(missed.try_into().unwrap_or(UNKNOWN));
        }
        Ok(true)
    }

    fn run_sparse<const TABLES: usize>(&mut self, at_leaf: AtLeaf<'_>) -> Result<bool> {
        let Self { backend, trie, .. } = *self;
        let AtLeaf { leaf, rows, held, probes } = at_leaf;
        let all = probes.range();
        let paths = [&trie.paths[leaf.paths.clone()], &trie.rests[leaf.rests.clone()]];
        let Workspace { tables, matches, .. } = &mut *self.workspace;
        let TrieBuffers { band, columns, .. } = &mut *self.buffers;
        columns.clear();
        const { assert!(TRIE_BAND <= 1 << u8::BITS) };
        for (&end, column) in probes.bounds[1..].iter().zip(self.first_column % STRIP..) {
            columns.resize(end as usize - all.start, column as u8);
        }
        let mut block = empty_block(backend);
        let mut has_matches = false;
        for (columns, first) in columns.chunks(block_len::<B>()).zip(all.step_by(block_len::<B>())) {
            self.monitor.check()?;
            let keys = [probes.words[BUSY], probes.words[QUIET]];
            fill_with_range(backend, &mut block, keys, first..first + columns.len());
            let tables = tables.of::<TABLES>(backend, &block, rows, held);
            has_matches |=
                sparse::visit_matches::<B, TABLES>(backend, tables, paths, matches, |index, row| {
                    let cell = &mut band.row_mut(row)[usize::from(columns[index])];
                    *cell = cell.saturating_add(1);
                });
        }
        Ok(has_matches)
    }
}

/// Cuts each set of a probe list into octets, and fills up the last block with empty octets.
fn cut_into_octets<B: Backend>(backend: B, bounds: &[u32], first_column: usize, octets: &mut Records<3>) {
    let placements = (bounds[bounds.len() - 1] - bounds[0]) as usize;
    octets.truncate(0);
    kernel!(backend, || {
        let mut octets = octets.append(placements / OCTET + bounds.len() + block_octets::<B>());
        let offsets: [u32; MAX_LANES] = std::array::from_fn(|octet| (OCTET * octet) as u32);
        let (ahead, back) = (backend.load(&offsets), backend.load(&offsets.map(u32::wrapping_neg)));
        for (set, column) in bounds.windows(2).zip(first_column as u32..) {
            for start in (set[0]..set[1]).step_by(OCTET * B::LANES) {
                let left = set[1] - start;
                let lens = (backend.splat(left) + back).min(backend.splat(OCTET as u32));
                let count = (left as usize).div_ceil(OCTET).min(B::LANES);
                octets.push_first::<B>([backend.splat(start) + ahead, lens, backend.splat(column)], count);
            }
        }
        while !octets.added().is_multiple_of(block_octets::<B>()) {
            octets.push_first::<B>([backend.splat(0); 3], B::LANES - octets.added() % B::LANES);
        }
    });
}

/// Counts the matches between some paths on `rows` and a probe list, pair by pair.
fn matches_by_keys(rows: &[LatticeRow], paths: &[u32], probes: ProbeList<'_>) -> usize {
    let [busy, quiet] = [BUSY, QUIET].map(|word| &probes.words[word][probes.range()]);
    let matches = |&path: &u32| {
        let squares = rows.iter().enumerate();
        let key: Key =
            squares.map(|(queen, row)| row.keys[(path >> (QUEEN_BITS * queen)) as usize % MAX_WIDTH]).sum();
        let is_safe = |&(&busy, &quiet): &(&u32, &u32)| busy & key as u32 | quiet & (key >> 32) as u32 == 0;
        busy.iter().zip(quiet).filter(is_safe).count()
    };
    paths.iter().map(matches).sum()
}
