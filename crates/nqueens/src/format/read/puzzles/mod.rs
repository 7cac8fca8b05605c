//! Reading a puzzle. Its text is parsed whole, up to a limit. A file with a puzzle on [`each_line`] may have any
//! length.

mod csplib;
mod each_line;
mod line;
mod partial;
mod picture;
mod reader;
#[cfg(test)]
mod tests;
mod unknown;
mod whole_text;

pub use each_line::PuzzleLines;
pub use reader::PuzzleReader;
