//! What a caller asks of a trace.

use crate::board::{Base, Puzzle};
use crate::limits::MAX_PAGE_STEPS;
use crate::machine::Monitor;
use crate::strategies::Strategy;

/// The most steps that are written, unless the caller sets a limit or asks for the first solution.
const DEFAULT_LIMIT: u64 = 100_000;

/// A record of the steps of a search, by default [`reference::search`](crate::reference::search). Each method that
/// writes it returns whether the search ended within the limit. If not, the record says so too.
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
    pub(super) strategy: Strategy,
    pub(super) base: Base,
    limit: Option<u64>,
    pub(super) stops_at_first: bool,
    pub(super) monitor: Monitor,
}

impl Trace {
    /// The trace of a size or a [`Puzzle`], up to n = 32.
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self {
            puzzle: board.into(),
            strategy: Strategy::default(),
            base: Base::One,
            limit: None,
            stops_at_first: false,
            monitor: Monitor::new(),
        }
    }

    /// Sets the search to follow.
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Sets what rows and columns count from.
    pub fn base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// Sets the most steps. The default is 100,000, or 5,000,000 with [`Self::first`].
    pub fn limit(self, steps: u64) -> Self {
        Self { limit: Some(steps), ..self }
    }

    /// Sets whether the search stops at its first solution.
    ///
    /// ```
    /// assert_eq!(nqueens::Trace::new(16).first(true).summary()?.placements, 10_052);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn first(self, stops_at_first: bool) -> Self {
        Self { stops_at_first, ..self }
    }

    /// Sets the handle that tells how far through the whole search the trace is, and that can cancel it.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// The most steps that are written.
    pub(super) fn written_limit(&self) -> u64 {
        // Whoever asks for the first solution wants to get there. The limit then only guards the disk.
        self.limit.unwrap_or(if self.stops_at_first { MAX_PAGE_STEPS } else { DEFAULT_LIMIT })
    }
}
