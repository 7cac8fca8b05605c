//! The verdict on a whole list.

mod common;
mod completeness;
mod hint;
mod packing;
mod review;
#[cfg(test)]
mod tests;

pub use completeness::{Audit, Completeness};
pub use hint::Hint;
pub use review::{Finding, Findings, Review};
