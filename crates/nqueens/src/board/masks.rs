//! A small board as one word for each column.

use super::puzzle::Puzzle;
use super::square::Square;
use crate::limits::MAX_EMPTY_BOARD;

/// The length of an array with an entry for each row, or each column, of a small board.
pub(crate) const MAX_LINES: usize = MAX_EMPTY_BOARD as usize;

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn members(mut set: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

/// The squares that may still take a queen. Rows and columns count from 0 here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Masks {
    pub size: usize,
    /// Bit r of word c is row r of column c.
    pub open: [u32; MAX_LINES],
}

impl Masks {
    /// `None` if the board is too large. A fixed queen is the only open square of its row and its column.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let size = Some(puzzle.size() as usize).filter(|&size| size <= MAX_LINES)?;
        let mut open = [0; MAX_LINES];
        for (word, column) in open.iter_mut().zip(1..=puzzle.size()) {
            let rows = (0..puzzle.size()).filter(|row| puzzle.allows(Square::new(row + 1, column)));
            *word = rows.map(|row| 1 << row).sum();
        }
        Some(Self { size, open })
    }

    pub fn all_rows(&self) -> u32 {
        ((1u64 << self.size) - 1) as u32
    }

    /// The board with its rows and columns swapped.
    pub fn transposed(&self) -> Self {
        let mut open = [0; MAX_LINES];
        for (column, &rows) in self.open.iter().enumerate() {
            members(rows).for_each(|row| open[row] |= 1 << column);
        }
        Self { size: self.size, open }
    }

    /// The board with a queen on this square, if it was open; if not, its column is left with no square.
    pub fn with_queen(&self, row: usize, column: usize) -> Self {
        debug_assert!(row < self.size && column < self.size);
        let mut board = self.clone();
        let queen = 1u32 << row;
        for (other, open) in board.open.iter_mut().enumerate() {
            let distance = other.abs_diff(column);
            *open &= if distance == 0 { queen } else { !(queen | queen << distance | queen >> distance) };
        }
        board
    }
}
