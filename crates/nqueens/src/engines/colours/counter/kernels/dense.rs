//! The kernel for many matches. It counts them without visiting any.
//!
//! It needs a block in which all eight placements of an octet take the same columns, so that an octet belongs to one
//! row of the matrix:
//!
//! ```text
//! for each set of columns of the probe side:         # a column of the matrix
//!     for each octet of the block:                   # a row of the matrix
//!         for each path of that set:
//!             matrix[row of the octet][set] += how many placements of the octet match the path
//! ```
//!
//! The optimisations:
//!
//! 1. Do all octets at once. The tables give a bit for each match, so we count the bits of each byte of a vector, and
//!    add those counts up in bytes.
//! 2. Add to the matrix for sixteen sets at a time. We transpose their sixteen vectors of sums, so that the sums of one
//!    octet lie side by side, as its cells do.
//! 3. Let a byte stop at 255 and not wrap round. If one gets there, we sum those sets again, a few paths at a time.

use std::ops::Range;

use super::block::OCTET;
use super::tables::{BlockBits, QueenPairTable, matches_of};
use crate::engines::colours::counter::matrix::{Cells, Matrix};
use crate::engines::colours::lists::QUEENS_IN_A_PATH;
use crate::engines::colours::tuning::BLOCK_VECTORS;
use crate::simd::{Backend, MAX_LANES, STRIP, Vector, kernel, largest_byte, transpose_strips};

/// The most queens in a path. This kernel reads only the first word of a path.
pub(crate) const MAX_DENSE_QUEENS: usize = QUEENS_IN_A_PATH;

/// Paths, grouped by their sets of columns. The paths of set i are those in `bounds[i]..bounds[i + 1]`.
#[derive(Clone, Copy)]
pub(crate) struct Sets<'a> {
    pub paths: &'a [u32],
    pub bounds: &'a [u32],
}

/// For each bit vector of the block and each set of a panel, a vector with a byte for each octet.
type Sums<B> = [[<B as Backend>::Vector; STRIP]; BLOCK_VECTORS];

/// Adds the matches between a block and some sets to the matrix. `rows` has the matrix row of each octet, and the first
/// set is `first_column` of the matrix. An octet's sum is trusted only if it is below `ceiling`.
#[inline(always)]
pub(crate) fn count_matches<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[QueenPairTable<B>; TABLES],
    rows: &[u16],
    sets: Sets<'_>,
    first_column: usize,
    matrix: &mut Matrix,
    ceiling: u8,
) {
    debug_assert!(usize::from(ceiling) >= OCTET);
    let (mut set, count) = (0, sets.bounds.len() - 1);
    let mut sums = [[backend.splat(0); STRIP]; BLOCK_VECTORS];
    while set < count {
        let (panel, first_offset) = ((first_column + set) / STRIP, (first_column + set) % STRIP);
        let end = count.min(set + STRIP - first_offset);
        let bounds = &sets.bounds[set..=end];
        if bounds.len() <= STRIP {
            // The sets are only a part of this panel.
            sums = [[backend.splat(0); STRIP]; BLOCK_VECTORS];
        }
        let largest =
            add_up::<B, TABLES>(backend, tables, sets.paths, bounds, 0..u32::MAX, first_offset, &mut sums);
        if largest < ceiling {
            add_to_panel(backend, &sums, rows, matrix.panel_mut(panel));
        } else {
            // A byte may have overflowed. With so few placements of each set at a time, none can.
            let step = u32::from(ceiling) / OCTET as u32;
            let longest = bounds.windows(2).map(|set| set[1] - set[0]).max().unwrap_or(0);
            for first in (0..longest).step_by(step as usize) {
                add_up::<B, TABLES>(
                    backend,
                    tables,
                    sets.paths,
                    bounds,
                    first..first + step,
                    first_offset,
                    &mut sums,
                );
                add_to_panel(backend, &sums, rows, matrix.panel_mut(panel));
            }
        }
        set = end;
    }
}

/// Sums the matches of each set, using only the paths at the positions `wanted` within the set. Returns the largest
/// sum.
#[inline(always)]
fn add_up<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[QueenPairTable<B>; TABLES],
    paths: &[u32],
    bounds: &[u32],
    wanted: Range<u32>,
    first_offset: usize,
    sums: &mut Sums<B>,
) -> u8 {
    let mut largest = backend.splat(0);
    for (set, offset) in bounds.windows(2).zip(first_offset..STRIP) {
        let paths = &paths[set[0] as usize..set[1] as usize];
        let paths = &paths[paths.len().min(wanted.start as usize)..paths.len().min(wanted.end as usize)];
        let sum = sums_of_set::<B, TABLES>(backend, tables, paths);
        for vector in 0..BLOCK_VECTORS {
            sums[vector][offset] = sum[vector];
            largest = largest.max_bytes(sum[vector]);
        }
    }
    largest_byte(backend, &[largest])
}

/// For each octet of the block, how many matches it has with these paths, or 255 if it has more.
#[inline(always)]
pub(crate) fn sums_of_set<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[QueenPairTable<B>; TABLES],
    paths: &[u32],
) -> BlockBits<B> {
    let mut sums = [backend.splat(0); BLOCK_VECTORS];
    for &path in paths {
        let matching = matches_of::<B, TABLES>(tables, path.into());
        for vector in 0..BLOCK_VECTORS {
            sums[vector] = sums[vector].saturating_add_bytes(matching[vector].count_ones_in_bytes());
        }
    }
    sums
}

/// This has its own `kernel!`, so that it is not compiled again for each number of tables.
#[inline(never)]
fn add_to_panel<B: Backend>(backend: B, sums: &Sums<B>, rows: &[u16], panel: &mut [Cells]) {
    kernel!(backend, move || {
        for (sums, rows) in sums.iter().zip(rows.chunks_exact(4 * B::LANES)) {
            // After the transposition, strip s of vector i has the sixteen sums of octet 16 s + i.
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
    });
}
