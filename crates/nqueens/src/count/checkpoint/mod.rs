//! Counts that outlive their process.

mod file;
mod lease;
mod merge;
mod resume;
mod saved;
#[cfg(test)]
mod tests;

pub use merge::{Merged, merge};
pub use resume::Checkpoint;
