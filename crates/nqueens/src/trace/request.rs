//! What a caller asks of a trace.

use crate::board::{Base, Placement, Puzzle};
use crate::error::{Error, Result};
use crate::limits::{MAX_SEARCHED_LOCALLY, MAX_TRACED};
use crate::machine::Monitor;
use crate::strategies::{Search, Strategy};

/// The most steps that are written, unless the caller sets a limit.
const DEFAULT_LIMIT: u64 = 100_000;

/// Backtracking reaches the first solution of every board up to n = 17 within so many. As text they take some 60 MB.
const DEFAULT_LIMIT_TO_FIRST: u64 = 1_000_000;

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
    pub(super) limit: Option<u64>,
    pub(super) stops_at_first: bool,
    pub(super) seed: Option<u64>,
    pub(super) start: Option<Placement>,
    sideways: Option<u32>,
    pub(super) monitor: Monitor,
}

/// How a line is written.
#[derive(Clone, Copy)]
pub(super) enum Notation {
    Text,
    Json,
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
            seed: None,
            start: None,
            sideways: None,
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

    /// Sets the most steps. The default is 100,000, or 1,000,000 with [`Self::first`].
    pub fn limit(self, steps: u64) -> Self {
        Self { limit: Some(steps), ..self }
    }

    /// Sets whether the search stops at its first solution. A local search always does.
    ///
    /// ```
    /// assert_eq!(nqueens::Trace::new(16).first(true).summary()?.placements, 10_052);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn first(self, stops_at_first: bool) -> Self {
        Self { stops_at_first, ..self }
    }

    /// Sets the random choices of a local search. Within one release, a seed gives the same trace on any machine.
    /// Without one, each call draws a new seed, and names it in its result.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets where the queens of a local search begin. The default is a random row in each column.
    ///
    /// ```
    /// use nqueens::{Placement, Strategy, Trace};
    ///
    /// let start = Placement::from_rows(&[5, 6, 7, 4, 5, 6, 7, 6]);
    /// let mut text = Vec::new();
    /// Trace::new(8).strategy(Strategy::HillClimbing).start(start).write_text(&mut text)?;
    /// assert!(text.starts_with(b"start [5, 6, 7, 4, 5, 6, 7, 6]; attacking pairs: 17\n"));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn start(self, queens: Placement) -> Self {
        Self { start: Some(queens), ..self }
    }

    /// Lets hill climbing make up to so many moves in a row that gain nothing. The default is 0.
    pub fn sideways(self, moves: u32) -> Self {
        Self { sideways: Some(moves), ..self }
    }

    /// Sets the handle that tells how far through the whole search the trace is, and that can cancel it.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// The search to follow, unless an option was set that it has no use for.
    pub(super) fn search(&self) -> Result<Search> {
        let strategy = self.strategy;
        if self.sideways.is_some() && strategy != Strategy::HillClimbing {
            return Err(Error::Invalid(format!(
                "sideways moves are for hill-climbing, and not for {strategy}"
            )));
        }
        match (strategy.is_local(), self.seed, &self.start) {
            (false, Some(_), _) => Err(self.only_for_local_searches("a seed is")),
            (false, _, Some(_)) => Err(self.only_for_local_searches("a start is")),
            _ => Ok(strategy.search(self.sideways.unwrap_or(0))),
        }
    }

    pub(super) fn only_for_local_searches(&self, subject: &str) -> Error {
        Error::Invalid(format!(
            "{subject} for hill-climbing, min-conflicts and annealing, and not for {}",
            self.strategy
        ))
    }

    /// Refuses a board that is too large for its steps to be followed.
    pub(super) fn check_size(&self) -> Result<()> {
        self.puzzle.check_given_size()?;
        if self.puzzle.size() <= MAX_TRACED {
            return Ok(());
        }
        let larger = if self.strategy.is_local() {
            format!("the summary of a local search goes up to n = {MAX_SEARCHED_LOCALLY}")
        } else {
            "`solve` takes larger boards".into()
        };
        Err(Error::TooLarge(format!("`trace` goes up to n = {MAX_TRACED}; {larger}")))
    }

    /// The most steps that are written.
    pub(super) fn written_limit(&self) -> u64 {
        self.limit.unwrap_or(if self.stops_at_first { DEFAULT_LIMIT_TO_FIRST } else { DEFAULT_LIMIT })
    }
}
