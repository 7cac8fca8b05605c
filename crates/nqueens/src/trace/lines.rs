//! Writing a trace as text or as JSON Lines.

use std::io::{BufWriter, Write};

use super::request::{Notation, Trace};
use super::{complete, local};
use crate::error::Result;
use crate::strategies::Search;

impl Trace {
    /// Writes a line for each step, and then the totals. A complete search indents its lines by the number of queens. A
    /// local search has a line for its start too, and one for its solution or for why it is stuck.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if an option does not fit the strategy, or a local search has no start
    /// that fits the puzzle. Also [`Error::TooLarge`](crate::Error::TooLarge), [`Error::Io`](crate::Error::Io) and
    /// [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn write_text(&self, out: impl Write) -> Result<bool> {
        self.write_lines(Notation::Text, out)
    }

    /// Writes a JSON object for each line of the text.
    ///
    /// # Errors
    /// As [`Self::write_text`].
    pub fn write_jsonl(&self, out: impl Write) -> Result<bool> {
        self.write_lines(Notation::Json, out)
    }

    fn write_lines(&self, notation: Notation, out: impl Write) -> Result<bool> {
        let mut out = BufWriter::new(out);
        let is_whole = match self.search()? {
            Search::Complete(search) => complete::write_lines(self, search, notation, &mut out)?,
            Search::Local(search) => local::write_lines(self, search, notation, &mut out)?,
        };
        out.flush()?;
        Ok(is_whole)
    }
}
