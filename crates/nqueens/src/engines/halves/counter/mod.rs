//! Counting a unit on the processor.
//!
//! The [`unit_counter`] has each [`side`] of the board generate the [`keys`] of its halves, and counts the
//! [`pairs`] of keys that share no diagonal, a [`block`] at a time.

mod block;
mod key_stack;
mod keys;
mod pairs;
mod side;
#[cfg(test)]
mod tests;
mod unit_counter;

pub(crate) use unit_counter::{MAX_SHARED_WIDTH, UnitCounter, counter};
