//! Picking what counts. No other file in this folder names a particular engine.

use super::{run, search};
use crate::board::{Puzzle, Remainder};
#[cfg(feature = "gpu")]
use crate::engines::halves::GpuJoin;
use crate::engines::halves::ProcessorJoin;
use crate::engines::units::Engine;
use crate::error::{Error, Result};
use crate::limits::MAX_EMPTY_BOARD;
#[cfg(not(feature = "gpu"))]
use crate::machine::no_gpu_engine;
use crate::machine::{Device, Resources};

/// Counts on the processor, in the way that looks quickest.
pub(crate) fn total(puzzle: &Puzzle, unique: bool, resources: &Resources) -> Result<u128> {
    let size = puzzle.size();
    if puzzle.is_unconstrained() && size > MAX_EMPTY_BOARD {
        return Err(Error::TooLarge(format!(
            "`count` goes up to n = {MAX_EMPTY_BOARD}; `solve` finds one solution of n = {size}"
        )));
    }
    Remainder::check_width(puzzle, "`count`")?;
    if !puzzle.is_unconstrained() {
        let other_cost = ProcessorJoin::cost_in_choices(puzzle, unique).unwrap_or(f64::INFINITY);
        if let Some(total) = search::total(puzzle, unique, other_cost, resources)? {
            return Ok(total);
        }
    }
    run::total(&*engine(puzzle, &Device::Cpu, resources)?, puzzle, unique, &resources.monitor)
}

/// An engine that can cut this puzzle's count into units.
pub(super) fn engine(puzzle: &Puzzle, device: &Device, resources: &Resources) -> Result<Box<dyn Engine>> {
    if *device != Device::Cpu && !puzzle.is_unconstrained() {
        return Err(Error::Invalid("the GPU counts empty boards only; the processor counts puzzles".into()));
    }
    if puzzle.size() > MAX_EMPTY_BOARD {
        return Err(Error::TooLarge(format!(
            "checkpoints, shards, estimates and the GPU go up to n = {MAX_EMPTY_BOARD}; \
             plain `count` takes larger puzzles"
        )));
    }
    match device {
        Device::Cpu => Ok(Box::new(ProcessorJoin::new(resources)?)),
        #[cfg(feature = "gpu")]
        _ => Ok(Box::new(GpuJoin::new(device, resources)?)),
        #[cfg(not(feature = "gpu"))]
        _ => Err(no_gpu_engine()),
    }
}
