//! The dense kernel at a leaf of a trie, and the *tile* of bytes that it sums into.
//!
//! ```text
//! for each run of paths in the leaf:                 # a row of the matrix
//!     for each octet of the block:                   # a column of the band
//!         tile[column of the octet][run] += the matches between the run and the octet
//! ```
//!
//! The optimisations:
//!
//! 1. Do all octets at once, as the dense kernel does. One run gives a vector with a sum for each octet.
//! 2. Take a *group* of as many runs as a vector has bytes, and transpose their vectors. Each octet then has a vector
//!    with a sum for each run, which one instruction adds to its column of the tile.
//! 3. Transpose the columns back into rows only once, when the leaf is done with all blocks.

use super::band::{Band, add_to_cells};
use super::shape::SetRun;
use crate::engines::colours::counter::kernels::block::vector_octets;
use crate::engines::colours::counter::kernels::dense::sums_of_set;
use crate::engines::colours::counter::kernels::tables::QueenPairTable;
use crate::engines::colours::tuning::{BLOCK_VECTORS, TRIE_BAND};
use crate::simd::{Backend, MAX_LANES, Vector, kernel, largest_byte, transpose_bytes};

/// The paths of a leaf, and their [`SetRun`]s.
#[derive(Clone, Copy)]
pub(crate) struct LeafPaths<'a> {
    pub paths: &'a [u32],
    pub runs: &'a [u32],
}

impl<'a> LeafPaths<'a> {
    pub fn paths_of(self, run: usize) -> &'a [u32] {
        let len = |&run: &u32| SetRun(run).len();
        &self.paths[self.runs[..run].iter().map(len).sum()..][..len(&self.runs[run])]
    }
}

/// For each group and each column, a vector with a byte for each run. A byte stops at 255. All are zero between leaves.
pub(crate) struct Tile<B: Backend>(Vec<[B::Vector; TRIE_BAND]>);

impl<B: Backend> Default for Tile<B> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<B: Backend> Tile<B> {
    /// Adds the matches between a leaf and a block. `columns` has the band's column for each octet of the block.
    pub fn count_matches<const TABLES: usize>(
        &mut self,
        backend: B,
        tables: &[QueenPairTable<B>; TABLES],
        columns: &[u32],
        leaf: LeafPaths<'_>,
    ) {
        let groups = leaf.runs.chunks(vector_octets::<B>());
        if self.0.len() < groups.len() {
            self.0.resize(groups.len(), [backend.splat(0); TRIE_BAND]);
        }
        kernel!(backend, move || {
            let mut paths = leaf.paths;
            let mut sums = [[backend.splat(0); 4 * MAX_LANES]; BLOCK_VECTORS];
            for (runs, tile) in groups.zip(&mut self.0) {
                for at in 0..vector_octets::<B>() {
                    let run;
                    (run, paths) = paths.split_at(runs.get(at).map_or(0, |&run| SetRun(run).len()));
                    let sum = sums_of_set::<B, TABLES>(backend, tables, run);
                    for (sums, sum) in sums.iter_mut().zip(sum) {
                        sums[at] = sum;
                    }
                }
                for (sums, columns) in sums.iter().zip(columns.chunks_exact(vector_octets::<B>())) {
                    transpose_bytes(
                        backend,
                        sums,
                        #[inline(always)]
                        |octet, sums| {
                            let column = &mut tile[columns[octet] as usize % TRIE_BAND];
                            *column = column.saturating_add_bytes(sums);
                        },
                    );
                }
            }
        });
    }

    /// Moves the first `width` columns to the band, and clears them. Returns the run and the column of each byte that
    /// had reached 255.
    pub fn empty_into(&mut self, backend: B, band: &mut Band, runs: &[u32], width: usize) -> Vec<[usize; 2]> {
        let side = vector_octets::<B>();
        let mut full = Vec::new();
        kernel!(backend, || {
            for (group, (runs, tile)) in runs.chunks(side).zip(&mut self.0).enumerate() {
                for first in (0..width).step_by(side) {
                    let square = &mut tile[first..first + side];
                    if largest_byte(backend, square) == u8::MAX {
                        for (at, vector) in square.iter().enumerate() {
                            note_full_bytes(
                                vector.strips().as_flattened(),
                                [group * side, first + at],
                                &mut full,
                            );
                        }
                    }
                    transpose_bytes(
                        backend,
                        square,
                        #[inline(always)]
                        |at, sums| {
                            let Some(&run) = runs.get(at) else { return };
                            let mut bytes = [0; 4 * MAX_LANES];
                            sums.store_bytes(&mut bytes);
                            add_to_cells(&mut band.row_mut(SetRun(run).set())[first..first + side], &bytes);
                        },
                    );
                    square.fill(backend.splat(0));
                }
            }
        });
        full
    }
}

/// Adds the run and the column of each byte that is 255 to `full`. `words` is one vector of the tile.
#[cold]
fn note_full_bytes(words: &[u32], [first_run, column]: [usize; 2], full: &mut Vec<[usize; 2]>) {
    for run in 0..4 * words.len() {
        if words[run / 4].to_le_bytes()[run % 4] == u8::MAX {
            full.push([first_run + run, column]);
        }
    }
}
