//! Passing a stream down a trie, and running a kernel at each leaf.

use super::band::{BAND, Band};
use super::shape::{Leaf, MAX_FORKS, Node, Run, Trie};
use super::tile::{Runs, Tile};
use crate::engines::colours::counter::kernels::block::{
    LANE, block_lanes, block_len, empty_block, fill_with_lanes, fill_with_run,
};
use crate::engines::colours::counter::kernels::choice::Kernel;
use crate::engines::colours::counter::kernels::{lanes, rare};
use crate::engines::colours::counter::matrix::{Matrix, UNKNOWN};
use crate::engines::colours::counter::stream::{Stream, StreamBuffer};
use crate::engines::colours::counter::workspace::Workspace;
use crate::engines::colours::lattices::{Key, MAX_WIDTH, Row};
use crate::engines::colours::lists::{BUSY, QUEEN_BITS, QUIET};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::{Backend, MAX_LANES, Records, STRIP, Vector, kernel};

/// The words of a lane: where it starts in the stream, its length, and its column of the band.
const START: usize = 0;
const LEN: usize = 1;
const COLUMN: usize = 2;

/// What a thread's descents use, besides its [`Workspace`].
pub(crate) struct Buffers<B: Backend> {
    band: Band,
    tile: Tile<B>,
    lanes: Records<3>,
    /// Without lanes: the column of each placement.
    columns: Vec<u8>,
}

impl<B: Backend> Default for Buffers<B> {
    fn default() -> Self {
        Self { band: Band::default(), tile: Tile::default(), lanes: Records::default(), columns: Vec::new() }
    }
}

/// Adds the pairs of a kept and a streamed placement that share no diagonal to a matrix.
pub(crate) struct Descent<'a, B: Backend> {
    pub backend: B,
    pub trie: &'a Trie,
    /// The matrix column of the stream's first set. The band starts with that column's panel.
    pub first_column: usize,
    pub matrix: &'a mut Matrix,
    pub workspace: &'a mut Workspace<B>,
    pub buffers: &'a mut Buffers<B>,
    pub monitor: &'a Monitor,
}

/// What the way to a node has settled.
#[derive(Clone, Copy)]
struct Prefix {
    queens_left: usize,
    columns: u32,
    diagonals: Key,
}

/// A leaf, and what is left of the stream there.
#[derive(Clone, Copy)]
struct Meeting<'a> {
    leaf: &'a Leaf,
    /// The rows of the leaf's paths, with the columns that are still open.
    rows: &'a [Row],
    /// No placement of either side is on these diagonals.
    held: Key,
    stream: Stream<'a>,
}

impl<B: Backend> Descent<'_, B> {
    /// Returns false only if there is no such pair.
    pub fn run(&mut self, stream: Stream<'_>) -> Result<bool> {
        let width = self.first_column % STRIP + stream.sets();
        debug_assert!(width <= BAND);
        self.buffers.band.clear(self.matrix.height());
        let mut levels = std::mem::take(&mut self.workspace.levels);
        levels.resize_with(levels.len().max(MAX_FORKS), StreamBuffer::default);
        let prefix = Prefix { queens_left: self.trie.rows.len(), columns: 0, diagonals: 0 };
        let has_matches = self.visit(&self.trie.root, prefix, stream, &mut levels);
        self.workspace.levels = levels;
        if has_matches.is_err() {
            // A leaf that was cut short has left its sums there.
            self.buffers.tile = Tile::default();
        }
        self.buffers.band.add_to(self.matrix, self.first_column / STRIP, width);
        has_matches
    }

    fn visit(
        &mut self,
        node: &Node,
        prefix: Prefix,
        stream: Stream<'_>,
        levels: &mut [StreamBuffer],
    ) -> Result<bool> {
        self.monitor.check()?;
        let branches = match node {
            _ if stream.range().is_empty() => return Ok(false),
            Node::Leaf(leaf) => return self.meet(leaf, prefix, stream),
            Node::Fork(branches) => branches,
        };
        let (level, deeper) = levels.split_first_mut().expect("a trie is no deeper than the levels");
        let queens_left = prefix.queens_left - 1;
        let mut has_matches = false;
        for (column, child) in branches {
            let square = self.trie.rows[queens_left].keys[*column];
            let judged = self.workspace.sieve.judge(self.backend, stream, square);
            let safe = judged.pass(self.backend, &[BUSY, QUIET], level);
            let (columns, diagonals) = (prefix.columns | 1 << column, prefix.diagonals | square);
            has_matches |= self.visit(child, Prefix { queens_left, columns, diagonals }, safe, deeper)?;
        }
        Ok(has_matches)
    }

    /// Picks the kernel that is compiled for the number of tables.
    fn meet(&mut self, leaf: &Leaf, prefix: Prefix, stream: Stream<'_>) -> Result<bool> {
        let rows = self.trie.rows[..prefix.queens_left].iter();
        let rows = &Vec::from_iter(rows.map(|row| Row { open: row.open & !prefix.columns, ..*row }));
        let kernel = match (self.trie.kernel, rows.len().div_ceil(2)) {
            (Kernel::Lanes, ..=2) => Self::in_lanes::<2>,
            (Kernel::Lanes, 3) => Self::in_lanes::<3>,
            (Kernel::Lanes, _) => Self::in_lanes::<{ lanes::MAX_QUEENS / 2 }>,
            (Kernel::Rare, ..=3) => Self::one_by_one::<3>,
            (Kernel::Rare, _) => Self::one_by_one::<{ lanes::MAX_QUEENS / 2 }>,
        };
        kernel(self, Meeting { leaf, rows, held: prefix.diagonals, stream })
    }

    fn in_lanes<const TABLES: usize>(&mut self, meeting: Meeting<'_>) -> Result<bool> {
        let Self { backend, trie, .. } = *self;
        let Meeting { leaf, rows, held, stream } = meeting;
        let first_column = self.first_column % STRIP;
        let leaf = Runs { paths: &trie.paths[leaf.paths.clone()], runs: &trie.rests[leaf.rests.clone()] };
        let Buffers { band, tile, lanes, .. } = &mut *self.buffers;
        cut_into_lanes(backend, stream.bounds, first_column, lanes);
        let mut block = empty_block(backend);
        for first in (0..lanes.len()).step_by(block_lanes::<B>()) {
            self.monitor.check()?;
            let [starts, lens, columns] = [START, LEN, COLUMN].map(|word| &lanes.word(word)[first..]);
            fill_with_lanes(backend, &mut block, [stream.words[BUSY], stream.words[QUIET]], starts, lens);
            let tables = self.workspace.tables.of::<TABLES>(backend, &block, rows, held);
            tile.tally(backend, tables, columns, leaf);
        }
        // A byte that is full may have missed some matches.
        for [run, column] in tile.empty_into(backend, band, leaf.runs, first_column + stream.sets()) {
            self.monitor.check()?;
            let set = column - first_column;
            let all = matches_by_keys(rows, leaf.paths_of(run), stream.narrowed(set..set + 1));
            let missed = all - usize::from(u8::MAX);
            let cell = &mut band.row_mut(Run(leaf.runs[run]).set())[column];
            *cell = cell.saturating_add(missed.try_into().unwrap_or(UNKNOWN));
        }
        Ok(true)
    }

    fn one_by_one<const TABLES: usize>(&mut self, meeting: Meeting<'_>) -> Result<bool> {
        let Self { backend, trie, .. } = *self;
        let Meeting { leaf, rows, held, stream } = meeting;
        let all = stream.range();
        let paths = [&trie.paths[leaf.paths.clone()], &trie.rests[leaf.rests.clone()]];
        let Workspace { tables, matches, .. } = &mut *self.workspace;
        let Buffers { band, columns, .. } = &mut *self.buffers;
        columns.clear();
        const { assert!(BAND <= 1 << u8::BITS) };
        for (&end, column) in stream.bounds[1..].iter().zip(self.first_column % STRIP..) {
            columns.resize(end as usize - all.start, column as u8);
        }
        let mut block = empty_block(backend);
        let mut has_matches = false;
        for (columns, first) in columns.chunks(block_len::<B>()).zip(all.step_by(block_len::<B>())) {
            self.monitor.check()?;
            let keys = [stream.words[BUSY], stream.words[QUIET]];
            fill_with_run(backend, &mut block, keys, first..first + columns.len());
            let tables = tables.of::<TABLES>(backend, &block, rows, held);
            has_matches |= rare::tally::<B, TABLES>(backend, tables, paths, matches, |place, row| {
                let cell = &mut band.row_mut(row)[usize::from(columns[place])];
                *cell = cell.saturating_add(1);
            });
        }
        Ok(has_matches)
    }
}

/// Cuts each set of a stream into lanes, and fills the last block up with empty ones.
fn cut_into_lanes<B: Backend>(backend: B, bounds: &[u32], first_column: usize, lanes: &mut Records<3>) {
    let placements = (bounds[bounds.len() - 1] - bounds[0]) as usize;
    lanes.truncate(0);
    kernel!(backend, || {
        let mut lanes = lanes.append(placements / LANE + bounds.len() + block_lanes::<B>());
        let offsets: [u32; MAX_LANES] = std::array::from_fn(|lane| (LANE * lane) as u32);
        let (ahead, back) = (backend.load(&offsets), backend.load(&offsets.map(u32::wrapping_neg)));
        for (set, column) in bounds.windows(2).zip(first_column as u32..) {
            for start in (set[0]..set[1]).step_by(LANE * B::LANES) {
                let left = set[1] - start;
                let lens = (backend.splat(left) + back).min(backend.splat(LANE as u32));
                let count = (left as usize).div_ceil(LANE).min(B::LANES);
                lanes.push_first::<B>([backend.splat(start) + ahead, lens, backend.splat(column)], count);
            }
        }
        while !lanes.added().is_multiple_of(block_lanes::<B>()) {
            lanes.push_first::<B>([backend.splat(0); 3], B::LANES - lanes.added() % B::LANES);
        }
    });
}

/// Tries each pair of a path on `rows` and a streamed placement.
fn matches_by_keys(rows: &[Row], paths: &[u32], stream: Stream<'_>) -> usize {
    let [busy, quiet] = [BUSY, QUIET].map(|word| &stream.words[word][stream.range()]);
    let matches = |&path: &u32| {
        let squares = rows.iter().enumerate();
        let key: Key =
            squares.map(|(queen, row)| row.keys[(path >> (QUEEN_BITS * queen)) as usize % MAX_WIDTH]).sum();
        let is_safe = |&(&busy, &quiet): &(&u32, &u32)| busy & key as u32 | quiet & (key >> 32) as u32 == 0;
        busy.iter().zip(quiet).filter(is_safe).count()
    };
    paths.iter().map(matches).sum()
}
