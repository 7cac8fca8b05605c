//! Finding one solution, or proving that there is none.
//!
//! An empty board has a [`construction`]. For a puzzle, the [`strategy`] lets a [`local`] search take turns
//! with the [`tightest`]-line search, which [`explore`] spreads over threads and lends to lists and counts.

mod answer;
mod construction;
mod explore;
mod lines;
mod local;
mod matching;
mod passes;
mod request;
mod strategy;
#[cfg(test)]
mod tests;
mod tightest;

pub use answer::{Answer, Proof, Rows};
pub(crate) use explore::Exploration;
pub(crate) use lines::Lines;
pub use request::{Solve, solve};
