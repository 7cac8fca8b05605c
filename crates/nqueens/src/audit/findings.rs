//! What a review of a list ends with.

use super::cause::Cause;
use super::completeness::Completeness;
use super::example::Example;
use super::hint::Hint;

/// All that a [`Review`](super::Review) has found.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The size of the board. A text may go on to others, if it states each.
    pub sizes: Vec<u32>,
    /// How many solutions there were, valid or not.
    pub solutions: u64,
    /// How many have a fault.
    pub invalid: u64,
    /// The first ten of those.
    pub examples: Vec<Example>,
    /// What their faults have in common, if there are more.
    pub common: Option<String>,
    /// The mistake that explains the list, if one does.
    pub cause: Option<Cause>,
    /// Another reading, which would be right.
    pub hint: Option<Hint>,
    /// If it was asked for.
    pub completeness: Option<Completeness>,
}

impl Findings {
    /// Order is only reported: a right list in another order is right.
    pub fn are_good(&self) -> bool {
        self.invalid == 0 && self.incompleteness().is_none()
    }

    /// The hint, unless the report has a cause, which says more.
    pub fn unreported_hint(&self) -> Option<Hint> {
        self.hint.filter(|_| self.cause.is_none())
    }

    /// `not complete: 2 missing, 0 repeated`, if that was asked and is so.
    pub fn incompleteness(&self) -> Option<String> {
        let found = self.completeness.as_ref().filter(|found| found.missing + found.repeated > 0)?;
        let more = if found.more_are_missing { "more than " } else { "" };
        Some(format!("not complete: {more}{} missing, {} repeated", found.missing, found.repeated))
    }
}
