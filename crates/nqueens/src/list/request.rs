//! What a caller asks of a listing.

use std::io::Write;
use std::ops::ControlFlow;

use super::batch::Batch;
use super::rows::RowEncoder;
use super::selection::Selection;
use super::solutions::Solutions;
use super::stream::Stream;
use super::text::TextEncoder;
use crate::advice::Advice;
use crate::board::{Base, By, Puzzle, Remainder};
use crate::error::{Error, Refusal, Result};
use crate::format::{Format, Layout};
use crate::limits::{MAX_EMPTY_BOARD, MAX_FREE_COLUMNS};
use crate::machine::Settings;

/// Every solution of a board, in lexicographic order. [`List`] has the options.
///
/// # Errors
/// [`Error::TooLarge`] past the limits that [`List`] states.
pub fn solutions(board: impl Into<Puzzle>) -> Result<Solutions> {
    List::new(board).solutions()
}

/// A request for solutions in lexicographic order.
///
/// An empty board goes up to n = 32, or to 128 with a [`limit`](Self::limit). A puzzle may have up to
/// 128 columns without a fixed queen.
///
/// ```
/// use nqueens::{Base, Format, List};
///
/// let mut text = Vec::new();
/// List::new(6).limit(2).write_to(&mut text, Format::Plain, Base::One)?;
/// assert_eq!(text, b"2 4 6 1 3 5\n3 6 2 5 1 4\n");
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct List {
    /// By row, its puzzle is the caller's with rows and columns swapped.
    pub(super) selection: Selection,
    by: By,
    settings: Settings,
}

impl List {
    /// Asks for all solutions of a size or a [`Puzzle`].
    pub fn new(board: impl Into<Puzzle>) -> Self {
        let selection = Selection {
            puzzle: board.into(),
            skip: 0,
            limit: None,
            unique: false,
            is_read_as_it_comes: true,
        };
        Self { selection, by: By::Column, settings: Settings::new() }
    }

    /// Leaves out the first solutions. Up to n = 32 and without [`unique`](Self::unique) they are counted and not
    /// found, where that is quicker.
    pub fn skip(self, solutions: u128) -> Self {
        Self { selection: Selection { skip: solutions, ..self.selection }, ..self }
    }

    /// Stops after this many solutions.
    pub fn limit(self, solutions: u64) -> Self {
        Self { selection: Selection { limit: Some(solutions), ..self.selection }, ..self }
    }

    /// Keeps only the first solution of each class under the rotations and reflections that map the
    /// puzzle's constraints to themselves.
    pub fn unique(self, unique: bool) -> Self {
        Self { selection: Selection { unique, ..self.selection }, ..self }
    }

    /// Says what the entries of each solution stand for. The order follows those entries.
    pub fn by(mut self, by: By) -> Self {
        if by != self.by {
            self.selection.puzzle = self.selection.puzzle.transposed();
        }
        Self { by, ..self }
    }

    /// Sets the threads, vector instructions, memory and monitor.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    pub(crate) fn read_at_the_end(self) -> Self {
        Self { selection: Selection { is_read_as_it_comes: false, ..self.selection }, ..self }
    }

    /// The solutions, one at a time.
    ///
    /// # Errors
    /// If the board is too large or the settings do not fit the machine.
    pub fn solutions(&self) -> Result<Solutions> {
        self.rows().map(Solutions::new)
    }

    /// Hands the solutions to `take` in batches, with no allocation for each, until it breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut in_a_corner = 0;
    /// nqueens::List::new(8).for_each_batch(|batch| {
    ///     in_a_corner += batch.iter().filter(|rows| rows[0] == 1).count();
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(in_a_corner, 4);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::solutions`], and [`Error::Cancelled`].
    pub fn for_each_batch(&self, mut take: impl FnMut(Batch<'_>) -> ControlFlow<()>) -> Result<()> {
        let mut stream = self.rows()?;
        while let Some((rows, solutions)) = stream.next()?
            && take(Batch { rows, solutions }).is_continue()
        {}
        Ok(())
    }

    /// Writes the solutions, and returns how many. This is the fastest way to get them, since the threads
    /// that search also format. Writes are large, so `out` needs no buffer.
    ///
    /// # Errors
    /// As [`Self::for_each_batch`]; also if the board is too large for the format, or writing fails.
    pub fn write_to(&self, mut out: impl Write, format: Format, base: Base) -> Result<u64> {
        self.write(&mut out, format, base)
    }

    /// Not generic, so that the engine is compiled here once, and not in every crate that calls it.
    fn write(&self, out: &mut dyn Write, format: Format, base: Base) -> Result<u64> {
        self.check_size()?;
        let layout = Layout::new(format, base, self.by, self.selection.puzzle.size())?;
        let resources = self.settings.resolve()?;
        let encoder = TextEncoder::new(layout, self.selection.puzzle.size() as usize, resources.backend);
        let mut stream = Stream::start(&self.selection, resources, encoder)?;
        let mut written = 0;
        out.write_all(layout.begin.as_bytes())?;
        while let Some((text, solutions)) = stream.next()? {
            out.write_all(if written == 0 { &text[layout.between.len()..] } else { text })?;
            written += solutions as u64;
        }
        out.write_all(layout.end.as_bytes())?;
        out.flush()?;
        Ok(written)
    }

    fn rows(&self) -> Result<Stream<RowEncoder>> {
        self.check_size()?;
        let resources = self.settings.resolve()?;
        let encoder = RowEncoder::new(self.selection.puzzle.size() as usize, resources.backend);
        Stream::start(&self.selection, resources, encoder)
    }

    pub(crate) fn check_size(&self) -> Result<(), Refusal> {
        self.selection.puzzle.check_given_size()?;
        let size = self.selection.puzzle.size();
        let largest = if self.selection.limit.is_some() { MAX_FREE_COLUMNS } else { MAX_EMPTY_BOARD };
        if self.selection.puzzle.is_unconstrained() && size > largest {
            let error = Error::TooLarge(format!(
                "`list` goes up to n = {MAX_EMPTY_BOARD}, or to {MAX_FREE_COLUMNS} with a limit; \
                 `solve` finds one solution of n = {size}"
            ));
            return Err(Refusal { error, advice: (size <= MAX_FREE_COLUMNS).then_some(Advice::SetLimit) });
        }
        Ok(Remainder::check_width(&self.selection.puzzle, "`list`")?)
    }
}
