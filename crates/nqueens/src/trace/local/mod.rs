//! The trace of a local search, which moves queens.

mod follow;
mod lines;
mod runs;
#[cfg(test)]
mod tests;

pub(super) use follow::{Record, Runner};
pub(super) use lines::{why_stuck, write_lines};
pub use runs::Runs;
