//! Solutions in few bytes: the 14,772,512 of n = 16 take eight each.

use crate::board::Remainder;

/// A solution is the place of each free column's row among the free rows. The first place is highest in the first
/// word, so that words sort as solutions do.
///
/// ```text
/// [2, 4, 1, 3]  →  places 1 3 0 2  →  01 11 00 10 000…0
/// ```
#[derive(Debug)]
pub(super) struct Packing {
    remainder: Remainder,
    bits: usize,
    /// Where the place goes, for each column of the board that is free.
    fields: Vec<Option<Field>>,
    /// The place of each row of the board that is free.
    places: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
struct Field {
    word: u8,
    shift: u8,
}

impl Packing {
    pub fn new(remainder: Remainder) -> Self {
        debug_assert!(remainder.is_narrow());
        let bits = remainder.width().max(2).next_power_of_two().ilog2() as usize;
        let size = remainder.fixed.len();
        let (mut fields, mut places) = (vec![None; size], vec![0; size]);
        for (index, (&column, &row)) in remainder.columns.iter().zip(&remainder.rows).enumerate() {
            let (word, within) = (index / (64 / bits), index % (64 / bits));
            fields[column as usize - 1] =
                Some(Field { word: word as u8, shift: (64 - bits * (within + 1)) as u8 });
            places[row as usize - 1] = index as u8;
        }
        Self { remainder, bits, fields, places }
    }

    pub fn free_columns(&self) -> usize {
        self.remainder.width()
    }

    /// How many words a solution takes. It is at least one.
    pub fn words(&self) -> usize {
        self.free_columns().div_ceil(64 / self.bits).max(1)
    }

    /// Appends a solution of the puzzle, given as the column and the row of each queen.
    #[inline]
    pub fn pack(&self, queens: impl Iterator<Item = (u32, u32)>, out: &mut Vec<u64>) {
        let start = out.len();
        out.resize(start + self.words(), 0);
        for (column, row) in queens {
            if let Some(Field { word, shift }) = self.fields[column as usize - 1] {
                out[start + usize::from(word)] |= u64::from(self.places[row as usize - 1]) << shift;
            }
        }
    }

    pub fn unpack(&self, words: &[u64]) -> Vec<u32> {
        let place =
            |field: &Field| (words[usize::from(field.word)] >> field.shift) as usize % (1 << self.bits);
        self.remainder.complete(&Vec::from_iter(self.fields.iter().flatten().map(place)))
    }
}
