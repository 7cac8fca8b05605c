//! What a caller asks of a count.

use super::{run, search};
use crate::board::{Puzzle, Remainder};
use crate::engines::halves::{Engine, Units};
use crate::error::{Error, Result};
use crate::limits::MAX_EMPTY_BOARD;
use crate::machine::{Device, Resources, Settings};

/// The number of solutions of a board. [`Count`] has the options.
///
/// ```
/// assert_eq!(nqueens::count(8)?, 92);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// [`Error::TooLarge`] past the limits that [`Count`] states.
pub fn count(board: impl Into<Puzzle>) -> Result<u128> {
    Count::new(board).run()
}

/// A request for the number of solutions.
///
/// An empty board goes up to n = 32. A puzzle may have up to 128 columns without a fixed queen.
///
/// ```
/// assert_eq!(nqueens::Count::new(8).unique(true).run()?, 12);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Count {
    pub(super) puzzle: Puzzle,
    pub(super) unique: bool,
    pub(super) device: Device,
    pub(super) settings: Settings,
}

impl Count {
    /// Asks for the number of solutions of a size or a [`Puzzle`].
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self { puzzle: board.into(), unique: false, device: Device::Cpu, settings: Settings::new() }
    }

    /// Counts classes of solutions under the rotations and reflections that map the puzzle's constraints
    /// to themselves.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Sets what does the counting. A device that cannot is an error: the count never falls back to another.
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// Sets the threads, vector instructions, memory and monitor.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Counts.
    ///
    /// # Errors
    /// If the board is too large, the settings do not fit the machine, or the count is cancelled.
    pub fn run(&self) -> Result<u128> {
        let resources = self.settings.resolve()?.holding(&self.puzzle);
        if self.device == Device::Cpu {
            return total(&self.puzzle, self.unique, &resources);
        }
        let (units, engine) = self.plan(&resources)?;
        run::total(&units, &engine, &resources.monitor)
    }

    /// The units of the join, and what will count them.
    pub(super) fn plan(&self, resources: &Resources) -> Result<(Units, Engine)> {
        if self.device != Device::Cpu && !self.puzzle.is_unconstrained() {
            return Err(Error::Invalid(
                "the GPU counts empty boards only; the processor counts puzzles".into(),
            ));
        }
        let too_large = || {
            Error::TooLarge(format!(
                "checkpoints, shards, estimates and the GPU go up to n = {MAX_EMPTY_BOARD}; plain `count` takes larger puzzles"
            ))
        };
        Ok((
            Units::of(&self.puzzle, self.unique).ok_or_else(too_large)?,
            Engine::new(&self.device, resources)?,
        ))
    }
}

pub(crate) fn total(puzzle: &Puzzle, unique: bool, resources: &Resources) -> Result<u128> {
    let size = puzzle.size();
    if puzzle.is_unconstrained() && size > MAX_EMPTY_BOARD {
        return Err(Error::TooLarge(format!(
            "`count` goes up to n = {MAX_EMPTY_BOARD}; `solve` finds one solution of n = {size}"
        )));
    }
    Remainder::check_width(puzzle, "count")?;
    let units = Units::of(puzzle, unique);
    if !puzzle.is_unconstrained()
        && let Some(total) = search::total(puzzle, unique, units.as_ref(), resources)?
    {
        return Ok(total);
    }
    let units = units.expect("the search gives up only in favour of units");
    run::total(&units, &Engine::new(&Device::Cpu, resources)?, &resources.monitor)
}
