//! Another reading, under which wrong solutions would be right.

use crate::board::{Base, By, Placement, Square};

/// The command and the Python package each put it in their own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The numbers seem to count from this.
    Base(Base),
    /// Every list is valid if it goes through the board this way.
    ValidBy(By),
    /// Every solution is valid if the column comes first in a pair.
    ColumnFirst,
    /// The boards are in order if they are compared this way.
    InOrderBy(By),
}

impl Hint {
    /// For queens that are off the board by just the difference between the bases.
    pub fn about_base(placement: &Placement, base: Base) -> Option<Self> {
        let span = |line_of: fn(&Square) -> u32| {
            let lines = || placement.queens().iter().map(line_of);
            lines().min().zip(lines().max())
        };
        let (rows, columns) = (span(|queen| queen.row), span(|queen| queen.column));
        [rows?, columns?].into_iter().find_map(|span| match (base, span) {
            (Base::One, (0, last)) if last + 1 == placement.size() => Some(Self::Base(Base::Zero)),
            (Base::Zero, (2.., last)) if last - 1 == placement.size() => Some(Self::Base(Base::One)),
            _ => None,
        })
    }
}
