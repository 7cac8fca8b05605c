//! The lines of a puzzle file.

use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::format::read::comments;
use crate::format::read::text::malformed;

/// A line with something on it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn error(self, problem: impl Into<String>) -> Error {
        malformed(self.number, problem)
    }
}

/// The lines that have anything before the first of the comment `marks`, cut there.
pub(super) fn lines<'a>(text: &'a str, marks: &[&str]) -> Vec<Line<'a>> {
    let all = text.lines().zip(1..).map(|(line, number)| Line { number, text: comments::strip(line, marks) });
    all.filter(|line| !line.text.trim().is_empty()).collect()
}

/// The empty board of a size that this line gives.
pub(super) fn board_up_to(largest: u32, size: u64, line: u64) -> Result<Puzzle> {
    let size = u32::try_from(size).ok().filter(|&size| size <= largest);
    size.map(Puzzle::new)
        .ok_or_else(|| malformed(line, format!("n is too large; a puzzle goes up to n = {largest}")))
}
