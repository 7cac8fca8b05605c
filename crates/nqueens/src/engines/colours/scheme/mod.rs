//! The scheme `colours-1`: what unit i of a count is. Checkpoints store unit numbers and their sums, so **these
//! definitions never change**. docs/records/checkpoints.md states them for users. Rows and columns count from 0 here.

mod family;
mod numbering;

pub(super) use family::{BlackRows, BundleUnit, Family};
pub(super) use numbering::{Numbering, Unit};
