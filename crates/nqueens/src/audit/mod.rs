//! The verdict on a whole list.

mod cause;
mod common;
mod completeness;
mod evidence;
mod example;
mod findings;
mod grade;
mod hint;
mod packing;
mod report;
mod review;
#[cfg(test)]
mod tests;
mod text;

pub use cause::Cause;
pub use completeness::{Audit, Completeness};
pub use example::Example;
pub use findings::Findings;
pub use grade::{Mistake, grade};
pub use hint::Hint;
pub use report::describe_reading;
pub use review::Review;
pub use text::BoardOfText;
