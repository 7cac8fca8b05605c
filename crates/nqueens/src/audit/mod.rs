//! The verdict on a whole list.

mod completeness;
mod packing;

pub use completeness::{Audit, Completeness};
