//! Counting solutions without visiting them.
//!
//! A count is a sum over [`units`]. For each, a [`counter`] generates the [`keys`] of both [`halves`] of the
//! board, and counts the [`pairs`] that share no diagonal, a [`block`] at a time. [`run`] spreads the units
//! over threads. Tight and wide puzzles go to a [`search`] instead.

mod block;
#[cfg(feature = "checkpoint")]
mod checkpoint;
mod counter;
mod engine;
mod estimate;
#[cfg(feature = "gpu")]
mod gpu;
mod half_turn;
mod halves;
mod key_stack;
mod keys;
mod ledger;
mod meter;
mod pairs;
mod request;
mod row_pairs;
mod run;
mod schedule;
mod search;
mod shard;
#[cfg(test)]
mod tests;
mod units;

#[cfg(feature = "checkpoint")]
pub use checkpoint::{Checkpoint, Merged, merge};
pub use estimate::Estimate;
pub(crate) use request::total;
pub use request::{Count, count};
pub use shard::Shard;
