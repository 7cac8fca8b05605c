//! The free squares of a board, by the parities of their row and column.
//!
//! ```text
//!                even columns      odd columns
//!   even rows    black, kept       white, kept
//!   odd rows     white, streamed   black, streamed
//! ```
//!
//! The two lattices of a colour share diagonals and nothing else. Lattices of different colours share rows or
//! columns and nothing else. Lines of one parity go by their place among the free ones, and a set of them is a word.

use std::cmp::Reverse;

use crate::board::{MAX_LINES, Masks, members};
use crate::engines::counting::fillings::{Line, MAX_PLACES, Vacancies};

pub(super) const EVEN: usize = 0;
pub(super) const ODD: usize = 1;

/// The most lines that have one parity.
pub(super) const MAX_WIDTH: usize = MAX_PLACES;

/// No solution of a board up to 32 has more queens in one lattice. A test has the proof.
pub(super) const MAX_QUEENS: usize = 12;

/// Diagonals of one colour, as bits from the busiest up. A colour has at most 63.
pub(crate) type Key = u64;

/// The bit of a [`Key`] that is no diagonal.
pub(super) const SPARE_BIT: Key = 1 << 63;

/// One row of a lattice. Its places are the columns.
pub(crate) type Row = Line<Key>;

#[derive(Debug)]
pub(crate) struct Lattice {
    rows: Vec<Row>,
    pub width: usize,
    pub column_parity: usize,
    is_black: bool,
}

impl Lattice {
    /// The rows that this lattice has to fill, when the black queens take `black_rows` of their parity.
    pub fn rows(&self, black_rows: u32) -> Vec<Row> {
        members(self.filled_rows(black_rows)).map(|row| self.rows[row]).collect()
    }

    #[cfg(feature = "gpu")]
    pub fn all_rows(&self) -> &[Row] {
        &self.rows
    }

    /// The rows to fill, as a set.
    pub fn filled_rows(&self, black_rows: u32) -> u32 {
        self.share(black_rows, self.rows.len())
    }

    /// How many those are.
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
    /// The lattice of the even rows. Consecutive units share those, so its placements are worth sorting.
    pub kept: Lattice,
    /// The lattice of the odd rows.
    pub streamed: Lattice,
    /// For each bit of a key, how many open squares of the streamed lattice lie on that diagonal.
    pub traffic: [u32; Key::BITS as usize],
}

impl Colour {
    /// The rows of its two lattices, when the black queens take these.
    pub fn rows(&self, black_rows: [u32; 2]) -> [Vec<Row>; 2] {
        [self.kept.rows(black_rows[EVEN]), self.streamed.rows(black_rows[ODD])]
    }

    /// Those `rows` with their columns, when the black queens take these.
    pub fn vacancies<'a>(&self, rows: &'a [Vec<Row>; 2], black_columns: [u32; 2]) -> [Vacancies<'a, Key>; 2] {
        [(&self.kept, &rows[EVEN]), (&self.streamed, &rows[ODD])].map(|(lattice, lines)| Vacancies {
            lines,
            places: lattice.columns(black_columns[lattice.column_parity]),
        })
    }
}

/// The rows, or the columns, without a fixed queen: the even ones and the odd ones, in the order of their places.
pub(crate) type Lines = [Vec<usize>; 2];

/// Black, which has the corner square (0, 0), and then white.
pub(super) fn colours(board: &Masks, rows: &Lines, columns: &Lines) -> [Colour; 2] {
    [EVEN, ODD].map(|kept_columns| {
        let parities = [[EVEN, kept_columns], [ODD, ODD - kept_columns]];
        let lines = parities.map(|[row, column]| [&rows[row][..], &columns[column][..]]);
        let Ranking { bits, traffic } = rank_diagonals(board, lines);
        let [kept, streamed] = parities.map(|[row_parity, column_parity]| Lattice {
            rows: rows[row_parity]
                .iter()
                .map(|&row| row_of(board, &bits, row, &columns[column_parity]))
                .collect(),
            width: columns[column_parity].len(),
            column_parity,
            is_black: row_parity == column_parity,
        });
        Colour { kept, streamed, traffic }
    })
}

/// A number for each of a square's diagonals, among those of its colour.
fn diagonals(board: &Masks, row: usize, column: usize) -> [usize; 2] {
    [(row + column) / 2, MAX_LINES + (row + board.size - 1 - column) / 2]
}

struct Ranking {
    /// The bit for each number of a diagonal.
    bits: [Key; 2 * MAX_LINES],
    traffic: [u32; Key::BITS as usize],
}

/// The lowest bits go to the diagonals on which the two lattices clash most often.
fn rank_diagonals(board: &Masks, lattices: [[&[usize]; 2]; 2]) -> Ranking {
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
    let mut ranking = Ranking { bits: [0; _], traffic: [0; _] };
    for (rank, diagonal) in used.into_iter().enumerate() {
        ranking.bits[diagonal] = 1 << rank;
        ranking.traffic[rank] = squares[diagonal][ODD];
    }
    ranking
}

fn row_of(board: &Masks, bits: &[Key], row: usize, columns: &[usize]) -> Row {
    let mut squares = Row::default();
    for (place, &column) in columns.iter().enumerate() {
        if board.open[column] >> row & 1 == 1 {
            let [rising, falling] = diagonals(board, row, column);
            squares.open |= 1 << place;
            squares.keys[place] = bits[rising] | bits[falling];
        }
    }
    squares
}
