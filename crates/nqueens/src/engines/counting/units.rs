//! What a way of counting offers: numbered units, and workers that sum them.
//!
//! Scheduling, shards, checkpoints and estimates know an engine through this file alone.

use super::meter::Meter;
use crate::board::{MAX_LINES, Puzzle};
use crate::error::{Error, Result, unknown_name};
use crate::machine::{DEFAULT_MEMORY_PER_THREAD, LEAST_MEMORY_PER_THREAD, Monitor, Resources};

/// From this many free columns, a count lasts long enough for the self-check not to show.
pub(crate) const SELF_CHECK_WIDTH: usize = 18;

/// How many threads count, and how many bytes each has.
pub(crate) fn share_memory(resources: &Resources) -> Result<(usize, u64)> {
    resources.share_memory(DEFAULT_MEMORY_PER_THREAD * resources.threads as u64, LEAST_MEMORY_PER_THREAD)
}

/// A method of counting, with the rules that cut a count into units. Checkpoints store its name, so the rules of a
/// scheme never change. The schemes share no kernel, and so one can confirm another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Scheme {
    /// `colours-1`: a sum over the black and the white squares. It is the quickest on an empty board.
    #[strum(serialize = "colours-1")]
    #[cfg_attr(feature = "serde", serde(rename = "colours-1"))]
    Colours1,
    /// `halves-1`: a join of the left and the right half of the board.
    #[strum(serialize = "halves-1")]
    #[cfg_attr(feature = "serde", serde(rename = "halves-1"))]
    Halves1,
}

impl Scheme {
    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("scheme", name)
    }
}

/// A way of counting, ready to run on some device and within some memory.
pub(crate) trait Engine: Sync {
    /// Cuts a count into units. The board must be no larger than [`crate::limits::MAX_EMPTY_BOARD`].
    fn units(&self, puzzle: &Puzzle, unique: bool) -> Units<'_>;
}

/// What sums units for one thread.
pub(crate) trait Worker {
    /// The sum of the units with these numbers.
    fn sum(&mut self, units: &[u64], meter: &mut Meter) -> Result<u128>;
}

/// What finds solutions by their number, for one thread.
///
/// Each solution that a unit counts has as many consecutive *ranks* as its weight. A unit's ranks run from 0 to its
/// sum, and mean the same solutions under any settings.
pub(crate) trait Picker {
    /// The sum of each of these units.
    fn sums(&mut self, units: &[u64], meter: &mut Meter) -> Result<Vec<u128>>;

    /// The solutions of these picks, which are in order.
    fn solutions(&mut self, picks: &[Pick], monitor: &Monitor) -> Result<Vec<PickedRows>>;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pick {
    pub unit: u64,
    pub rank: u128,
}

/// The row in each column, from 0. The entry for a column with a fixed queen means nothing.
pub(crate) type PickedRows = [u8; MAX_LINES];

/// Makes a worker or a picker. Each thread calls it once.
pub(crate) type Factory<'a, T> = Box<dyn Fn() -> Box<T> + Sync + 'a>;

/// The number of the unit that counts a solution. Its rows count from 1.
pub(crate) type UnitOf = Box<dyn Fn(&[u32]) -> u64 + Sync>;

/// A count, as the sum of the units 0 to `len` − 1, divided by `divisor`.
pub(crate) struct Units<'a> {
    pub scheme: Scheme,
    pub len: u64,
    pub divisor: u128,
    pub pace: Pace,
    pub timing_plan: TimingPlan,
    pub new_worker: Factory<'a, dyn Worker + 'a>,
    /// `None` on a graphics card. A picker only works in a count of all solutions, and not of classes. The picker of
    /// `halves-1` also needs a puzzle, because it does not handle the weights of an empty board.
    pub new_picker: Option<Factory<'a, dyn Picker + 'a>>,
    /// `None` for an empty board. Each solution of a puzzle adds 1 to exactly one of the [costly](TimingPlan::costly)
    /// units.
    pub unit_of: Option<UnitOf>,
}

/// How the units are best handed out. This changes the speed, and never a sum.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub threads: usize,
    /// How many units a worker likes to take at once.
    pub batch: u64,
    /// Whether a unit is cheaper right after the one before it.
    pub prefers_order: bool,
    /// Whether to test the engine on small boards first. That is worth it if the device is easily at fault, or if the
    /// count is so long that the test costs nothing.
    pub wants_self_check: bool,
}

/// How to time some units so that they stand for all.
#[derive(Clone, Copy)]
pub(crate) struct TimingPlan {
    /// How many units, from the first, take a noticeable time.
    pub costly: u64,
    /// How many units in a row make a sample.
    pub units_per_sample: u64,
    /// How many workers can run at once without slowing each other more than they do in a count.
    pub threads: usize,
    /// Whether those workers all feed one device. The estimate is then that device's time, and not the time of one
    /// core.
    pub threads_share_device: bool,
    pub warm_up: WarmUp,
    /// Whether a unit lasts so long that only a random part of it is timed.
    pub in_parts: bool,
}

/// When a worker first counts a unit without timing it, so that it is then as quick as in the middle of a count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WarmUp {
    Never,
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    BeforeFirstSample,
    BeforeEachSample,
}
