//! What the command and the Python package share with the library. It is not part of the API: they depend on
//! this exact version, and any release may change it.

pub use crate::audit::{Finding, Findings, Hint, Review};
pub use crate::board::guess_solutions;
#[cfg(feature = "checkpoint")]
pub use crate::machine::Draft;
pub use crate::machine::{address_space_left, available_memory, chosen_adapter, thread_refused};
pub use crate::terms::Term;
