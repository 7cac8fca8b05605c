//! The half-board join: cut the board between two columns, build the [`partial_boards`] on either side, and
//! pair up those that use different rows and diagonals.
//!
//! The [`scheme`] cuts a count into units, which the [`counter`] or the `gpu` sums without visiting a solution.
//! The [`joiner`](mod@joiner) spells the pairs out, for the last columns of a listing.

mod counter;
#[cfg(feature = "gpu")]
mod gpu;
mod joiner;
mod partial_boards;
mod processor;
mod scheme;
#[cfg(test)]
mod tests;

#[cfg(feature = "gpu")]
pub(crate) use gpu::GpuJoin;
pub(crate) use joiner::joiner;
pub(crate) use processor::ProcessorJoin;
