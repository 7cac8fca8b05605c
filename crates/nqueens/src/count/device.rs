//! Where a count runs.

use std::fmt;

#[cfg(not(feature = "gpu"))]
use crate::Error;
use crate::Result;

/// What does the counting. All devices count the same units, so a checkpoint may pass from one to another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The processor.
    #[default]
    Cpu,
    /// The first of [`adapters`], which may be a software one. It counts empty boards only.
    Gpu,
    /// As `Gpu`, on the adapter with this number in [`adapters`], from 1, or with this text in its name.
    Adapter(String),
}

/// A graphics card, or a program that stands in for one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapter {
    /// What its driver calls it.
    pub name: String,
    /// `vulkan`, `metal` or `dx12`.
    pub api: String,
    /// Whether it runs on the processor, and so is far slower than [`Device::Cpu`].
    pub is_software: bool,
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}{})", self.name, self.api, if self.is_software { ", software" } else { "" })
    }
}

/// The adapters of this machine, the best first.
///
/// # Errors
/// [`Error::Unavailable`](crate::Error::Unavailable) in a build without the feature `gpu`.
pub fn adapters() -> Result<Vec<Adapter>> {
    #[cfg(feature = "gpu")]
    return Ok(super::gpu::adapters().iter().map(super::gpu::describe).collect());
    #[cfg(not(feature = "gpu"))]
    Err(not_built())
}

#[cfg(not(feature = "gpu"))]
pub(super) fn not_built() -> Error {
    Error::Unavailable("this build has no GPU engine; build it with `--features gpu`".into())
}
