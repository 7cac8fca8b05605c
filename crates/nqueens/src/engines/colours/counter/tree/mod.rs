//! Filling a matrix from a tree.
//!
//! The kept list is a [`pool`] that the [`builder`] sorts into blocks, in the [`shape`] of a tree. The other list is a
//! stream, fresh or from the [`shelf`], that the [`join`] passes down that tree.

pub(super) mod builder;
pub(super) mod join;
pub(super) mod pool;
pub(super) mod shape;
pub(super) mod shelf;
