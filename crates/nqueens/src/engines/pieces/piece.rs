//! A board on which some columns have their queens, and which the colour engine can finish.

use crate::board::{Masks, members};
use crate::engines::colours::MAX_LATTICE_WIDTH;
use crate::engines::counting::subsets::binomial;
use crate::engines::listing::boards::{MAX_SIZE, PREFIX_LEN};

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// The open squares. A queen is the only open square of her column.
    pub(super) board: Masks,
    /// The row of the queen in each column, from 1. A free column has 0.
    pub(super) queens: Vec<u32>,
    /// The free lines, from 1.
    pub(super) rows: Vec<u32>,
    pub(super) columns: Vec<u32>,
}

impl Piece {
    /// The most free columns.
    pub const MAX_WIDTH: usize = MAX_SIZE;

    /// `None` if the finder does not take so many free lines, or so few.
    pub fn new(board: Masks, queens: Vec<u32>) -> Option<Self> {
        let lines = 1..=board.size as u32;
        let rows = Vec::from_iter(lines.clone().filter(|row| !queens.contains(row)));
        let columns = Vec::from_iter(lines.filter(|&column| queens[column as usize - 1] == 0));
        let fits = (PREFIX_LEN + 1..=Self::MAX_WIDTH).contains(&columns.len())
            && [&rows, &columns]
                .into_iter()
                .flat_map(|lines| parities(lines))
                .all(|lines| lines <= MAX_LATTICE_WIDTH);
        fits.then_some(Self { board, queens, rows, columns })
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The open rows of the free column with this place, counted from 0.
    pub(super) fn open_rows(&self, place: usize) -> impl Iterator<Item = usize> {
        members(self.board.open[self.columns[place] as usize - 1])
    }
}

/// How much the colour engine has to go through, whatever the open squares are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SearchSize {
    /// The ways in which the black queens can choose their rows and their columns.
    pub cells: f64,
    /// The ways in which the queens of one lattice can choose theirs, for all four lattices. The engine lists the
    /// placements on each. There are many if most free lines have the same parity.
    pub lists: f64,
}

impl SearchSize {
    /// For these free lines.
    pub fn of(rows: &[u32], columns: &[u32]) -> Self {
        let ([even_rows, odd_rows], [even_columns, odd_columns]) = (parities(rows), parities(columns));
        let mut size = Self::default();
        for on_even_lines in 0..=even_rows.min(even_columns) {
            // The even columns that black leaves go to white queens on odd rows, and black has the other odd rows.
            let Some(on_odd_lines) = (odd_rows + on_even_lines).checked_sub(even_columns) else { continue };
            let sets = |even, odd| [binomial(even, on_even_lines) as f64, binomial(odd, on_odd_lines) as f64];
            let (rows, columns) = (sets(even_rows, odd_rows), sets(even_columns, odd_columns));
            size.cells += rows[0] * rows[1] * columns[0] * columns[1];
            size.lists += (rows[0] + rows[1]) * (columns[0] + columns[1]);
        }
        size
    }
}

/// How many of the lines are even, and how many are odd. As in the colour engine, the first line of the board is even.
fn parities(lines: &[u32]) -> [usize; 2] {
    let even = lines.iter().filter(|&line| (line - 1) % 2 == 0).count();
    [even, lines.len() - even]
}
