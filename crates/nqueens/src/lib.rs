//! Every way to place n queens on an n×n board with none attacking another.
//!
//! ```
//! for solution in nqueens::solutions(4)? {
//!     println!("{solution}"); // [2, 4, 1, 3], then [3, 1, 4, 2]
//! }
//! # Ok::<(), nqueens::Error>(())
//! ```
//!
//! A solution is a permutation: entry i is the row of the queen in column i, both counted from 1.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod board;
mod check;
mod count;
mod draw;
mod error;
mod format;
mod join;
mod list;
mod monitor;
pub mod reference;
mod settings;
mod simd;
mod solve;
#[cfg(test)]
mod testing;
mod threads;
mod trace;

pub use board::{Base, Diagonal, Placement, Puzzle, Solution, Square};
pub use check::{Audit, Completeness, Fault, check};
#[cfg(feature = "checkpoint")]
pub use count::{Checkpoint, Merged, merge};
pub use count::{Count, Estimate, Shard, count};
pub use draw::Sheet;
pub use error::{Error, Result};
pub use format::{Format, PlacementReader, PuzzleReader, Star, write_cnf};
pub use list::{Batch, List, Solutions, solutions};
pub use monitor::Monitor;
pub use settings::Settings;
pub use simd::Simd;
pub use solve::{Answer, Proof, Rows, Solve, solve};
pub use trace::Trace;
