//! The trace of a complete search, which places queens and takes them back.

mod follow;
mod lines;
mod summary;
#[cfg(test)]
mod tests;

pub(super) use follow::Ending;
pub(super) use lines::write_lines;
pub use summary::Summary;
