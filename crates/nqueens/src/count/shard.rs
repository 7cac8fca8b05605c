//! One of several parts of a count.

use std::{fmt, str::FromStr};

use crate::error::{Error, Result};

/// More than any cluster takes, and few enough to list.
const MAX_PARTS: u32 = 10_000_000;

/// Part I of K, written `I/K`: every K-th unit, starting with unit I − 1. The parts cost nearly the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    parts: u32,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 1, parts: 1 };

    /// Part `index` of `parts`, counted from 1.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless 1 ≤ `index` ≤ `parts` ≤ 10,000,000.
    pub fn new(index: u32, parts: u32) -> Result<Self> {
        if (1..=parts).contains(&index) && parts <= MAX_PARTS {
            return Ok(Self { index, parts });
        }
        Err(Error::Invalid(format!("there is no shard {index}/{parts}; I/K needs 1 ≤ I ≤ K ≤ {MAX_PARTS}")))
    }

    /// Which part this is, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many parts there are.
    pub fn parts(self) -> u32 {
        self.parts
    }

    /// How many of this many units are in the shard.
    pub(super) fn len(self, units: u64) -> u64 {
        units.saturating_sub(self.unit(0)).div_ceil(self.parts.into())
    }

    /// The number of the unit at this position in the shard.
    pub(super) fn unit(self, position: u64) -> u64 {
        u64::from(self.index - 1) + position * u64::from(self.parts)
    }

    /// The inverse of [`Self::unit`]. `None` if the unit is another shard's.
    pub(super) fn position(self, unit: u64) -> Option<u64> {
        let position = unit / u64::from(self.parts);
        (self.unit(position) == unit).then_some(position)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.parts)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers =
            text.split_once('/').and_then(|(index, parts)| Some((index.parse().ok()?, parts.parse().ok()?)));
        let (index, parts) =
            numbers.ok_or_else(|| Error::Invalid(format!("a shard looks like 3/100, not {text:?}")))?;
        Self::new(index, parts)
    }
}
