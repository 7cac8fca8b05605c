//! The tightest-line search: always fill the row or column with the fewest open squares, preferring lines
//! that have often run out of them.
//!
//! A [`stint`] searches boards of [`lines`] for a while, in vector [`passes`]. [`explore`] spreads stints over
//! threads, and between them a [`matching`] drops boards that are hopeless.

mod explore;
mod lines;
mod matching;
mod passes;
mod stint;

pub(crate) use explore::{Exploration, keep_first};
pub(crate) use lines::Lines;
pub(crate) use matching::find_squeeze;
