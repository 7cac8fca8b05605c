//! Several answers, each on a line.

use std::io::{self, Write};

use anyhow::Result;

use crate::output::Destination;

/// Takes the answers one by one, and writes each at once.
pub struct AnswerLines<'a> {
    out: &'a mut (dyn Write + Send),
    /// Whether they are the elements of one JSON array, as a file in `.json` needs.
    is_array: bool,
    is_empty: bool,
}

impl AnswerLines<'_> {
    /// Writes the answers that `fill` adds.
    pub fn write(
        destination: Destination<'_>,
        is_array: bool,
        fill: impl FnOnce(&mut AnswerLines<'_>) -> nqueens::Result<()>,
    ) -> Result<()> {
        destination.write(|out| {
            let (begin, end) = if is_array { ("[", "\n]\n") } else { ("", "") };
            out.write_all(begin.as_bytes())?;
            fill(&mut AnswerLines { out, is_array, is_empty: true })?;
            Ok(out.write_all(end.as_bytes())?)
        })
    }

    /// `line` has its line end.
    pub fn add(&mut self, line: &[u8]) -> io::Result<()> {
        if !self.is_array {
            return self.out.write_all(line);
        }
        let before: &[u8] = if std::mem::take(&mut self.is_empty) { b"\n" } else { b",\n" };
        self.out.write_all(&[before, line.trim_ascii_end()].concat())
    }
}
