//! A search, written down step by step or summed up.

mod lines;
mod page;
mod request;
mod summary;
#[cfg(test)]
mod tests;

pub use request::Trace;
pub use summary::Summary;
