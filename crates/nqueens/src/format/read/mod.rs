//! Text as puzzles and solutions. Both readers see a text as `runs/` of cells, and share the readers of `rows`, of a
//! `grid` and of `fen`. Nothing here searches for a solution or checks one.

mod cells;
mod comments;
mod fen;
mod frame;
mod grid;
mod lines;
mod marks;
mod puzzles;
mod rows;
mod runs;
mod solutions;
mod text;

pub use lines::Lines;
pub use marks::Star;
pub use puzzles::{PuzzleLines, PuzzleReader};
pub use solutions::{PlacementReader, Reading, Shape};
