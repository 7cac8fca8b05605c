//! Reading solutions, in three stages. Each stage holds little more than one solution, or one line outside brackets.
//!
//! | Stage | Makes | From `q = [2, 4, 1, 3]; % first` |
//! |---|---|---|
//! | `split/` | *Pieces*: each is a line or the inside of a pair of brackets, with its label | `2, 4, 1, 3`, labelled `q` |
//! | `shapes/` | *Entries*: what one or more pieces mean, when taken alone | A list of four rows |
//! | `judge.rs` | Solutions. It compares each entry with the *pattern* of the file's first solution | The first solution |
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
