//! Every way to place n queens on an n×n board with none attacking another.
//!
//! ```
//! for solution in nqueens::solutions(4)? {
//!     println!("{solution}"); // [2, 4, 1, 3], then [3, 1, 4, 2]
//! }
//! # Ok::<(), nqueens::Error>(())
//! ```
//!
//! A solution is a permutation: entry i is the row of the queen in column i, both counted from 1. [`By`]
//! turns that round.
//!
//! Each call takes a size or a [`Puzzle`], and the library picks the engine.
//!
//! | To | Call | With options |
//! |---|---|---|
//! | list every solution, in order | [`solutions`] | [`List`] |
//! | count them | [`count`] | [`Count`] |
//! | estimate their number, on a larger board | | [`ApproximateCount`] |
//! | find any one | [`solve`] | [`Solve`] |
//! | draw some at random | [`sample`] | [`Sample`] |
//! | make puzzles | [`generate`] | [`Generate`] |
//! | do any of those for many boards, on all cores | [`answer_each`] | |
//! | judge one | [`check`] | [`Audit`], for a whole list |
//! | read puzzles and solutions | | [`PuzzleReader`], [`PlacementReader`] |
//! | draw boards | | [`Sheet`] |
//! | watch the [`reference`](mod@reference) search, or compare it with another [`Strategy`] | | [`Trace`] |
//!
//! Each call has a largest board, which [`limits`] gives.
//!
//! # Features
//!
//! All are off by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `checkpoint` | Counts that are saved, resumed and merged |
//! | `gpu` | Counting on a graphics card |
//! | `web` | The browser's clock, which a timeout and an approximate count need in WebAssembly |
//! | `serde` | `Serialize` and `Deserialize` for the values: puzzles, solutions, verdicts and reports |
//!
//! With `serde`, rows and columns count from 1. A value that only the library could otherwise make is checked when it
//! is read, so a [`Solution`] is always one, and a [`Puzzle`] has nothing off its board. Verdicts and reports are
//! taken as they stand. As JSON:
//!
//! | Type | Form |
//! |---|---|
//! | [`Solution`] | `[2, 4, 1, 3]` |
//! | [`Square`] | `{"row": 4, "column": 2}` |
//! | [`Diagonal`] | `{"rising": 5}`, `{"falling": -1}` |
//! | [`Puzzle`] | `{"size": 8, "queens": [], "blocked": [], "banned": []}`; an empty list may be left out |
//! | [`Placement`] | `{"size": 8, "queens": []}` |
//! | [`Answer`] | `{"yes": [2, 4, 1, 3]}`, `{"no": "exhausted"}`, `"unknown"` |
//! | [`Base`], [`Scheme`], [`Shard`] | `0`, `"colours-1"`, `"3/100"` |
//! | [`Fault`], [`Proof`], [`Device`], [`reference::Step`] | The variant in snake case: `{"closed_row": 3}` |
//! | [`By`], [`Clues`], [`Format`], [`Level`], [`PuzzleFormat`], [`Shape`], [`Simd`], [`Star`], [`Strategy`] | The name that is displayed and parsed: `"jsonl"` |
//! | [`Adapter`], [`Approximation`], [`Completeness`], [`Estimate`], `Merged`, [`Reading`], [`Runs`], [`Summary`] | An object with the struct's fields |
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod advice;
mod approximate;
mod audit;
mod board;
mod check;
mod count;
mod deduce;
mod draw;
mod engines;
mod error;
mod format;
#[doc(hidden)]
pub mod front_end;
mod generate;
pub mod limits;
mod list;
mod machine;
pub mod reference;
mod sample;
#[cfg(feature = "serde")]
mod serde_forms;
mod simd;
mod solve;
mod strategies;
#[cfg(test)]
mod testing;
mod trace;

/// Runs the Rust examples of the README and the guide.
#[cfg(doctest)]
#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")))]
#[doc = include_str!("../../../docs/guide/lesson.md")]
#[doc = include_str!("../../../docs/guide/rust.md")]
struct Manual;

pub use approximate::{ApproximateCount, Approximation};
pub use audit::{Audit, Completeness};
pub use board::{Base, By, Diagonal, Placement, Puzzle, Solution, Square};
pub use check::{Fault, check};
#[cfg(feature = "checkpoint")]
pub use count::{Checkpoint, Merged, merge};
pub use count::{Count, Estimate, Shard, count};
pub use deduce::Level;
pub use draw::{Sheet, heat_map, heat_map_of_shares};
pub use engines::counting::units::Scheme;
pub use error::{Error, Result};
pub use format::{
    Format, PlacementReader, PuzzleFormat, PuzzleLines, PuzzleReader, Reading, Shape, Star, write_cnf,
};
pub use generate::{Clues, Generate, generate};
pub use list::{Batch, BatchIter, List, Solutions, solutions};
pub use machine::{Adapter, Device, Monitor, Settings, adapters, answer_each};
pub use sample::{Sample, sample};
pub use simd::Simd;
pub use solve::{Answer, Proof, Report, Rows, Solve, solve};
pub use strategies::Strategy;
pub use trace::{Runs, Summary, Trace};
