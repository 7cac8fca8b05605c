//! Picking what counts. Nothing else in `count` makes a particular engine.

mod device;

pub use device::SharedDevice;

use super::run;
use super::search::PuzzleSearch;
use crate::advice::Advice;
use crate::board::{Puzzle, Remainder};
use crate::engines::colours::ColourSum;
#[cfg(feature = "gpu")]
use crate::engines::colours::GpuSum;
use crate::engines::counting::units::{Engine, Scheme};
use crate::engines::halves::ProcessorJoin;
use crate::error::{Error, Refusal, Result};
use crate::limits::{MAX_APPROXIMATED, MAX_EMPTY_BOARD};
use crate::machine::Resources;
#[cfg(not(feature = "gpu"))]
use crate::machine::no_gpu_engine;

/// Counts on the processor, in the way that looks quickest.
pub(crate) fn total(puzzle: &Puzzle, unique: bool, resources: &Resources) -> Result<u128> {
    check_size(puzzle)?;
    if !puzzle.is_unconstrained() {
        let Some(search) = PuzzleSearch::of(puzzle, resources)? else { return Ok(0) };
        if let Some(total) = search.total(unique, cost_of_units(puzzle, unique), resources)? {
            return Ok(total);
        }
    }
    run::total(
        &*engine(puzzle, None, &SharedDevice::default(), resources)?,
        puzzle,
        unique,
        &resources.monitor,
    )
}

/// Refuses a board that is too large to count.
pub(crate) fn check_size(puzzle: &Puzzle) -> Result<(), Refusal> {
    check_size_for(puzzle, "`count`", Advice::CountApproximately)
}

/// The same, where `what` is the call that would have to count. The advice is to do that approximately.
pub(crate) fn check_size_for(puzzle: &Puzzle, what: &str, advice: Advice) -> Result<(), Refusal> {
    puzzle.check_given_size()?;
    let size = puzzle.size();
    let checked = if puzzle.is_unconstrained() && size > MAX_EMPTY_BOARD {
        Err(Error::TooLarge(format!(
            "{what} goes up to n = {MAX_EMPTY_BOARD}; `solve` finds one solution of n = {size}"
        )))
    } else {
        Remainder::check_width(puzzle, what)
    };
    let can_be_approximated = Remainder::width_of(puzzle) <= MAX_APPROXIMATED as usize;
    checked.map_err(|error| Refusal { error, advice: can_be_approximated.then_some(advice) })
}

/// About how many choices the search makes while an engine counts the puzzle.
pub(crate) fn cost_of_units(puzzle: &Puzzle, unique: bool) -> f64 {
    ProcessorJoin::cost_in_choices(puzzle, unique).unwrap_or(f64::INFINITY)
}

/// An engine that can cut this puzzle's count into units: those of `scheme`, or else of the quickest.
pub(crate) fn engine(
    puzzle: &Puzzle,
    scheme: Option<Scheme>,
    device: &SharedDevice,
    resources: &Resources,
) -> Result<Box<dyn Engine>> {
    puzzle.check_given_size()?;
    if !device.is_processor() && !puzzle.is_unconstrained() {
        return Err(Error::Invalid("the GPU counts empty boards only; the processor counts puzzles".into()));
    }
    if puzzle.size() > MAX_EMPTY_BOARD {
        return Err(Error::TooLarge(format!(
            "schemes, checkpoints, shards, estimates and the GPU go up to n = {MAX_EMPTY_BOARD}; \
             plain `count` takes larger puzzles"
        )));
    }
    match scheme.unwrap_or_else(|| quickest(puzzle)) {
        Scheme::Halves1 => Ok(Box::new(ProcessorJoin::new(resources)?)),
        Scheme::Colours1 if device.is_processor() => Ok(Box::new(ColourSum::new(resources)?)),
        #[cfg(feature = "gpu")]
        Scheme::Colours1 => Ok(Box::new(GpuSum::new(device.card()?, resources)?)),
        #[cfg(not(feature = "gpu"))]
        Scheme::Colours1 => Err(no_gpu_engine()),
    }
}

/// It depends on the puzzle alone, so that the shards of a count agree wherever they run.
fn quickest(puzzle: &Puzzle) -> Scheme {
    if ColourSum::beats_halves(puzzle) { Scheme::Colours1 } else { Scheme::Halves1 }
}
