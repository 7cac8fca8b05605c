//! What packed solutions need in order to be read.

use crate::engines::listing::tail::Tail;
use crate::simd::prefetch;

/// Tails may have left the caches, so they are fetched this many tails before their turn.
const TAILS_AHEAD: isize = 256;

/// The first columns that some tails share.
pub(super) struct Head {
    /// Their rows, from 1.
    pub rows: Vec<u32>,
    /// The row at each place of a tail.
    pub free_rows: [u32; Tail::MAX_WIDTH],
    /// Whether the solutions are upside down. Sorted tails must then be read from the last to the first.
    pub is_flipped: bool,
}

impl Head {
    pub fn new(rows: Vec<u32>, size: usize) -> Self {
        let mut free_rows = [0; Tail::MAX_WIDTH];
        let free = (1..=size as u32).filter(|row| !rows.contains(row));
        free_rows.iter_mut().zip(free).for_each(|(slot, row)| *slot = row);
        Self { rows, free_rows, is_flipped: false }
    }

    /// The head of the same tails, upside down.
    pub fn flipped(self, size: usize) -> Self {
        let flip = |row: u32| size as u32 + 1 - row;
        Self {
            rows: self.rows.into_iter().map(flip).collect(),
            free_rows: self.free_rows.map(flip),
            is_flipped: !self.is_flipped,
        }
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

    #[inline]
    pub fn unpack(&self, tail: Tail, rows: &mut [u32]) {
        debug_assert!(rows.len() <= self.rows.len() + Tail::MAX_WIDTH);
        let (head, rest) = rows.split_at_mut(self.rows.len());
        head.copy_from_slice(&self.rows);
        for (row, place) in rest.iter_mut().zip(tail.places()) {
            *row = self.free_rows[place];
        }
    }
}
