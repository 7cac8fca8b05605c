//! The reference search, written down step by step.

mod lines;
mod page;
mod request;

pub use request::Trace;
