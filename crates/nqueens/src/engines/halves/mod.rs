//! The join of two halves.
//!
//! Cut the board between two columns. A *half* is a legal way to fill the columns on one side of the cut:
//!
//! ```text
//! for each way to share the rows between the two sides:
//!     for each left half on the left side's rows:
//!         for each right half on the other rows:
//!             if no diagonal has a queen of both halves:
//!                 the two make a solution
//! ```
//!
//! The optimisations:
//!
//! 1. Use symmetry. The [`scheme`] keeps about one in four of the ways to share the rows, or one in eight on an odd
//!    board, and gives each a weight.
//! 2. Make the halves without backtracking, a column at a time, in tables of [`partial_boards`].
//! 3. Keep only what matters of a half: the diagonals that cross the cut, as bits.
//! 4. Test hundreds of pairs with a few vector instructions. The [`counter`] counts the pairs that fit.
//!
//! The [`picker`] finds a few solutions for a sample. The constants that affect only the speed are in [`tuning`].

mod counter;
mod partial_boards;
mod picker;
mod processor;
mod scheme;
#[cfg(test)]
mod tests;
mod tuning;
mod worker;

pub(crate) use processor::ProcessorJoin;
