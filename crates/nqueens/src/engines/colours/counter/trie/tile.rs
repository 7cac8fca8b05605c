//! The lane kernel at a leaf, and the bytes that it sums into.
//!
//! A run of paths gives a vector with a sum for each lane, and several lanes belong to one column of the band. So as
//! many runs as a vector has bytes are taken together, as a group, and transposed: a lane is then a vector, and is
//! added to its column at once. When the leaf is done, the columns are transposed back into rows.

use super::band::{BAND, Band, add_to_cells};
use super::shape::Run;
use crate::engines::colours::counter::kernels::block::{SLABS, slab_lanes};
use crate::engines::colours::counter::kernels::lanes::sums_of_set;
use crate::engines::colours::counter::kernels::tables::Table;
use crate::simd::{Backend, MAX_LANES, Vector, kernel, largest_byte, transpose_bytes};

/// The paths of a leaf, and their [`Run`]s.
#[derive(Clone, Copy)]
pub(crate) struct Runs<'a> {
    pub paths: &'a [u32],
    pub runs: &'a [u32],
}

impl<'a> Runs<'a> {
    pub fn paths_of(self, run: usize) -> &'a [u32] {
        let len = |&run: &u32| Run(run).len();
        &self.paths[self.runs[..run].iter().map(len).sum()..][..len(&self.runs[run])]
    }
}

/// For each group and each column, a vector with a byte for each run. A byte stops at 255. All are zero between leaves.
pub(crate) struct Tile<B: Backend>(Vec<[B::Vector; BAND]>);

impl<B: Backend> Default for Tile<B> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<B: Backend> Tile<B> {
    /// Adds the matches of a leaf with a block, whose lanes have these `columns`.
    pub fn tally<const TABLES: usize>(
        &mut self,
        backend: B,
        tables: &[Table<B>; TABLES],
        columns: &[u32],
        leaf: Runs<'_>,
    ) {
        let groups = leaf.runs.chunks(slab_lanes::<B>());
        if self.0.len() < groups.len() {
            self.0.resize(groups.len(), [backend.splat(0); BAND]);
        }
        kernel!(backend, move || {
            let mut paths = leaf.paths;
            let mut sums = [[backend.splat(0); 4 * MAX_LANES]; SLABS];
            for (runs, tile) in groups.zip(&mut self.0) {
                for at in 0..slab_lanes::<B>() {
                    let run;
                    (run, paths) = paths.split_at(runs.get(at).map_or(0, |&run| Run(run).len()));
                    let sum = sums_of_set::<B, TABLES>(backend, tables, run);
                    for (sums, sum) in sums.iter_mut().zip(sum) {
                        sums[at] = sum;
                    }
                }
                for (sums, columns) in sums.iter().zip(columns.chunks_exact(slab_lanes::<B>())) {
                    transpose_bytes(
                        backend,
                        sums,
                        #[inline(always)]
                        |lane, sums| {
                            let column = &mut tile[columns[lane] as usize % BAND];
                            *column = column.saturating_add_bytes(sums);
                        },
                    );
                }
            }
        });
    }

    /// Moves the first `width` columns to the band. Returns where a byte was full: the place of each run, and a column.
    pub fn empty_into(&mut self, backend: B, band: &mut Band, runs: &[u32], width: usize) -> Vec<[usize; 2]> {
        let side = slab_lanes::<B>();
        let mut full = Vec::new();
        kernel!(backend, || {
            for (group, (runs, tile)) in runs.chunks(side).zip(&mut self.0).enumerate() {
                for first in (0..width).step_by(side) {
                    let square = &mut tile[first..first + side];
                    if largest_byte(backend, square) == u8::MAX {
                        full.extend(
                            full_bytes::<B>(square).map(|[run, at]| [group * side + run, first + at]),
                        );
                    }
                    transpose_bytes(
                        backend,
                        square,
                        #[inline(always)]
                        |at, sums| {
                            let Some(&run) = runs.get(at) else { return };
                            let mut bytes = [0; 4 * MAX_LANES];
                            sums.store_bytes(&mut bytes);
                            add_to_cells(&mut band.row_mut(Run(run).set())[first..first + side], &bytes);
                        },
                    );
                    square.fill(backend.splat(0));
                }
            }
        });
        full
    }
}

/// The place of each byte that is 255, and that of its vector.
#[cold]
fn full_bytes<B: Backend>(vectors: &[B::Vector]) -> impl Iterator<Item = [usize; 2]> {
    vectors.iter().enumerate().flat_map(|(at, vector)| {
        let bytes = vector.strips().as_flattened().iter().flat_map(|word| word.to_le_bytes());
        bytes.enumerate().filter(|&(_, byte)| byte == u8::MAX).map(move |(run, _)| [run, at])
    })
}
