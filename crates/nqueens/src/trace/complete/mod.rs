//! The trace of a complete search, which places queens and takes them back.

mod follow;
mod lines;
mod summary;
#[cfg(test)]
mod tests;

pub(super) use follow::Ending;
pub use summary::Summary;
