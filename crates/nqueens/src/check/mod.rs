//! Verdicts on solutions.

mod attacks;
mod fault;
#[cfg(test)]
mod tests;
mod verdict;

pub use fault::Fault;
pub use verdict::check;
pub(crate) use verdict::{check_large, contradiction};
