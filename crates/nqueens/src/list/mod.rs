//! Every solution, in order.
//!
//! A listing is a [`walk`] through the first columns, which does not go all the way down:
//!
//! ```text
//! list(node):
//!     if the tightest-line search finds few solutions below the node: output those, sorted
//!     else if the solutions below it fit the memory: find them by colours, and output them sorted
//!     else: for each open row of the next column, list(the node with a queen there)
//! ```
//!
//! The first case is a [`trial`], and the second a *piece*. The whole of an empty board is a piece too, of which we
//! need to find and store only the classes. The [`choice`] of pieces takes small ones at first, so that the first
//! solutions come at once, and then the largest that the [`memory_plan`] holds.
//!
//! What was found is cut into [`jobs`]. A [`runner`] sorts the solutions of a job, and encodes them. The [`stream`]
//! hands them to the caller in order, from one runner or from a [`pool`] of threads.

mod batch;
mod choice;
mod encode;
mod head;
mod job;
mod jobs;
mod memory_plan;
mod pool;
mod request;
mod rows;
mod runner;
mod selection;
mod skip;
mod solutions;
mod stream;
#[cfg(test)]
mod tests;
mod text;
mod trial;
mod walk;

pub use batch::{Batch, BatchIter};
pub use request::{List, solutions};
pub use solutions::Solutions;
