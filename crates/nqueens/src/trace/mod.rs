//! A search, written down step by step or summed up.

mod complete;
mod page;
mod request;

pub use complete::Summary;
pub use request::Trace;
