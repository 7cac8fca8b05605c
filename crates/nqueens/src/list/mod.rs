//! Every solution, in order.
//!
//! [`walk`] goes through the first columns and cuts the listing into jobs. A [`runner`] has an engine find the
//! solutions of a job, and encodes them. The [`stream`] hands them over in order, from one runner or from a
//! [`pool`].

mod batch;
mod encode;
mod found;
mod memory_plan;
mod mirror;
mod pool;
mod request;
mod runner;
mod selection;
mod skip;
mod solutions;
mod sparse;
mod stream;
#[cfg(test)]
mod tests;
mod walk;

pub use batch::{Batch, BatchIter};
pub use request::{List, solutions};
pub use solutions::Solutions;
