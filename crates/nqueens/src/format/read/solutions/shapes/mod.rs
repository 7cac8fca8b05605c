//! A small parser for each way of writing a solution.

mod boards;
mod entries;
mod entry;
mod lists;
mod models;
mod pairs;

pub(super) use entries::Entries;
pub use entry::Shape;
pub(super) use entry::{Entry, Found, Options};
pub(super) use lists::found as found_list;
