//! Solutions in few bytes: the 14,772,512 of n = 16 take eight each.

use crate::board::Remainder;

/// A solution is the place of each free column's row among the free rows. The first place is highest in the first
/// word, so that words sort as solutions do.
///
/// ```text
/// [2, 4, 1, 3]  →  places 1 3 0 2  →  0…0 01 11 00 10
/// ```
#[derive(Debug)]
pub(super) struct Packing {
    remainder: Remainder,
    bits: usize,
    places_in_word: usize,
    /// How many words a solution takes. It is at least one.
    pub words: usize,
    /// The place of each row of the board that is free.
    places: Vec<u8>,
}

impl Packing {
    pub fn new(remainder: Remainder) -> Self {
        debug_assert!(remainder.is_narrow());
        let bits = remainder.width().max(2).next_power_of_two().ilog2() as usize;
        let places_in_word = u64::BITS as usize / bits;
        let words = remainder.width().div_ceil(places_in_word).max(1);
        let mut places = vec![0; remainder.fixed.len()];
        for (place, &row) in remainder.rows.iter().enumerate() {
            places[row as usize - 1] = place as u8;
        }
        Self { remainder, bits, places_in_word, words, places }
    }

    pub fn free_columns(&self) -> usize {
        self.remainder.width()
    }

    /// Appends a solution of the puzzle. `row_in` gives the row for the index of a column.
    #[inline]
    pub fn pack(&self, row_in: impl Fn(usize) -> u32, out: &mut Vec<u64>) {
        let place = |&column: &u32| u64::from(self.places[row_in(column as usize - 1) as usize - 1]);
        let word =
            |columns: &[u32]| columns.iter().map(place).fold(0, |word, place| word << self.bits | place);
        out.extend(self.remainder.columns.chunks(self.places_in_word).map(word));
        if self.free_columns() == 0 {
            out.push(0);
        }
    }

    pub fn unpack(&self, words: &[u64]) -> Vec<u32> {
        let mut places = Vec::new();
        for (word, columns) in words.iter().zip(self.remainder.columns.chunks(self.places_in_word)) {
            let place = |later: usize| (word >> (later * self.bits)) as usize % (1 << self.bits);
            places.extend((0..columns.len()).rev().map(place));
        }
        self.remainder.complete(&places)
    }
}
