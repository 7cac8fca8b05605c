//! Tables that say which placements of a block match two given queens.
//!
//! Each byte of a path has the columns of two queens, and is the index into the table for their two rows:
//!
//! ```text
//!   path    │ queen 5 │ queen 4 │ queen 3 │ queen 2 │ queen 1 │ queen 0 │
//!           └──── byte 2 ───────┴──── byte 1 ───────┴──── byte 0 ───────┘
//!
//!   matches =  table 2[byte 2]  &  table 1[byte 1]  &  table 0[byte 0]
//! ```

use super::block::Block;
use crate::board::members;
use crate::engines::colours::lattices::{Key, LatticeRow, MAX_QUEENS, MAX_WIDTH, SPARE_BIT};
use crate::engines::colours::tuning::BLOCK_VECTORS;
use crate::simd::{Backend, kernel};

/// A bit for each placement of a block.
pub(crate) type BlockBits<B> = [<B as Backend>::Vector; BLOCK_VECTORS];

/// An entry for each value of a byte, so that a look-up needs no check.
pub(crate) type QueenPairTable<B> = [BlockBits<B>; MAX_WIDTH * MAX_WIDTH];

pub(crate) const MAX_TABLES: usize = MAX_QUEENS / 2;

/// Stands in for a missing row, when the number of queens is odd or a table is spare. Its one square attacks nothing.
pub(crate) const NO_ROW: LatticeRow = LatticeRow { open: 1, keys: [SPARE_BIT; MAX_WIDTH] };

/// Memory for the tables of one block at a time.
pub(crate) struct Tables<B: Backend>(Vec<QueenPairTable<B>>);

impl<B: Backend> Default for Tables<B> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<B: Backend> Tables<B> {
    /// Makes the tables for looking up placements on `rows`. To save time it leaves out the squares on the diagonals
    /// `held`, so no placement that is looked up may hold any of them. `TABLES` may be more than the rows need.
    pub fn of<const TABLES: usize>(
        &mut self,
        backend: B,
        block: &Block<B>,
        rows: &[LatticeRow],
        held: Key,
    ) -> &[QueenPairTable<B>; TABLES] {
        debug_assert!(rows.len() <= 2 * TABLES);
        if self.0.len() < TABLES {
            self.0.resize(TABLES, [[backend.splat(0); BLOCK_VECTORS]; _]);
        }
        let tables = self.0.first_chunk_mut().expect("there are enough by now");
        kernel!(backend, || fill(backend, tables, block, rows, held));
        tables
    }
}

#[inline(always)]
fn fill<B: Backend>(
    backend: B,
    tables: &mut [QueenPairTable<B>],
    block: &Block<B>,
    rows: &[LatticeRow],
    held: Key,
) {
    let mut safe_firsts = [[backend.splat(0); BLOCK_VECTORS]; MAX_WIDTH];
    for (pair, table) in tables.iter_mut().enumerate() {
        let first = rows.get(2 * pair).unwrap_or(&NO_ROW);
        let second = rows.get(2 * pair + 1).unwrap_or(&NO_ROW);
        let first_columns = open_columns(first, held);
        for column in members(first_columns.into()) {
            safe_firsts[column] = safe_from::<B>(block, first.keys[column]);
        }
        for second_column in members(open_columns(second, held).into()) {
            let safe_second = safe_from::<B>(block, second.keys[second_column]);
            let entries = &mut table[second_column * MAX_WIDTH..][..MAX_WIDTH];
            for column in members(first_columns.into()) {
                entries[column] = and::<B>(safe_firsts[column], safe_second);
            }
        }
    }
}

/// The placements of the block that share no diagonal with the one that has this path.
#[inline(always)]
pub(crate) fn matches_of<B: Backend, const TABLES: usize>(
    tables: &[QueenPairTable<B>; TABLES],
    path: u64,
) -> BlockBits<B> {
    let pairs = path.to_le_bytes();
    let mut matching = tables[0][usize::from(pairs[0])];
    for table in 1..TABLES {
        matching = and::<B>(matching, tables[table][usize::from(pairs[table])]);
    }
    matching
}

#[inline(always)]
fn open_columns(row: &LatticeRow, held: Key) -> u16 {
    let mut free = 0;
    for (column, key) in row.keys.iter().enumerate() {
        free |= u16::from(key & held == 0) << column;
    }
    row.open as u16 & free
}

/// The placements that hold neither diagonal of a square.
#[inline(always)]
pub(crate) fn safe_from<B: Backend>(block: &Block<B>, square: Key) -> BlockBits<B> {
    and::<B>(block[square.trailing_zeros() as usize], block[square.ilog2() as usize])
}

#[inline(always)]
fn and<B: Backend>(mut a: BlockBits<B>, b: BlockBits<B>) -> BlockBits<B> {
    for vector in 0..BLOCK_VECTORS {
        a[vector] = a[vector] & b[vector];
    }
    a
}
