//! What a caller asks of a count.

use super::choice::{self, SharedDevice};
use super::run;
use crate::board::Puzzle;
use crate::engines::counting::units::{Engine, Scheme};
use crate::error::Result;
use crate::machine::{Device, Resources, Settings};

/// The number of solutions of a board. [`Count`] has the options.
///
/// ```
/// assert_eq!(nqueens::count(8)?, 92);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// [`Error::TooLarge`](crate::Error::TooLarge) past the limits that [`Count`] states.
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
    pub(super) scheme: Option<Scheme>,
    pub(super) device: SharedDevice,
    pub(super) settings: Settings,
}

impl Count {
    /// Asks for the number of solutions of a size or a [`Puzzle`].
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self {
            puzzle: board.into(),
            unique: false,
            scheme: None,
            device: SharedDevice::default(),
            settings: Settings::new(),
        }
    }

    /// Counts classes of solutions under the rotations and reflections that map the puzzle's constraints
    /// to themselves.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Sets the method, and so the units of a new checkpoint. One that exists keeps its own. The board must be no
    /// larger than n = 32.
    ///
    /// The default is the quickest way. For a checkpoint it depends on the puzzle alone.
    ///
    /// ```
    /// use nqueens::{Count, Scheme};
    ///
    /// assert_eq!(Count::new(10).scheme(Scheme::Halves1).run()?, Count::new(10).scheme(Scheme::Colours1).run()?);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn scheme(self, scheme: Scheme) -> Self {
        Self { scheme: Some(scheme), ..self }
    }

    /// Sets what does the counting. A device that cannot is an error, with one exception: [`Scheme::Halves1`] is
    /// always counted on the processor.
    ///
    /// A card is opened at its first use, and stays open until this request and its clones are dropped.
    pub fn device(self, device: Device) -> Self {
        self.shared_device(SharedDevice::new(device))
    }

    pub(crate) fn shared_device(self, device: SharedDevice) -> Self {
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
        self.total_of(&self.puzzle, &self.settings.resolve()?.holding(&self.puzzle))
    }

    /// Counts any puzzle with these options.
    pub(super) fn total_of(&self, puzzle: &Puzzle, resources: &Resources) -> Result<u128> {
        if self.device.is_processor() && self.scheme.is_none() {
            return choice::total(puzzle, self.unique, resources);
        }
        run::total(&*self.engine(puzzle, resources)?, puzzle, self.unique, &resources.monitor)
    }

    pub(super) fn engine(&self, puzzle: &Puzzle, resources: &Resources) -> Result<Box<dyn Engine>> {
        choice::engine(puzzle, self.scheme, &self.device, resources)
    }
}
