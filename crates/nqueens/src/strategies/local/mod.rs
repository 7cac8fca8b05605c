//! Local search: start with a queen in every column, and move one at a time until no two attack each other.
//!
//! The cost of a board is its number of attacking pairs. The three searches differ in how they choose a move, and so in
//! how they get stuck. None of them can show that a board has no solution.

mod annealing;
mod choice;
mod hill_climbing;
mod min_conflicts;
mod permitted;
mod plateau;
mod queens;
mod search;
mod step;
#[cfg(test)]
mod tests;

pub(crate) use permitted::PermittedRows;
pub(crate) use queens::{Move, Queens};
pub(crate) use search::LocalSearch;
pub(crate) use step::{Odds, Outcome, Step, Stuck};
