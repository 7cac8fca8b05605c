//! Readers and writers, a file for each format.

mod read;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod write;

pub use read::{Lines, PlacementReader, PuzzleLines, PuzzleReader, Reading, Shape, Star};
pub(crate) use write::Layout;
pub use write::{Format, PuzzleFormat, write_cnf};
