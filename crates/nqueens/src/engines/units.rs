//! What a way of counting offers: numbered units, and workers that sum them.
//!
//! Scheduling, shards, checkpoints and estimates know an engine through this file alone.

use super::meter::Meter;
use crate::board::Puzzle;
use crate::error::Result;

/// A way of counting, ready to run on some device and within some memory.
pub(crate) trait Engine: Sync {
    /// Cuts a count into units. The board must be no larger than [`crate::limits::MAX_EMPTY_BOARD`].
    fn units(&self, puzzle: &Puzzle, unique: bool) -> Units<'_>;
}

/// One thread's means of counting.
pub(crate) trait Worker {
    /// The sum of the units with these numbers.
    fn sum(&mut self, units: &[u64], meter: &mut Meter) -> Result<u128>;
}

/// A count, as the sum of the units 0 to `len` − 1, divided by `divisor`.
pub(crate) struct Units<'a> {
    /// The name of the rules that say what each unit is. Checkpoints store it, so the rules never change.
    #[cfg_attr(not(feature = "checkpoint"), expect(dead_code))]
    pub scheme: &'static str,
    pub len: u64,
    pub divisor: u128,
    pub pace: Pace,
    pub sampling: Sampling,
    /// Each thread calls this once.
    pub new_worker: Box<dyn Fn() -> Box<dyn Worker + 'a> + Sync + 'a>,
}

/// How the units are best handed out. This changes the speed, and never a sum.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub threads: usize,
    /// How many units a worker likes to take at once.
    pub batch: u64,
    /// Whether a unit is cheaper right after the one before it.
    pub prefers_order: bool,
    /// Whether to try the engine on small boards first: it is easily at fault, or the count dwarfs the cost.
    pub wants_self_check: bool,
}

/// How to time some units so that they stand for all.
#[derive(Clone, Copy)]
pub(crate) struct Sampling {
    /// How many units, from the first, cost anything to speak of.
    pub costly: u64,
    /// How many units in a row make a sample.
    pub units_per_sample: u64,
    /// How many workers can run at once without slowing each other more than they do in a count.
    pub threads: usize,
    pub warm_up: WarmUp,
    /// Whether a unit lasts so long that only a random part of it is timed.
    pub in_parts: bool,
}

/// When a worker counts a unit that is not timed, to be as quick as it is in the middle of a count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WarmUp {
    Never,
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    BeforeFirstSample,
    BeforeEachSample,
}
