//! How much text one solution has taken, so that an endless one is refused.

use crate::error::{Error, Result};
use crate::format::read::text::{Fragment, malformed};
use crate::format::read::words::{is_digits, words};
use crate::limits::{MAX_CHECKED, MAX_SOLUTION_BYTES};
use crate::machine::ensure_room;

#[derive(Default)]
pub(super) struct SizeGuard {
    bytes: u64,
    /// In the line or the pair of brackets that is being read, once that has grown long.
    numbers: u64,
    /// The bytes at which to ask again whether there is memory for more.
    next_look: u64,
}

impl SizeGuard {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn add(&mut self, fragment: &Fragment<'_>, has_long_pending_text: bool) -> Result<()> {
        self.bytes += fragment.text.len() as u64;
        if self.bytes > MAX_SOLUTION_BYTES {
            let problem = format!("the text of one solution goes up to {} GiB", MAX_SOLUTION_BYTES >> 30);
            return Err(malformed(fragment.line, problem));
        }
        let numbers = || words(&fragment.text).filter(|word| is_digits(word)).count() as u64;
        self.numbers = if has_long_pending_text { self.numbers + numbers() } else { 0 };
        if self.numbers > u64::from(MAX_CHECKED) {
            return Err(too_many_queens(fragment.line));
        }
        if self.bytes > self.next_look {
            self.next_look = self.bytes + self.bytes / 8;
            // What holds the text may be about to double, and its numbers take as much again.
            ensure_room(2 * self.bytes, "reading on")?;
        }
        Ok(())
    }
}

pub fn too_many_queens(line: u64) -> Error {
    malformed(line, format!("a solution goes up to n = {MAX_CHECKED}, and this is longer"))
}
