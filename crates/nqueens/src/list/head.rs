//! What packed solutions need in order to be read.

use std::ops::Range;

use crate::engines::listing::tail::Tail;
use crate::simd::prefetch;

/// Tails may have left the caches, so they are fetched this many tails before their turn.
const TAILS_AHEAD: isize = 256;

/// The queens that some solutions share, and that their tails leave out.
pub(super) struct Head {
    /// The row in each column of the board, from 1. The columns of the tail have 0.
    pub rows: Vec<u32>,
    /// The row at each place of a tail.
    pub free_rows: [u32; Tail::MAX_WIDTH],
    /// Whether the solutions are upside down. Sorted tails must then be read from the last to the first.
    pub is_flipped: bool,
}

impl Head {
    pub fn new(rows: Vec<u32>) -> Self {
        let mut free_rows = [0; Tail::MAX_WIDTH];
        let free = (1..=rows.len() as u32).filter(|row| !rows.contains(row));
        free_rows.iter_mut().zip(free).for_each(|(slot, row)| *slot = row);
        Self { rows, free_rows, is_flipped: false }
    }

    /// The head of the same tails, upside down.
    pub fn flipped(self) -> Self {
        let size = self.rows.len() as u32;
        let flip = |row: u32| if row == 0 { 0 } else { size + 1 - row };
        Self {
            rows: self.rows.into_iter().map(flip).collect(),
            free_rows: self.free_rows.map(flip),
            is_flipped: !self.is_flipped,
        }
    }

    /// The rows of the first columns, if the tail has all the others. That is not so if a puzzle has a fixed queen in a
    /// later column.
    pub fn as_first_columns(&self) -> Option<&[u32]> {
        let (first, others) = self.rows.split_at(self.rows.iter().take_while(|&&row| row != 0).count());
        others.iter().all(|&row| row == 0).then_some(first)
    }

    /// Calls `write` for each sorted tail, in the order of their solutions. The first call gets all of `out`, and each
    /// later call starts `stride` further on.
    #[inline(always)]
    pub fn in_order<T>(
        &self,
        tails: &[Tail],
        mut out: &mut [T],
        stride: usize,
        mut write: impl FnMut(Tail, &mut [T]),
    ) {
        let (mut at, step) = if self.is_flipped { (tails.len().wrapping_sub(1), -1) } else { (0, 1) };
        while let Some(&tail) = tails.get(at) {
            prefetch(tails, at.wrapping_add_signed(step * TAILS_AHEAD));
            write(tail, out);
            (at, out) = (at.wrapping_add_signed(step), &mut out[stride..]);
        }
    }

    /// Overwrites `rows` with the whole solution.
    #[inline]
    pub fn unpack(&self, tail: Tail, rows: &mut [u32]) {
        let mut free_rows = tail.places().map(|place| self.free_rows[place]);
        for (row, &shared) in rows.iter_mut().zip(&self.rows) {
            *row = if shared != 0 { shared } else { free_rows.next().unwrap_or(0) };
        }
    }

    /// Takes sorted tails, and returns where those are whose solutions do not come before the rows `start`.
    pub fn not_before(&self, start: &[u32], tails: &[Tail]) -> Range<usize> {
        let mut rows = vec![0; self.rows.len()];
        let mut is_before = |&tail: &Tail| {
            self.unpack(tail, &mut rows);
            *rows < *start
        };
        if self.is_flipped {
            0..tails.partition_point(|tail| !is_before(tail))
        } else {
            tails.partition_point(is_before)..tails.len()
        }
    }
}
