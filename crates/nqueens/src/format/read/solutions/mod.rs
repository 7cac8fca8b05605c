//! Reading solutions. Each stage holds little more than one solution.
//!
//! | Stage | Makes | From `q = [2, 4, 1, 3]; % first` |
//! |---|---|---|
//! | `../runs/` | *Runs* of cells, each with its label | `2 4 1 3`, named `q` |
//! | `shapes/` | *Entries*: the queens that one or more runs describe, or a run that describes none | A list of four rows |
//! | `judge.rs` | Solutions: the entries that are like the `first` | The first solution |
//!
//! The other entries are left out, under one rule: nothing that could be an answer is passed over. `leftovers.rs`
//! applies it to most of them, `numbers.rs` to lone numbers, and `none.rs` to a file without solutions.

mod first;
mod illustrations;
mod judge;
mod leftovers;
mod none;
mod numbers;
mod plain;
mod reader;
mod reading;
mod shapes;
#[cfg(test)]
mod tests;

pub use reader::PlacementReader;
pub use reading::Reading;
pub use shapes::Shape;
