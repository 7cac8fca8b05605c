//! Titles such as `Solution 3`, each of which promises a solution.

use super::shapes::{Content, Entry};
use crate::error::Result;
use crate::format::read::text::malformed;

#[derive(Clone, Copy, PartialEq)]
struct Title {
    word: &'static str,
    /// A SAT solver's titles have none.
    serial: Option<u64>,
}

impl Title {
    /// The title that `text` is, if it is one like `Found solution #3 of 92`.
    fn of(text: &str) -> Option<Self> {
        if text == "s SATISFIABLE" {
            return Some(Self { word: "s", serial: None });
        }
        let words =
            text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
        words.clone().zip(words.skip(1)).find_map(|(first, second)| {
            let word =
                ["solution", "answer", "board"].into_iter().find(|word| first.eq_ignore_ascii_case(word))?;
            Some(Self { word, serial: Some(second.parse().ok()?) })
        })
    }

    fn next(self) -> Self {
        Self { serial: self.serial.map(|serial| serial.wrapping_add(1)), ..self }
    }
}

/// Only titles that count up are followed. Others may give a size or a total.
#[derive(Default)]
pub(super) struct Titles {
    last: Option<Title>,
    count: u64,
    /// The line of the last title, until a solution follows it.
    open: Option<u64>,
    first_unanswered: Option<u64>,
}

impl Titles {
    /// Takes note of the entry if it has a title. It comes after so many solutions.
    pub fn see(&mut self, entry: &Entry, solutions: u64) {
        let label = entry.surroundings.label.text();
        let title = Title::of(label).or_else(|| match &entry.content {
            Content::Number(serial) => Title::of(&format!("{label} {serial}")),
            Content::Text(text) => Title::of(text),
            _ => None,
        });
        let Some(title) = title else { return };
        if self.last.map(Title::next) != Some(title) {
            let is_settled = solutions > 0 && self.last.is_some();
            if is_settled || self.last == Some(title) {
                return;
            }
            *self = Self::default();
        }
        self.last = Some(title);
        self.count += 1;
        self.first_unanswered = self.first_unanswered.or(self.open.replace(entry.line()));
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
