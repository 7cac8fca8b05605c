//! Another reading, under which wrong solutions would be right.

use crate::board::{Base, By, Placement};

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
        let span = |lines: Vec<u32>| Some((*lines.iter().min()?, *lines.iter().max()?));
        let rows = span(placement.queens().iter().map(|queen| queen.row).collect());
        let columns = span(placement.queens().iter().map(|queen| queen.column).collect());
        [rows?, columns?].into_iter().find_map(|span| match (base, span) {
            (Base::One, (0, last)) if last < placement.size() => Some(Self::Base(Base::Zero)),
            (Base::Zero, (2.., last)) if last - 1 == placement.size() => Some(Self::Base(Base::One)),
            _ => None,
        })
    }
}
