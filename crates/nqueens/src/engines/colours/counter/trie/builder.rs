//! Sorting the build side into a trie. It is a radix sort in place, which starts at the last queen and stops when few
//! placements are left.

use std::ops::Range;

use super::shape::{Leaf, SetRun, Trie, TrieNode};
use crate::board::members;
use crate::engines::colours::counter::kernels::choice::Kernel;
use crate::engines::colours::counter::kernels::dense::MAX_DENSE_QUEENS as MAX_LEAF_QUEENS;
use crate::engines::colours::lattices::{Key, LatticeRow, MAX_QUEENS, MAX_WIDTH};
use crate::engines::colours::lists::{PATH, PlacementList, QUEEN_BITS, REST, SET_SHIFT};
use crate::engines::colours::tuning::MAX_FORKS;
use crate::error::Result;
use crate::machine::Monitor;

const _: () = assert!(MAX_QUEENS - MAX_FORKS <= MAX_LEAF_QUEENS);

impl Trie {
    /// Empties the trie, and prepares it for placements on `rows`. The forks use the last rows, so we put those rows
    /// last whose queens attack the most squares of the probe side.
    pub fn start(&mut self, mut rows: Vec<LatticeRow>, probe_squares: &[u32]) {
        let attacked = |square: Key| {
            probe_squares[square.trailing_zeros() as usize] + probe_squares[square.ilog2() as usize]
        };
        rows.sort_by_key(|row| {
            let total: u32 = members(row.open).map(|column| attacked(row.keys[column])).sum();
            total * MAX_WIDTH as u32 / row.open.count_ones().max(1)
        });
        self.rows = rows;
        self.root = TrieNode::Fork(Vec::new());
        self.paths.clear();
        self.rests.clear();
    }

    pub fn add(&mut self, list: &PlacementList) {
        self.paths.extend(list.records.word(PATH));
        self.rests.extend(list.records.word(REST));
    }

    /// Sorts the placements that were added. A leaf gets at most `leaf` placements, unless there may be no more forks.
    pub fn finish(&mut self, kernel: Kernel, leaf: usize, monitor: &Monitor) -> Result<()> {
        self.kernel = kernel;
        let (all, queens) = (0..self.paths.len(), self.rows.len());
        self.root = TrieBuilder { trie: self, leaf, monitor }.node(all, queens)?;
        Ok(())
    }
}

struct TrieBuilder<'a> {
    trie: &'a mut Trie,
    leaf: usize,
    monitor: &'a Monitor,
}

impl TrieBuilder<'_> {
    /// Makes a node of the placements in `range`. They differ only in their first `queens` queens.
    fn node(&mut self, range: Range<usize>, queens: usize) -> Result<TrieNode> {
        let may_fork = queens > 0 && self.trie.rows.len() - queens < MAX_FORKS;
        if queens <= MAX_LEAF_QUEENS && (range.len() <= self.leaf || !may_fork) {
            return Ok(TrieNode::Leaf(self.leaf(range, queens)));
        }
        let mut branches = Vec::new();
        for (column, range) in self.sort_by_queen(range, queens - 1)?.into_iter().enumerate() {
            if !range.is_empty() {
                branches.push((column, self.node(range, queens - 1)?));
            }
        }
        Ok(TrieNode::Fork(branches))
    }

    /// Sorts by the column of one queen, and returns where each column's placements then are.
    fn sort_by_queen(&mut self, range: Range<usize>, queen: usize) -> Result<[Range<usize>; MAX_WIDTH]> {
        let Trie { paths, rests, .. } = &mut *self.trie;
        let column_of = |path: u32, rest: u32| {
            ((u64::from(rest) << 32 | u64::from(path)) >> (QUEEN_BITS * queen)) as usize % MAX_WIDTH
        };
        let mut lens = [0; MAX_WIDTH];
        for at in range.clone() {
            self.monitor.check()?;
            lens[column_of(paths[at], rests[at])] += 1;
        }
        let mut end = range.start;
        let homes = lens.map(|len| {
            end += len;
            end - len..end
        });
        // Each swap moves one placement to its column's range. We go on to the next position, and not with the
        // placement that was swapped in, so that the processor can overlap the swaps.
        let mut unsorted = homes.clone();
        while unsorted.iter().any(|range| !range.is_empty()) {
            for column in 0..MAX_WIDTH {
                for at in unsorted[column].clone() {
                    self.monitor.check()?;
                    let home = &mut unsorted[column_of(paths[at], rests[at])];
                    paths.swap(at, home.start);
                    rests.swap(at, home.start);
                    home.start += 1;
                }
            }
        }
        Ok(homes)
    }

    fn leaf(&mut self, range: Range<usize>, queens: usize) -> Leaf {
        let (paths, rests) = (&mut self.trie.paths[range.clone()], &mut self.trie.rests[range.clone()]);
        let own_queens = ((1u64 << (QUEEN_BITS * queens)) - 1) as u32;
        paths.iter_mut().for_each(|path| *path &= own_queens);
        let rests = match self.trie.kernel {
            Kernel::Dense => gather_runs(paths, rests),
            Kernel::Sparse => range.len(),
        };
        Leaf { rests: range.start..range.start + rests, paths: range }
    }
}

/// Groups the paths by their sets, writes a [`SetRun`] for each set over the start of `rests`, and returns the number
/// of runs. The runs are sorted by length, so that the processor can predict where each ends.
fn gather_runs(paths: &mut [u32], rests: &mut [u32]) -> usize {
    let mut placements =
        Vec::from_iter(rests.iter().map(|rest| rest >> SET_SHIFT).zip(paths.iter().copied()));
    placements.sort_unstable_by_key(|&(set, _)| set);
    let mut runs = Vec::from_iter(placements.chunk_by(|a, b| a.0 == b.0));
    runs.sort_by_key(|run| run.len());
    for (to, &(_, path)) in paths.iter_mut().zip(runs.iter().copied().flatten()) {
        *to = path;
    }
    for (to, run) in rests.iter_mut().zip(&runs) {
        *to = SetRun::new(run[0].0 as usize, run.len()).0;
    }
    runs.len()
}
