//! What a caller asks of a search for one solution.

use std::time::Duration;

use super::answer::{Answer, Report, Rows};
use super::strategy;
use crate::board::{By, Puzzle, Solution, in_chunks};
use crate::check::check_large;
use crate::error::{Error, Result};
use crate::limits::{MAX_PUZZLE, MAX_SEEDED, MAX_SOLVED};
use crate::machine::{Instant, Resources, Settings, ensure_room};

/// What a search holds for each column: five lists of rows, and the queens on each diagonal.
const BYTES_PER_COLUMN: u64 = 30;

/// One solution of a board, or `None` if there is none. [`Solve`] has the options, and says why not.
///
/// ```
/// assert_eq!(nqueens::solve(1000)?.unwrap().rows().len(), 1000);
/// assert_eq!(nqueens::solve(3)?, None);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// [`Error::TooLarge`] past the limits that [`Solve`] states.
pub fn solve(board: impl Into<Puzzle>) -> Result<Option<Solution>> {
    Ok(match Solve::new(board).run()? {
        Answer::Yes(solution) => Some(solution),
        Answer::No(_) => None,
        Answer::Unknown => unreachable!("only a timeout leaves the answer unknown"),
    })
}

/// A request for any one solution.
///
/// An empty board goes up to n = 1,000,000,000, or to 100,000,000 with a seed. A puzzle goes up to 1,000,000.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solve {
    pub(super) puzzle: Puzzle,
    pub(super) by: By,
    pub(super) seed: Option<u64>,
    pub(super) timeout: Option<Duration>,
    pub(super) settings: Settings,
}

impl Solve {
    /// Asks for a solution of a size or a [`Puzzle`].
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self { puzzle: board.into(), by: By::Column, seed: None, timeout: None, settings: Settings::new() }
    }

    /// Says what the entries of the solution stand for. The queens stand on the same squares either way.
    pub fn by(self, by: By) -> Self {
        Self { by, ..self }
    }

    /// Varies the solution. Within a release, a seed gives the same one under any [`Settings`].
    ///
    /// Some solutions come far more often than others. A [`Sample`](crate::Sample) is uniform.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Gives up with [`Answer::Unknown`] after this long. Without it, a wide puzzle that has no solution
    /// can keep the search going for ever.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Sets the threads, vector instructions and monitor.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Searches.
    ///
    /// # Errors
    /// If the board is too large, the settings do not fit the machine, or the search is cancelled.
    pub fn run(&self) -> Result<Answer> {
        let answer = self.stream()?;
        if let Answer::Yes(rows) = &answer {
            ensure_room(rows.len() as u64 * size_of::<u32>() as u64, "the solution")?;
        }
        Ok(answer.map(|rows| Solution::new(rows.collect())))
    }

    /// As [`Self::run`], but the solution of an empty board without a seed takes no memory.
    ///
    /// # Errors
    /// As [`Self::run`].
    pub fn stream(&self) -> Result<Answer<Rows>> {
        self.search(&mut 0)
    }

    /// As [`Self::stream`], with what the search has cost.
    ///
    /// ```
    /// let report = nqueens::Solve::new(3).report()?;
    /// assert!(matches!(report.answer, nqueens::Answer::No(_)) && report.nodes > 0);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::run`].
    pub fn report(&self) -> Result<Report> {
        let (start, mut nodes) = (Instant::now(), 0);
        let answer = self.search(&mut nodes)?;
        Ok(Report { answer, nodes, time: start.elapsed() })
    }

    pub(crate) fn check_size(&self) -> Result<()> {
        self.puzzle.check_given_size()?;
        let size = self.puzzle.size();
        let (limit, what) = match (self.puzzle.is_unconstrained(), self.seed) {
            (true, None) => (MAX_SOLVED, "an empty board"),
            (true, Some(_)) => (MAX_SEEDED, "a board with a seed"),
            (false, _) => (MAX_PUZZLE, "a puzzle"),
        };
        if size > limit {
            return Err(Error::TooLarge(format!("`solve` takes {what} up to n = {limit}, not {size}")));
        }
        Ok(())
    }

    fn search(&self, nodes: &mut u64) -> Result<Answer<Rows>> {
        let (size, resources) = (self.puzzle.size(), self.settings.resolve()?);
        self.check_size()?;
        if self.puzzle.is_unconstrained() && self.seed.is_none() && !matches!(size, 2 | 3) {
            return Ok(Answer::Yes(Rows::new(size, self.by, None)));
        }
        ensure_room(u64::from(size) * BYTES_PER_COLUMN, format_args!("a search of n = {size}"))?;
        let timed = Resources { monitor: resources.monitor.with_timeout(self.timeout), ..resources };
        match self.decide(&timed, nodes) {
            Err(Error::Cancelled) if !resources.monitor.is_cancelled() => Ok(Answer::Unknown),
            decided => Ok(decided?.map(|entries| Rows::new(size, self.by, Some(entries)))),
        }
    }

    /// On the largest boards, checking a solution and turning it round take seconds, so the monitor ends those too.
    fn decide(&self, resources: &Resources, nodes: &mut u64) -> Result<Answer<Vec<u32>>> {
        let rows = match strategy::decide(&self.puzzle, self.seed, resources, nodes)? {
            Answer::Yes(rows) => rows,
            other => return Ok(other),
        };
        let go_on = || resources.monitor.check();
        if let Some(fault) = check_large(&self.puzzle, &rows, go_on)? {
            return Err(Error::Miscounted(format!("a search returned a wrong solution: {fault}")));
        }
        if self.by == By::Column {
            return Ok(Answer::Yes(rows));
        }
        let mut columns = vec![0; rows.len()];
        in_chunks(rows.len(), go_on, |chunk| {
            chunk.for_each(|index| columns[rows[index] as usize - 1] = index as u32 + 1);
        })?;
        Ok(Answer::Yes(columns))
    }
}
