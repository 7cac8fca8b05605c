//! Counting the units of a shard on all threads.

use std::sync::Mutex;

use super::finished::FinishedUnits;
use super::forecast::Forecast;
use super::schedule::{Schedule, batch_for};
use super::shard::Shard;
use crate::board::Puzzle;
use crate::engines::counting::meter::Meter;
use crate::engines::counting::units::{Engine, Pace, Units};
use crate::error::{Error, Result};
use crate::machine::{Monitor, lock, on_threads};
use crate::reference;

/// The count that all units add up to.
pub(super) fn total(engine: &dyn Engine, puzzle: &Puzzle, unique: bool, monitor: &Monitor) -> Result<u128> {
    let units = engine.units(puzzle, unique);
    Ok(sum_of_all(engine, &units, monitor)? / units.divisor)
}

pub(crate) fn sum_of_all(engine: &dyn Engine, units: &Units<'_>, monitor: &Monitor) -> Result<u128> {
    let finished = Mutex::default();
    count_missing_units(engine, units, Shard::WHOLE, &finished, monitor)?;
    Ok(lock(&finished).sum())
}

/// Counts the units of `shard` that are not in `finished` yet, and adds them to it. If there is an error, what was done
/// before it stays in `finished`.
pub(super) fn count_missing_units(
    engine: &dyn Engine,
    units: &Units<'_>,
    shard: Shard,
    finished: &Mutex<FinishedUnits>,
    monitor: &Monitor,
) -> Result<()> {
    let len = shard.len(units.len);
    let known = lock(finished).clone();
    monitor.set_progress(if len == 0 { 1.0 } else { known.done() as f64 / len as f64 });
    if known.done() == len {
        return Ok(());
    }
    let Pace { threads, prefers_order, wants_self_check, .. } = units.pace;
    let batch = batch_for(units.pace, len);
    if wants_self_check {
        self_check(engine)?;
    }
    let schedule = Mutex::new(if prefers_order {
        Schedule::in_order(known.gaps(len), batch)
    } else {
        Schedule::scattered(&known.gaps(len), len, batch)
    });
    let forecast = Mutex::new(Forecast::start(units, shard, len - known.done(), monitor)?);
    let all_threads = monitor.follower();
    let work = || {
        let mut worker = (units.new_worker)();
        let mut meter = Meter::new(&all_threads, 1.0 / len as f64);
        loop {
            let Some(positions) = lock(&schedule).next() else { return Ok(()) };
            let numbers: Vec<_> = positions.clone().map(|position| shard.unit(position)).collect();
            let sum = worker.sum(&numbers, &mut meter)?;
            meter.finish(numbers.len() as u64);
            lock(finished).add(positions, sum);
            lock(&forecast).add(numbers.len() as u64);
        }
    };
    on_threads(threads, &|| work().inspect_err(|_| all_threads.cancel()))
}

/// Compares the engine with the reference on an even and an odd board, in case the hardware, a driver or the
/// compiler is at fault.
fn self_check(engine: &dyn Engine) -> Result<()> {
    for size in [8, 9] {
        let puzzle = Puzzle::new(size);
        let units = engine.units(&puzzle, false);
        let all = Vec::from_iter(0..units.len);
        let sum = (units.new_worker)().sum(&all, &mut Meter::new(&Monitor::new(), 0.0))?;
        if sum != reference::solutions(&puzzle)?.len() as u128 * units.divisor {
            return Err(Error::Miscounted(format!(
                "the self-check miscounted n = {size}; try other vector instructions, or another device"
            )));
        }
    }
    Ok(())
}
