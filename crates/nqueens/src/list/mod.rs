//! Every solution, in order.
//!
//! We cut the listing into [`jobs`]. Usually a [`walk`] through the first columns makes them. For an empty board whose
//! classes fit the [`memory_plan`], each job is instead a pass over the sorted images of those classes.
//!
//! A [`runner`] has an engine find the solutions of a job, and encodes them. The [`stream`] hands them to the caller in
//! order, from one runner or from a [`pool`] of threads.

mod batch;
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
mod sparse;
mod stream;
#[cfg(test)]
mod tests;
mod text;
mod walk;

pub use batch::{Batch, BatchIter};
pub use request::{List, solutions};
pub use solutions::Solutions;
