//! A small parser for each way of writing a solution.

mod boards;
mod entries;
mod entry;
mod lists;
mod models;
mod pairs;
mod queens;
mod squares;
mod tables;

pub(super) use entries::{Entries, Options};
pub use entry::Shape;
pub(super) use entry::{Content, Entry, Found, SMALLEST_SURE};
pub(super) use squares::square;
