//! Graphics cards, through wgpu: the [`choice`] among them, and an [`open`] one.
//!
//! The choice keeps within a cluster's [`assignment`]. That is a list of numbers in the [`environment`], and it takes
//! the [`order`] of the cards to tell which are meant.

mod assignment;
mod choice;
mod environment;
mod open;
mod order;
#[cfg(test)]
mod tests;

pub use choice::adapters;
pub(crate) use open::Gpu;
