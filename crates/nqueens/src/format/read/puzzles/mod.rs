//! Reading a puzzle. The file is small, so it is read whole.

mod csplib;
mod line;
mod partial;
mod picture;
mod reader;
#[cfg(test)]
mod tests;
mod unknown;

pub use reader::PuzzleReader;
