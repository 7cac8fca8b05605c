//! What the command, the Python package and the web page share with the library. It is not part of the API: they depend on
//! this exact version, and any release may change it.

use std::io::Write;

pub use crate::advice::Advice;
pub use crate::audit::{
    BoardOfText, Cause, Example, Findings, Hint, Mistake, Review, describe_reading, grade,
};
pub use crate::board::guess_solutions;
use crate::count::Count;
pub use crate::count::SharedDevice;
pub use crate::deduce::{BoardLine, Game, NextMove};
pub use crate::draw::QUEEN_OUTLINE;
use crate::error::Result;
pub use crate::error::{Refusal, message, with_advice};
pub use crate::format::Lines;
use crate::format::PuzzleFormat;
use crate::generate::Generate;
use crate::list::List;
#[cfg(feature = "checkpoint")]
pub use crate::machine::TemporaryFile;
pub use crate::machine::{
    Outlook, SECONDS_PER_DAY, address_space_left, available_memory, monitor_with_listener,
    monitor_with_outlook, outlook, takes_over_a_day, thread_refused,
};

/// The same listing, for a file or an array that nobody sees before it is complete. It ends a little sooner, since it
/// spends no time on getting its first solutions out early.
pub fn read_at_the_end(request: List) -> List {
    request.read_at_the_end()
}

/// The same count, on a device that stays open for other counts.
pub fn count_on(request: Count, device: &SharedDevice) -> Count {
    request.shared_device(device.clone())
}

/// As [`Generate::write_to`], and returns how many puzzles it made.
///
/// # Errors
/// The same as that method.
pub fn write_puzzles(request: &Generate, out: impl Write + Send, format: PuzzleFormat) -> Result<u64> {
    request.write_and_count(out, format)
}

/// Creates the checkpoint that [`Count::resume`] would, and counts nothing.
///
/// # Errors
/// The same as that method.
#[cfg(feature = "checkpoint")]
pub fn prepare_checkpoint(request: &Count, checkpoint: &crate::count::Checkpoint) -> Result<()> {
    request.prepare(checkpoint)
}

/// Refusing a request before any work: because other work comes first, or to get the advice of a [`Refusal`].
///
/// Each fails with the error that the request would fail with.
#[allow(clippy::missing_errors_doc, reason = "it is the same for all")]
pub mod check_request {
    use crate::board::{Base, By, Puzzle};
    use crate::error::{Refusal, Result};
    use crate::format::{Format, Layout};
    use crate::generate::Generate;
    use crate::list::List;
    use crate::sample::Sample;
    use crate::solve::Solve;

    /// For [`Count::run`](crate::Count::run).
    pub fn to_count(puzzle: &Puzzle) -> Result<(), Refusal> {
        crate::count::check_size(puzzle)
    }

    /// For [`Generate::run`]. It checks only the number of open squares.
    pub fn to_generate(request: &Generate) -> Result<(), Refusal> {
        request.check_min_open()
    }

    /// For [`List::solutions`].
    pub fn to_list(request: &List) -> Result<(), Refusal> {
        request.check_size()
    }

    /// For [`Sample::run`].
    pub fn to_sample(request: &Sample) -> Result<(), Refusal> {
        request.check_size()
    }

    /// For [`Solve::run`].
    pub fn to_solve(request: &Solve) -> Result<()> {
        request.check_size()
    }

    /// For a solution that is yet to be found.
    pub fn to_write(size: u32, format: Format) -> Result<()> {
        Layout::new(format, Base::One, By::Column, size).map(drop)
    }
}
