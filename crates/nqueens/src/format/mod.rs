//! Readers and writers, a file for each format.

mod output;

pub use output::Format;
pub(crate) use output::Layout;
