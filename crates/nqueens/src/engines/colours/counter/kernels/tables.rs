//! Tables that say, for two queens of one lattice, which placements of a block leave both safe.
//!
//! A byte of a path gives the columns of two queens, and is the index into their table. The partners of a whole
//! placement are the AND of one entry of each table.

use super::block::{Block, SLABS};
use crate::board::members;
use crate::engines::colours::lattices::{Key, MAX_QUEENS, MAX_WIDTH, Row, SPARE_BIT};
use crate::simd::{Backend, kernel};

/// A bit for each placement of a block.
pub(crate) type Entry<B> = [<B as Backend>::Vector; SLABS];

/// An entry for each value of a byte, so that a look-up needs no check.
pub(crate) type Table<B> = [Entry<B>; MAX_WIDTH * MAX_WIDTH];

pub(crate) const MAX_TABLES: usize = MAX_QUEENS / 2;

/// Stands in for a row that a table lacks. Its one square is safe from all but gaps.
const NO_ROW: Row = Row { open: 1, keys: [SPARE_BIT; MAX_WIDTH] };

/// Memory for the tables of one block at a time.
pub(crate) struct Tables<B: Backend>(Vec<Table<B>>);

impl<B: Backend> Default for Tables<B> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<B: Backend> Tables<B> {
    /// Only those entries are right that a placement on `rows` can use if it keeps off the diagonals `held`. A spare
    /// table changes nothing.
    pub fn of<const TABLES: usize>(
        &mut self,
        backend: B,
        block: &Block<B>,
        rows: &[Row],
        held: Key,
    ) -> &[Table<B>; TABLES] {
        debug_assert!(rows.len() <= 2 * TABLES);
        if self.0.len() < TABLES {
            self.0.resize(TABLES, [[backend.splat(0); SLABS]; _]);
        }
        let tables = self.0.first_chunk_mut().expect("there are enough by now");
        kernel!(backend, || fill(backend, tables, block, rows, held));
        tables
    }
}

#[inline(always)]
fn fill<B: Backend>(backend: B, tables: &mut [Table<B>], block: &Block<B>, rows: &[Row], held: Key) {
    let mut safe_firsts = [[backend.splat(0); SLABS]; MAX_WIDTH];
    for (pair, table) in tables.iter_mut().enumerate() {
        let first = rows.get(2 * pair).unwrap_or(&NO_ROW);
        let second = rows.get(2 * pair + 1).unwrap_or(&NO_ROW);
        let first_columns = open_columns(first, held);
        for column in members(first_columns.into()) {
            safe_firsts[column] = safe::<B>(block, first.keys[column]);
        }
        for second_column in members(open_columns(second, held).into()) {
            let safe_second = safe::<B>(block, second.keys[second_column]);
            let entries = &mut table[second_column * MAX_WIDTH..][..MAX_WIDTH];
            for column in members(first_columns.into()) {
                entries[column] = and::<B>(safe_firsts[column], safe_second);
            }
        }
    }
}

/// The placements of the block that share no diagonal with the one that has this path.
#[inline(always)]
pub(crate) fn partners<B: Backend, const TABLES: usize>(tables: &[Table<B>; TABLES], path: u64) -> Entry<B> {
    let pairs = path.to_le_bytes();
    let mut partners = tables[0][usize::from(pairs[0])];
    for table in 1..TABLES {
        partners = and::<B>(partners, tables[table][usize::from(pairs[table])]);
    }
    partners
}

#[inline(always)]
fn open_columns(row: &Row, held: Key) -> u16 {
    let mut free = 0;
    for (column, key) in row.keys.iter().enumerate() {
        free |= u16::from(key & held == 0) << column;
    }
    row.open as u16 & free
}

/// The placements that hold neither diagonal of a square.
#[inline(always)]
fn safe<B: Backend>(block: &Block<B>, square: Key) -> Entry<B> {
    and::<B>(block[square.trailing_zeros() as usize], block[square.ilog2() as usize])
}

#[inline(always)]
fn and<B: Backend>(mut a: Entry<B>, b: Entry<B>) -> Entry<B> {
    for slab in 0..SLABS {
        a[slab] = a[slab] & b[slab];
    }
    a
}
