//! Readers and writers, a file for each format.

mod cnf;
mod csplib;
mod entries;
mod fen;
mod grid;
mod one_line;
mod output;
mod partial;
mod placements;
mod puzzle;
#[cfg(test)]
mod tests;
mod text;
mod token;

pub use cnf::write_cnf;
pub use output::Format;
pub(crate) use output::Layout;
pub use placements::PlacementReader;
pub use puzzle::{PuzzleReader, Star};
