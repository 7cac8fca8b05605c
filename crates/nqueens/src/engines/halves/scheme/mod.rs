//! The scheme `halves-1`: what unit i of a count is. Checkpoints store unit numbers and their sums, so **these
//! definitions never change**. docs/records/checkpoints.md states them for users. Rows and columns count from 0 here.

mod numbering;
mod row_pairs;
mod unit;

pub(crate) use numbering::Numbering;
pub(crate) use unit::{Cut, JoinUnit, Unit};
