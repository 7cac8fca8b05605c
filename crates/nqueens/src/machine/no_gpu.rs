//! What stands in for graphics cards in a build without the feature `gpu`.

use super::device::Adapter;
use crate::error::{Error, Result};

/// The adapters of this machine, the best first.
///
/// # Errors
/// [`Error::Unavailable`] in a build without the feature `gpu`, as this one is.
pub fn adapters() -> Result<Vec<Adapter>> {
    Err(no_gpu_engine())
}

pub(crate) fn no_gpu_engine() -> Error {
    Error::Unavailable("this build has no GPU engine; build it with the Cargo feature `gpu`".into())
}
