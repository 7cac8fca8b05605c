//! A half board as a *key*: one bit for each diagonal that it holds and that the other half could hold too.
//!
//! ```text
//!   bit  63 ………………………………………… 32   31 30   29 ……………………… 0
//!      │ the busier diagonals, up to 32 │ unused │ the 30 quietest │
//! ```
//!
//! A diagonal is *busy* if it has many open squares on both sides. The join first splits its lists on the busy
//! diagonals, until at most 30 bits still matter. With the quiet diagonals already in the low word, few bits then have
//! to move there.

use super::block::KEY_BITS;
use crate::board::members;
use crate::engines::halves::scheme::Cut;

/// Rising diagonals go by row + column. Falling ones follow them.
const DIAGONALS: usize = 128;

fn diagonals(row: usize, column: usize) -> [usize; 2] {
    [row + column, 96 + row - column]
}

pub(super) struct KeyLayout {
    bits: [u64; DIAGONALS],
    size: usize,
}

impl KeyLayout {
    pub fn new(cut: &Cut) -> Self {
        let board = &cut.board;
        let mut squares = [[0; 2]; DIAGONALS];
        for (side, columns) in cut.columns.iter().enumerate() {
            for &column in columns {
                for diagonal in members(board.open[column]).flat_map(|row| diagonals(row, column)) {
                    squares[diagonal][side] += 1;
                }
            }
        }
        let contest = |diagonal: usize| squares[diagonal][0] * squares[diagonal][1];
        let mut layout = Self { bits: [0; DIAGONALS], size: board.size };
        // The weight of a solution depends on the longest diagonals even where only one half can hold them.
        let weighed = |diagonal| cut.weighs_long_diagonals && layout.longest().contains(&diagonal);
        let mut contested: Vec<_> =
            (0..DIAGONALS).filter(|&diagonal| contest(diagonal) > 0 || weighed(diagonal)).collect();
        debug_assert!(contested.len() <= KEY_BITS + 32);
        contested.sort_by_key(|&diagonal| contest(diagonal));
        for (diagonal, bit) in contested.into_iter().zip((0..KEY_BITS).chain(32..64)) {
            layout.bits[diagonal] = 1 << bit;
        }
        layout
    }

    /// The key of one queen.
    pub fn key(&self, row: usize, column: usize) -> [u32; 2] {
        let [rising, falling] = diagonals(row, column);
        words(self.bits[rising] | self.bits[falling])
    }

    /// The bits of the two longest diagonals.
    pub fn longest_bits(&self) -> [u64; 2] {
        self.longest().map(|diagonal| self.bits[diagonal])
    }

    fn longest(&self) -> [usize; 2] {
        [self.size.saturating_sub(1), diagonals(0, 0)[1]]
    }
}

pub(super) fn words(key: u64) -> [u32; 2] {
    [key as u32, (key >> 32) as u32]
}
