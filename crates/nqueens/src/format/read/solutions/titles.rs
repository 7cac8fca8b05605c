//! Titles such as `Solution 3`, each of which promises a solution.

use crate::error::Result;
use crate::format::read::text::malformed;
use crate::format::read::words::is_digits;

#[derive(Default)]
pub(super) struct Titles {
    /// The first word of the first title. Titles with another are passed over, as they may be for the same solution.
    word: Option<&'static str>,
    last_serial: String,
    count: u64,
    /// The line of the last title, until a solution follows it.
    open: Option<u64>,
    first_unanswered: Option<u64>,
}

impl Titles {
    /// Takes note of the text if it is a title.
    pub fn see(&mut self, text: &str, line: u64) {
        let Some((word, serial)) = title(text) else { return };
        if *self.word.get_or_insert(word) == word && (serial != self.last_serial || serial.is_empty()) {
            serial.clone_into(&mut self.last_serial);
            self.count += 1;
            self.first_unanswered = self.first_unanswered.or(self.open.replace(line));
        }
    }

    pub fn see_solution(&mut self) {
        self.open = None;
    }

    /// Only the totals are compared, since a title may as well stand below its solution.
    pub fn finish(&self, solutions: u64) -> Result<()> {
        match self.first_unanswered.or(self.open) {
            Some(line) if self.count > solutions && solutions > 0 => {
                Err(malformed(line, "no solution goes with this title"))
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn is_title(text: &str) -> bool {
    title(text).is_some()
}

/// The first word and the serial number of `Solution #3 of 92`. A SAT solver's titles have no number.
fn title(text: &str) -> Option<(&'static str, &str)> {
    if text == "s SATISFIABLE" {
        return Some(("s", ""));
    }
    let mut words =
        text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let first = words.next()?;
    let word = ["solution", "answer", "board"].into_iter().find(|word| first.eq_ignore_ascii_case(word))?;
    let serial = words.next().filter(|serial| is_digits(serial))?;
    words.all(|word| word == "of" || is_digits(word)).then_some((word, serial))
}
