//! Finding one solution of each class of an empty board.
//!
//! The counter's matrices say which cells have placements of both colours. For those cells alone, the [`pairs`] of
//! each colour are found again, one by one. Each black pair with each white pair of its cell is a solution, and
//! [`layer`] spells those out. The [`units`] are those of a count.

mod layer;
mod pairs;
mod units;

pub(crate) use units::{Finder, Search};
