//! Searches to compare with the reference. They are written to be read and watched, and no request runs them for speed.

mod complete;
mod event;
pub(crate) mod local;
mod look_ahead;
mod open_squares;
mod strategy;
#[cfg(test)]
mod tests;

pub(crate) use complete::CompleteSearch;
pub(crate) use event::Event;
pub(crate) use open_squares::{OpenSquares, RowSet};
pub(crate) use strategy::Search;
pub use strategy::Strategy;
