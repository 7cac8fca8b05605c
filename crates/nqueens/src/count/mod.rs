//! How many solutions there are.
//!
//! A count is a sum over the [units](crate::engines::counting::units) of an engine. [`run`] spreads the units of a
//! [`shard`] over the threads, in the order of a [`schedule`], and records which are [`finished`].
//!
//! A puzzle with few open squares or many columns goes to a [`search`] instead. With a checkpoint, that search is a
//! [`shortcut`] which sums all units at once. A count [`by_square`] is many counts, or one search. One [`by_symmetry`]
//! is a count, and a search for the symmetric solutions.
//!
//! An [`estimate`] before a count, and the [`forecast`] during it, both come from the [`timing`] of samples.

mod by_square;
mod by_symmetry;
#[cfg(feature = "checkpoint")]
mod checkpoint;
mod choice;
mod estimate;
mod finished;
mod forecast;
mod request;
mod run;
mod schedule;
mod search;
mod shard;
mod shortcut;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod timing;

pub(crate) use by_square::check_size_by_square;
#[cfg(feature = "checkpoint")]
pub use checkpoint::{Checkpoint, Merged, merge};
pub use choice::SharedDevice;
pub(crate) use choice::{check_size, check_size_for, cost_of_units, engine, total};
pub use estimate::Estimate;
pub use request::{Count, count};
pub(crate) use run::sum_of_all;
pub(crate) use search::PuzzleSearch;
pub use shard::Shard;
