//! The two lattices of a colour, laid out so that a few instructions test a group of one against a group of the other.
//!
//! For each even row, a group on the odd rows has a *table*. It says which of the group's placements leave each square
//! of that row safe. A group on the even rows has the column of each queen, and so the place to look in the table of
//! her row:
//!
//! ```text
//!   a group on the even rows                a group on the odd rows
//!             placement   0   1   2                  column    0     1     2
//!   column of queen 0   │ 2 │ 0 │ 1 │       her row's table │ 011 │ 110 │ 101 │    a bit for each placement
//!   column of queen 1   │ 0 │ 2 │ 2 │       her row's table │ 110 │ 011 │ 001 │
//! ```
//!
//! Placement 0 on the left has its queens in columns 2 and 0, and so finds the entries 101 and 110. Their AND is 100:
//! it matches only the third placement on the right. One shuffle of bytes looks up one queen in each of sixteen
//! placements. A byte has only eight bits, so each strip of a table is for an *octet* of its group: eight placements.

use std::ops::Range;

use super::groups::LatticeGroups;
use crate::board::members;
use crate::engines::colours::counter::{NO_ROW, OCTET, ProbeList, empty_block, fill_with_octets, safe_from};
use crate::engines::colours::lattices::{LatticeRow, MAX_WIDTH};
use crate::engines::colours::lists::{BUSY, QUEEN_BITS, QUEENS_IN_A_PATH, QUIET};
use crate::engines::colours::tuning::BLOCK_VECTORS;
use crate::simd::{Backend, MAX_LANES, STRIP, kernel, transpose_strips};

/// The length of a group on the even rows.
pub(super) const EVEN_GROUP: usize = STRIP;

/// The length of a group on the odd rows.
pub(super) const fn odd_group<B: Backend>() -> usize {
    OCTET * strips::<B>()
}

/// No group of any back end is longer.
pub(super) const MAX_GROUP: usize = OCTET * MAX_LANES * size_of::<u32>() / STRIP;

const fn strips<B: Backend>() -> usize {
    B::LANES * size_of::<u32>() / STRIP
}

/// The kernel is compiled for only these numbers of queens on the even rows. Nearly all cells have one of the first
/// two.
pub(super) const LOOK_UPS: [usize; 3] = [4, 5, QUEENS_IN_A_PATH];

/// The padding of a group stands in this column. No lattice of the finder is so wide, so it matches nothing.
const NO_COLUMN: u8 = MAX_WIDTH as u8 - 1;

/// The placements on some even rows.
pub(super) struct EvenGroups {
    pub groups: LatticeGroups,
    /// The row of each queen that is looked up. To make up one of the [`LOOK_UPS`], the first queen is repeated.
    pub rows: Vec<usize>,
    /// For each group and each of those queens, her column in each placement.
    pub columns: Vec<[u8; EVEN_GROUP]>,
}

impl EvenGroups {
    pub fn new(list: ProbeList<'_>, filled_rows: u32) -> Self {
        let mut queens = Vec::from_iter(members(filled_rows).enumerate());
        let look_ups =
            LOOK_UPS.into_iter().find(|&enough| enough >= queens.len()).unwrap_or(QUEENS_IN_A_PATH);
        // A placement without queens looks up the one square of `NO_ROW`.
        queens.resize(look_ups, queens.first().copied().unwrap_or((0, 0)));
        let (groups, ranges) = LatticeGroups::cut(list, EVEN_GROUP);
        let mut columns = Vec::with_capacity(ranges.len() * look_ups);
        for (paths, range) in groups.paths.as_chunks::<EVEN_GROUP>().0.iter().zip(&ranges) {
            columns.extend(queens.iter().map(|&(queen, _)| {
                let mut columns = paths.map(|path| (path >> (QUEEN_BITS * queen)) as u8 % MAX_WIDTH as u8);
                for (column, at) in columns.iter_mut().zip(0u8..) {
                    *column = if at < range.len() as u8 { *column } else { NO_COLUMN };
                }
                columns
            }));
        }
        Self { groups, rows: queens.into_iter().map(|(_, row)| row).collect(), columns }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.columns[..]) + size_of_val(&self.groups.paths[..])
    }
}

/// The placements on some odd rows.
pub(super) struct OddGroups<B: Backend> {
    pub groups: LatticeGroups,
    /// The tables of one group after another. [`MAX_WIDTH`] tables of slack follow, so that one bounds check serves
    /// a whole group.
    pub tables: Vec<B::Vector>,
    pub tables_in_a_group: usize,
}

impl<B: Backend> Default for OddGroups<B> {
    fn default() -> Self {
        Self { groups: LatticeGroups::default(), tables: Vec::new(), tables_in_a_group: 0 }
    }
}

impl<B: Backend> OddGroups<B> {
    /// We make the tables from the counter's blocks, which say for each diagonal which placements leave it free. So
    /// many groups fill a block.
    const IN_A_BLOCK: usize = BLOCK_VECTORS * STRIP;

    /// Overwrites the groups with those of `list`. `even_rows` is empty if the other lattice has no queens.
    pub fn fill(&mut self, backend: B, list: ProbeList<'_>, even_rows: &[LatticeRow]) {
        let rows = if even_rows.is_empty() { &[NO_ROW] } else { even_rows };
        let ranges;
        (self.groups, ranges) = LatticeGroups::cut(list, odd_group::<B>());
        self.tables_in_a_group = rows.len();
        let len = ranges.len().next_multiple_of(STRIP) * rows.len() + MAX_WIDTH;
        self.tables.resize(len.max(self.tables.len()), backend.splat(0));

        let mut block = empty_block(backend);
        let tables = self.tables.chunks_mut(Self::IN_A_BLOCK * rows.len());
        for (ranges, tables) in ranges.chunks(Self::IN_A_BLOCK).zip(tables) {
            let [starts, lens] = Self::octets(ranges);
            fill_with_octets(backend, &mut block, [list.words[BUSY], list.words[QUIET]], &starts, &lens);
            kernel!(backend, || {
                for vector in 0..ranges.len().div_ceil(STRIP) {
                    for (index, row) in rows.iter().enumerate() {
                        // Each column's vector has a byte for each octet. Transposed, each group's vector has a byte
                        // for each column.
                        let mut safe = [backend.splat(0); MAX_WIDTH];
                        for column in members(row.open) {
                            safe[column] = safe_from::<B>(&block, row.keys[column])[vector];
                        }
                        for (group, table) in (vector * STRIP..).zip(transpose_strips(safe)) {
                            tables[group * rows.len() + index] = table;
                        }
                    }
                }
            });
        }
    }

    /// The start and the length of each octet of a block. Each vector of the block takes sixteen groups. The s-th octet
    /// of its i-th group goes to byte i of strip s.
    fn octets(groups: &[Range<usize>]) -> [[u32; BLOCK_VECTORS * 4 * MAX_LANES]; 2] {
        let [mut starts, mut lens] = [[0; _]; 2];
        for (index, group) in groups.iter().enumerate() {
            for strip in 0..strips::<B>() {
                let (vector, byte) = (index / STRIP, index % STRIP);
                let octet = (vector * strips::<B>() + strip) * STRIP + byte;
                let start = group.end.min(group.start + strip * OCTET);
                (starts[octet], lens[octet]) = (start as u32, OCTET.min(group.end - start) as u32);
            }
        }
        [starts, lens]
    }
}
