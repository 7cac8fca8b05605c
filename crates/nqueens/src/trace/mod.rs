//! A search, written down step by step or summed up.

mod complete;
mod lines;
mod local;
mod page;
mod request;

pub use complete::Summary;
pub use local::Runs;
pub use request::Trace;
