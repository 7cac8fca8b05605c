//! How many solutions there are.
//!
//! A count is a sum over the [units](crate::engines::counting::units) of an engine. [`run`] spreads those of a [`shard`]
//! over threads, by a [`schedule`], and adds them up in a [`ledger`]. Tight and wide puzzles go to a [`search`].
//! Under a checkpoint the search is a [`shortcut`] to the units. A count [`by_square`] is many counts, or one search.
//! An [`estimate`], and the [`forecast`] of a running count, come from the [`timing`] of samples.

mod by_square;
#[cfg(feature = "checkpoint")]
mod checkpoint;
mod choice;
mod estimate;
mod forecast;
mod ledger;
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

#[cfg(feature = "checkpoint")]
pub use checkpoint::{Checkpoint, Merged, merge};
pub(crate) use choice::{check_size, cost_of_units, engine, total};
pub use estimate::Estimate;
pub use request::{Count, count};
pub(crate) use run::sum_of_all;
pub(crate) use search::Search;
pub use shard::Shard;
