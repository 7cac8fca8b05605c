//! Text as puzzles and solutions.

mod fen;
mod grid;
mod puzzles;
mod solutions;
mod text;

pub use puzzles::{PuzzleReader, Star};
pub use solutions::PlacementReader;
