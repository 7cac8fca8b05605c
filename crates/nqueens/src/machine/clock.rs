//! The clock. In a browser, that of the standard library panics.

#[cfg(not(feature = "web"))]
pub(crate) use std::time::Instant;

#[cfg(feature = "web")]
pub(crate) use web_time::Instant;
