//! The squares that a queen may still take.

use crate::board::{Puzzle, Square};
use crate::limits::MAX_TRACED;

/// Some rows. Row 1 is the lowest bit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct RowSet(u32);

impl RowSet {
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// From the top.
    pub fn iter(self) -> impl Iterator<Item = u32> {
        let without_top = |&bits: &u32| Some(bits & bits.wrapping_sub(1));
        let shrinking = std::iter::successors(Some(self.0), without_top).take_while(|&bits| bits != 0);
        shrinking.map(|bits| bits.trailing_zeros() + 1)
    }

    /// What a queen on `row` leaves of a column that is `distance` away.
    fn safe_from(self, row: u32, distance: u32) -> Self {
        let level = 1 << (row - 1);
        Self(self.0 & !(level | level << distance | level >> distance))
    }
}

/// A square is open if the puzzle allows it and no placed queen attacks it.
#[derive(Clone)]
pub(crate) struct OpenSquares {
    size: u32,
    /// Column 1 comes first. A column that has its queen is `None`, as are those past the edge.
    columns: [Option<RowSet>; MAX_TRACED as usize],
}

impl OpenSquares {
    /// Before any queen is placed. The column of a fixed queen has her square open, and no other.
    pub fn of(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        debug_assert!(size <= MAX_TRACED);
        let mut columns = [None; MAX_TRACED as usize];
        for (open, column) in columns.iter_mut().zip(1..=size) {
            let rows = (1..=size).filter(|&row| puzzle.allows(Square::new(row, column)));
            *open = Some(RowSet(rows.map(|row| 1 << (row - 1)).sum()));
        }
        Self { size, columns }
    }

    /// What is left once the queen is placed.
    pub fn after(&self, queen: Square) -> Self {
        let mut left = self.clone();
        left.columns[queen.column as usize - 1] = None;
        for (open, column) in left.columns.iter_mut().zip(1..self.size + 1) {
            *open = open.map(|rows| rows.safe_from(queen.row, queen.column.abs_diff(column)));
        }
        left
    }

    /// The open rows of each column from the left, or `None` if it has its queen.
    pub fn columns(&self) -> &[Option<RowSet>] {
        &self.columns[..self.size as usize]
    }

    pub fn rows_in(&self, column: u32) -> RowSet {
        self.columns[column as usize - 1].unwrap_or_default()
    }

    /// The columns without a queen, from the left.
    pub fn empty_columns(&self) -> impl Iterator<Item = u32> {
        self.columns().iter().zip(1..).filter(|(open, _)| open.is_some()).map(|(_, column)| column)
    }

    /// The leftmost column that has no queen, and no square for one.
    pub fn closed_column(&self) -> Option<u32> {
        self.empty_columns().find(|&column| self.rows_in(column).is_empty())
    }
}
