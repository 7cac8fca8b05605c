//! Reading solutions, in three stages. Each holds little more than one solution, or one line outside brackets.
//!
//! | Stage | Makes | From `q = [2, 4, 1, 3]; % first` |
//! |---|---|---|
//! | `split/` | Pieces: the lines and the innermost brackets, with their labels | `2, 4, 1, 3`, labelled `q` |
//! | `shapes/` | Entries: what a piece, or a run of them, is when taken alone | A list of four rows |
//! | `judge.rs` | Solutions. It holds each entry against the pattern that the first solution set | The first solution |
//!
//! An entry that resembles a solution is never left out: it is read, or it is an error.

mod counts;
mod damage;
mod illustrations;
mod judge;
mod pattern;
mod plain;
mod reader;
mod reading;
mod shapes;
mod split;
mod start;
#[cfg(test)]
mod tests;
mod titles;
mod unknown;

pub use reader::PlacementReader;
pub use reading::Reading;
pub use shapes::Shape;
