//! The four lattices of a board. A *lattice* is the free squares with one parity of row and one parity of column.
//!
//! ```text
//!                even columns         odd columns
//!   even rows    black, build side    white, build side
//!   odd rows     white, probe side    black, probe side
//! ```
//!
//! The two lattices of one colour share diagonals, but no row or column. Lattices of different colours share rows or
//! columns, but no diagonal.
//!
//! Counting a colour is a join of its two lattices, as in a database. The placements of the *build side* are sorted
//! into an index, and the placements of the *probe side* are looked up in that index.
//!
//! A row or a column is named by its place among the free lines of its parity. A set of lines is a word with a bit for
//! each place.

use std::cmp::Reverse;

use crate::board::{MAX_LINES, Masks, members};
use crate::engines::counting::fillings::{KeyedLine, MAX_PLACES, UnfilledSide};

pub(super) const EVEN: usize = 0;
pub(super) const ODD: usize = 1;

pub(super) const BLACK: usize = 0;
pub(super) const WHITE: usize = 1;

/// The parity of the columns of a colour's build side, as in the table above.
pub(super) fn build_parity(colour: usize) -> usize {
    if colour == BLACK { EVEN } else { ODD }
}

pub(super) fn probe_parity(colour: usize) -> usize {
    if colour == BLACK { ODD } else { EVEN }
}

/// The most lines that have one parity.
pub(super) const MAX_WIDTH: usize = MAX_PLACES;

/// No solution of a board up to 32 has more queens in one lattice. A test has the proof.
pub(super) const MAX_QUEENS: usize = 12;

/// A set of diagonals of one colour. A colour has at most 63. They are ordered by how often the two lattices clash on
/// them.
///
/// ```text
///   bit  63     62 ………………… 32   31 ………………… 0
///      │ spare │ quiet diagonals │ busy diagonals │    Bit 0 is the busiest.
/// ```
pub(crate) type Key = u64;

/// The bit of a [`Key`] that is no diagonal.
pub(super) const SPARE_BIT: Key = 1 << 63;

/// One row of a lattice: its open columns, and the diagonals of each of its squares.
pub(crate) type LatticeRow = KeyedLine<Key>;

#[derive(Debug)]
pub(crate) struct Lattice {
    rows: Vec<LatticeRow>,
    pub width: usize,
    pub column_parity: usize,
    is_black: bool,
}

impl Lattice {
    /// The rows that this lattice has to fill, when the black queens take `black_rows` of their parity.
    pub fn rows(&self, black_rows: u32) -> Vec<LatticeRow> {
        members(self.filled_rows(black_rows)).map(|row| self.rows[row]).collect()
    }

    pub fn all_rows(&self) -> &[LatticeRow] {
        &self.rows
    }

    /// The same rows as [`Self::rows`], as a set.
    pub fn filled_rows(&self, black_rows: u32) -> u32 {
        self.share(black_rows, self.rows.len())
    }

    /// How many queens this lattice gets, which is one for each row to fill.
    pub fn queens(&self, black_rows: u32) -> usize {
        self.filled_rows(black_rows).count_ones() as usize
    }

    /// As [`Self::rows`], for the columns.
    pub fn columns(&self, black_columns: u32) -> u32 {
        self.share(black_columns, self.width)
    }

    pub fn columns_of(&self, black_sets: &[u32]) -> Vec<u32> {
        black_sets.iter().map(|&set| self.columns(set)).collect()
    }

    fn share(&self, black_lines: u32, lines: usize) -> u32 {
        if self.is_black { black_lines } else { black_lines ^ ((1 << lines) - 1) }
    }
}

/// The sets of lines that the black queens take: even ones and odd ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlackLines {
    pub rows: [u32; 2],
    pub columns: [u32; 2],
}

/// The squares of one colour.
#[derive(Debug)]
pub(crate) struct Colour {
    /// The lattice of the even rows. Consecutive units have the same even rows, so one index serves them all.
    pub build_side: Lattice,
    /// The lattice of the odd rows.
    pub probe_side: Lattice,
    /// For each diagonal, how many open squares of the probe side lie on it.
    pub probe_squares: [u32; Key::BITS as usize],
}

impl Colour {
    /// The rows that each of the two lattices has to fill, when the black queens take `black_rows`.
    pub fn rows(&self, black_rows: [u32; 2]) -> [Vec<LatticeRow>; 2] {
        [self.build_side.rows(black_rows[EVEN]), self.probe_side.rows(black_rows[ODD])]
    }

    /// Pairs each lattice's `rows` with the columns that it has to fill, when the black queens take `black_columns`.
    pub fn unfilled<'a>(
        &self,
        rows: &'a [Vec<LatticeRow>; 2],
        black_columns: [u32; 2],
    ) -> [UnfilledSide<'a, Key>; 2] {
        [(&self.build_side, &rows[EVEN]), (&self.probe_side, &rows[ODD])].map(|(lattice, lines)| {
            UnfilledSide { lines, places: lattice.columns(black_columns[lattice.column_parity]) }
        })
    }
}

/// The rows, or the columns, without a fixed queen: the even ones and the odd ones, in the order of their places.
pub(crate) type FreeLines = [Vec<usize>; 2];

/// Black, which has the corner square (0, 0), and then white.
pub(super) fn colours(board: &Masks, rows: &FreeLines, columns: &FreeLines) -> [Colour; 2] {
    [EVEN, ODD].map(|build_columns| {
        let parities = [[EVEN, build_columns], [ODD, ODD - build_columns]];
        let lines = parities.map(|[row, column]| [&rows[row][..], &columns[column][..]]);
        let DiagonalOrder { bits, probe_squares } = order_diagonals(board, lines);
        let [build_side, probe_side] = parities.map(|[row_parity, column_parity]| Lattice {
            rows: rows[row_parity]
                .iter()
                .map(|&row| row_of(board, &bits, row, &columns[column_parity]))
                .collect(),
            width: columns[column_parity].len(),
            column_parity,
            is_black: row_parity == column_parity,
        });
        Colour { build_side, probe_side, probe_squares }
    })
}

/// A number for each of a square's diagonals, among those of its colour.
fn diagonals(board: &Masks, row: usize, column: usize) -> [usize; 2] {
    [(row + column) / 2, MAX_LINES + (row + board.size - 1 - column) / 2]
}

struct DiagonalOrder {
    /// The bit for each number of a diagonal.
    bits: [Key; 2 * MAX_LINES],
    probe_squares: [u32; Key::BITS as usize],
}

/// The lowest bits go to the diagonals on which the two lattices clash most often.
fn order_diagonals(board: &Masks, lattices: [[&[usize]; 2]; 2]) -> DiagonalOrder {
    let mut squares = [[0; 2]; 2 * MAX_LINES];
    for (lattice, [rows, columns]) in lattices.into_iter().enumerate() {
        for (&row, &column) in rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column))) {
            for diagonal in diagonals(board, row, column) {
                squares[diagonal][lattice] += board.open[column] >> row & 1;
            }
        }
    }
    let mut used = Vec::from_iter((0..squares.len()).filter(|&diagonal| squares[diagonal] != [0, 0]));
    used.sort_by_key(|&diagonal| Reverse(squares[diagonal][0] * squares[diagonal][1]));
    debug_assert!(used.len() <= SPARE_BIT.ilog2() as usize);
    let mut order = DiagonalOrder { bits: [0; _], probe_squares: [0; _] };
    for (bit, diagonal) in used.into_iter().enumerate() {
        order.bits[diagonal] = 1 << bit;
        order.probe_squares[bit] = squares[diagonal][ODD];
    }
    order
}

fn row_of(board: &Masks, bits: &[Key], row: usize, columns: &[usize]) -> LatticeRow {
    let mut squares = LatticeRow::default();
    for (place, &column) in columns.iter().enumerate() {
        if board.open[column] >> row & 1 == 1 {
            let [rising, falling] = diagonals(board, row, column);
            squares.open |= 1 << place;
            squares.keys[place] = bits[rising] | bits[falling];
        }
    }
    squares
}
