//! Reading a puzzle.

mod csplib;
mod partial;
pub(super) mod reader;

pub use reader::{PuzzleReader, Star};
