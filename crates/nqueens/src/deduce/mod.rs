//! Solving a puzzle as a person does, with a reason for each step. There are two rules:
//!
//! 1. A row or a column with one open square left has its queen there.
//! 2. If a queen on some square would leave a row or a column no open square, that square has no queen.
//!
//! The second rule looks one move ahead. [`grid`] applies the rules, [`level`] says which of them a puzzle needs, and
//! [`next_move`] picks one step as a hint for a player.

mod grid;
mod level;
mod next_move;
#[cfg(test)]
mod tests;

pub use grid::BoardLine;
pub use level::Level;
pub use next_move::{Game, NextMove};
