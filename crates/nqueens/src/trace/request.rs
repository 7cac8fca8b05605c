//! What a caller asks of a trace, and following the search for it.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use super::lines;
use super::lines::Totals;
use crate::board::{Base, Puzzle};
use crate::error::{Error, Result};
use crate::limits::MAX_TRACED;
use crate::reference::{self, Step};

/// A record of the steps of [`reference::search`]. Each method writes it in one form, and returns whether the
/// search ended within the limit. If not, the record says so too.
///
/// ```
/// let mut text = Vec::new();
/// assert!(nqueens::Trace::new(1).write_text(&mut text)?);
/// assert!(text.starts_with(b"try row 1, column 1\nplace row 1, column 1\n  solution [1]\n"));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Trace {
    pub(super) puzzle: Puzzle,
    pub(super) base: Base,
    pub(super) limit: u64,
}

impl Trace {
    /// The trace of a size or a [`Puzzle`], up to n = 32. It stops after 100,000 steps.
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self { puzzle: board.into(), base: Base::One, limit: 100_000 }
    }

    /// Sets what rows and columns count from.
    pub fn base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// Sets the most steps.
    pub fn limit(self, steps: u64) -> Self {
        Self { limit: steps, ..self }
    }

    /// Writes a line for each step, indented by the number of queens, and then the totals.
    ///
    /// # Errors
    /// [`Error::TooLarge`] or [`Error::Io`].
    pub fn write_text(&self, out: impl Write) -> Result<bool> {
        self.write_lines(out, lines::text, lines::text_totals)
    }

    /// Writes a JSON object on a line for each step, and a last one with the totals.
    ///
    /// # Errors
    /// As [`Self::write_text`].
    pub fn write_jsonl(&self, out: impl Write) -> Result<bool> {
        self.write_lines(out, lines::json, lines::json_totals)
    }

    fn write_lines(
        &self,
        out: impl Write,
        line: fn(Step, &[u32], Base) -> String,
        last_line: fn(Totals) -> String,
    ) -> Result<bool> {
        let mut out = BufWriter::new(out);
        let totals = self.follow(|step, rows| writeln!(out, "{}", line(step, rows, self.base)))?;
        writeln!(out, "{}", last_line(totals))?;
        out.flush()?;
        Ok(!totals.is_cut)
    }

    pub(super) fn follow(&self, mut record: impl FnMut(Step, &[u32]) -> io::Result<()>) -> Result<Totals> {
        if self.puzzle.size() > MAX_TRACED {
            return Err(Error::TooLarge(format!(
                "`trace` goes up to n = {MAX_TRACED}; `solve` takes larger boards"
            )));
        }
        let mut totals = Totals::default();
        let mut written = Ok(());
        reference::search(&self.puzzle, |step, rows| {
            totals.is_cut = totals.steps == self.limit;
            if !totals.is_cut {
                totals.steps += 1;
                totals.placements += u64::from(matches!(step, Step::Place(_)));
                totals.solutions += u64::from(step == Step::Solution);
                written = record(step, rows);
            }
            if totals.is_cut || written.is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(written.map(|()| totals)?)
    }
}
