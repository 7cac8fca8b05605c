//! The last columns of a solution in one word.
//!
//! Many solutions share their first columns, and a puzzle's fixed queens. Those queens are the *head*, and leave some
//! rows free. A *tail* has four bits for each other column: the place of its queen's row among those free rows. The
//! first column is at the top, so tails sort as solutions do.
//!
//! ```text
//!   solution   1 5 | 8 6 3 7 2 4        free rows   2 3 4 6 7 8
//!             head | tail               place       0 1 2 3 4 5
//!
//!   bit   63  59  55  51  47  43  39              0
//!         | 5 | 3 | 1 | 4 | 0 | 2 | 0 …         0 |      the tail
//! ```

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

/// The bits of one column.
pub(crate) const PLACE_BITS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Tail(u64);

impl Tail {
    /// The most columns, and so the most free rows.
    pub const MAX_WIDTH: usize = u64::BITS as usize / PLACE_BITS;

    /// The most columns of a half tail.
    pub const MAX_HALF_WIDTH: usize = Self::MAX_WIDTH / 2;

    #[cfg(test)]
    pub fn from_places(places: impl IntoIterator<Item = usize>) -> Self {
        let mut word = 0;
        for (column, place) in places.into_iter().enumerate() {
            debug_assert!(column < Self::MAX_WIDTH && place < Self::MAX_WIDTH);
            word |= (place as u64) << (PLACE_BITS * (Self::MAX_WIDTH - 1 - column));
        }
        Self(word)
    }

    /// The place in each column, and then zeros without end.
    #[inline(always)]
    pub fn places(self) -> impl Iterator<Item = usize> {
        let mut rest = self;
        std::iter::repeat_with(move || {
            let place = rest.columns(0, 1);
            rest.0 <<= PLACE_BITS;
            place
        })
    }

    /// The `count` columns from `first` on, as one number. It is less than [`Self::values_of`] for `count`.
    #[inline(always)]
    pub fn columns(self, first: usize, count: usize) -> usize {
        debug_assert!(count > 0 && first + count <= Self::MAX_WIDTH);
        (self.0 >> (PLACE_BITS * (Self::MAX_WIDTH - first - count))) as usize % Self::values_of(count)
    }

    /// How many values this many columns can take together.
    pub const fn values_of(columns: usize) -> usize {
        1 << (PLACE_BITS * columns)
    }

    #[inline(always)]
    pub fn word(self) -> u64 {
        self.0
    }

    /// The inverse of [`Self::halves`].
    #[inline(always)]
    pub fn from_halves([left, right]: [u32; 2]) -> Self {
        Self(u64::from(left) << u32::BITS | u64::from(right))
    }

    /// The first eight columns and the last eight, as two half tails.
    #[inline(always)]
    pub fn halves(self) -> [u32; 2] {
        [(self.0 >> u32::BITS) as u32, self.0 as u32]
    }

    /// The first `width` columns alone.
    #[inline(always)]
    pub fn cut(self, width: usize) -> Self {
        debug_assert!((1..=Self::MAX_WIDTH).contains(&width));
        Self(self.0 & u64::MAX << (PLACE_BITS * (Self::MAX_WIDTH - width)))
    }
}

/// Some sorted tails that all have the same head.
pub(crate) struct TailsWithHead {
    /// The row in each column of the board, from 1. The columns of the tail have 0.
    pub head: Vec<u32>,
    pub tails: Range<usize>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_drawing_holds() {
        let places = [5, 3, 1, 4, 0, 2];
        let tail = Tail::from_places(places);
        assert_eq!(tail.0, 0x5314_0200_0000_0000);
        assert_eq!(Vec::from_iter(tail.places().take(6)), places);
        assert_eq!(tail.columns(1, 3), 0x314);
        assert_eq!(Tail::from_halves(tail.halves()), tail);
    }

    #[test]
    #[cfg_attr(not(debug_assertions), ignore = "needs debug assertions")]
    #[should_panic(expected = "assertion failed")]
    fn a_place_that_does_not_fit_is_caught() {
        Tail::from_places([Tail::MAX_WIDTH]);
    }
}
