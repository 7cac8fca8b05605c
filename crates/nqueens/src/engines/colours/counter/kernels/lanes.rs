//! The kernel for frequent matches, which counts them without looking at any.
//!
//! The eight placements in a byte of a slab have one set of columns, so their matches with one other set all belong to
//! one cell. Counting the bits of each byte, and adding over that set, gives a vector of sums. Sixteen such vectors are
//! transposed, so that each lane has sixteen sums side by side, as its cells are.

use std::ops::Range;

use super::block::{LANE, SLABS};
use super::tables::{Entry, Table, partners};
use crate::engines::colours::counter::matrix::{Cells, Matrix};
use crate::simd::{Backend, MAX_LANES, STRIP, Vector, largest_byte, transpose_strips};

/// This kernel reads only the first word of a path.
pub(crate) const MAX_QUEENS: usize = 8;

/// Placements by their paths. Those of the i-th set of columns run from the i-th bound to the next.
#[derive(Clone, Copy)]
pub(crate) struct Sets<'a> {
    pub paths: &'a [u32],
    pub bounds: &'a [u32],
}

/// For each slab, a vector of sums for each set of a panel.
type Sums<B> = [[<B as Backend>::Vector; STRIP]; SLABS];

/// Adds the matches between a block and some sets, the first of which is `first_column` of the matrix. A lane's sum is
/// trusted if it is below `ceiling`.
#[inline(always)]
pub(crate) fn tally<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[Table<B>; TABLES],
    rows: &[u16],
    sets: Sets<'_>,
    first_column: usize,
    matrix: &mut Matrix,
    ceiling: u8,
) {
    debug_assert!(usize::from(ceiling) >= LANE);
    let (mut set, count) = (0, sets.bounds.len() - 1);
    let mut sums = [[backend.splat(0); STRIP]; SLABS];
    while set < count {
        let (panel, first_slot) = ((first_column + set) / STRIP, (first_column + set) % STRIP);
        let end = count.min(set + STRIP - first_slot);
        let bounds = &sets.bounds[set..=end];
        if bounds.len() <= STRIP {
            // The sets are only a part of this panel.
            sums = [[backend.splat(0); STRIP]; SLABS];
        }
        let largest =
            add_up::<B, TABLES>(backend, tables, sets.paths, bounds, 0..u32::MAX, first_slot, &mut sums);
        if largest < ceiling {
            add_to_panel::<B>(&sums, rows, matrix.panel_mut(panel));
        } else {
            // A byte may have overflowed. With so few placements of each set at a time, none can.
            let step = u32::from(ceiling) / LANE as u32;
            let longest = bounds.windows(2).map(|set| set[1] - set[0]).max().unwrap_or(0);
            for first in (0..longest).step_by(step as usize) {
                add_up::<B, TABLES>(
                    backend,
                    tables,
                    sets.paths,
                    bounds,
                    first..first + step,
                    first_slot,
                    &mut sums,
                );
                add_to_panel::<B>(&sums, rows, matrix.panel_mut(panel));
            }
        }
        set = end;
    }
}

/// Sums the matches of a `stretch` of each set's placements, and returns the largest sum.
#[inline(always)]
fn add_up<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[Table<B>; TABLES],
    paths: &[u32],
    bounds: &[u32],
    stretch: Range<u32>,
    first_slot: usize,
    sums: &mut Sums<B>,
) -> u8 {
    let mut largest = backend.splat(0);
    for (set, slot) in bounds.windows(2).zip(first_slot..STRIP) {
        let paths = &paths[set[0] as usize..set[1] as usize];
        let paths = &paths[paths.len().min(stretch.start as usize)..paths.len().min(stretch.end as usize)];
        let sum = sums_of_set::<B, TABLES>(backend, tables, paths);
        for slab in 0..SLABS {
            sums[slab][slot] = sum[slab];
            largest = largest.max_bytes(sum[slab]);
        }
    }
    largest_byte(backend, &[largest])
}

/// For each lane of the block, how many matches it has with these paths, or 255 if it has more.
#[inline(always)]
pub(crate) fn sums_of_set<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[Table<B>; TABLES],
    paths: &[u32],
) -> Entry<B> {
    let mut sums = [backend.splat(0); SLABS];
    for &path in paths {
        let partners = partners::<B, TABLES>(tables, path.into());
        for slab in 0..SLABS {
            sums[slab] = sums[slab].saturating_add_bytes(partners[slab].count_ones_in_bytes());
        }
    }
    sums
}

#[inline(always)]
fn add_to_panel<B: Backend>(sums: &Sums<B>, rows: &[u16], panel: &mut [Cells]) {
    for (sums, rows) in sums.iter().zip(rows.chunks_exact(4 * B::LANES)) {
        // Strip s of vector i then has the sums of lane 16 s + i.
        let mut bytes = [[0; 4 * MAX_LANES]; STRIP];
        let transposed = transpose_strips(*sums);
        for at in 0..STRIP {
            transposed[at].store_bytes(&mut bytes[at]);
        }
        // Loading a strip is cheaper than taking it out of a register, as the compiler would.
        let bytes = std::hint::black_box(&bytes);
        for (strip, rows) in rows.chunks_exact(STRIP).enumerate() {
            for (bytes, &row) in bytes.iter().zip(rows) {
                let cells = &mut panel[usize::from(row)];
                let mut new = *cells;
                for at in 0..STRIP {
                    new.0[at] = new.0[at].saturating_add(bytes[strip * STRIP + at].into());
                }
                *cells = new;
            }
        }
    }
}
