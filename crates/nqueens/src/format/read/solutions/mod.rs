//! Reading solutions.

mod entries;
mod reader;
mod token;

pub use reader::PlacementReader;
