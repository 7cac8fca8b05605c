//! Counting a unit on the processor.
//!
//! The [`unit_counter`] has each [`side`] of the board generate the [`keys`] of its halves. It then counts the
//! [`pairs`] of a left and a right key that share no bit, one [`block`] at a time.

mod block;
mod key_stack;
mod keys;
mod pairs;
mod side;
#[cfg(test)]
mod tests;
mod unit_counter;

pub(crate) use unit_counter::{UnitCounter, counter};
