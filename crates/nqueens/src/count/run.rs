//! Counting the units of a shard on all threads.

use std::sync::Mutex;

use super::ledger::Ledger;
use super::schedule::Schedule;
use super::shard::Shard;
use crate::board::Puzzle;
use crate::engines::halves::{Engine, MAX_SHARED_WIDTH, Units};
use crate::engines::meter::Meter;
use crate::error::{Error, Result};
use crate::machine::{Monitor, lock, on_threads};
use crate::reference;

/// From this width a count on the processor lasts long enough for the self-check not to show.
const SELF_CHECK_WIDTH: usize = 18;

/// The count that all units add up to.
pub(super) fn total(units: &Units, engine: &Engine, monitor: &Monitor) -> Result<u128> {
    let ledger = Mutex::default();
    fill_ledger(units, Shard::WHOLE, &ledger, engine, monitor)?;
    Ok(lock(&ledger).sum() / units.divisor())
}

/// Counts the units of `shard` that `ledger` lacks. Whatever is done before an error stays in it.
pub(super) fn fill_ledger(
    units: &Units,
    shard: Shard,
    ledger: &Mutex<Ledger>,
    engine: &Engine,
    monitor: &Monitor,
) -> Result<()> {
    let (len, known) = (shard.len(units.len()), lock(ledger).clone());
    monitor.set_progress(if len == 0 { 1.0 } else { known.done() as f64 / len as f64 });
    if known.done() == len {
        return Ok(());
    }
    if engine.is_gpu() || units.width() >= SELF_CHECK_WIDTH {
        self_check(engine)?;
    }
    let schedule = Mutex::new(if units.width() <= MAX_SHARED_WIDTH {
        Schedule::in_order(known.gaps(len), engine.batch(units))
    } else {
        Schedule::scattered(&known.gaps(len), len, engine.batch(units))
    });
    let all_threads = monitor.follower();
    let work = || {
        let (mut worker, mut meter) = (engine.worker(), Meter::new(&all_threads, 1.0 / len as f64));
        loop {
            let Some(positions) = lock(&schedule).next() else { return Ok(()) };
            let batch: Vec<_> = positions.clone().map(|position| units.get(shard.unit(position))).collect();
            let sum = worker.count_all(&batch, &mut meter)?;
            meter.finish(batch.len() as u64);
            lock(ledger).add(positions, sum);
        }
    };
    on_threads(engine.threads_for(units), || work().inspect_err(|_| all_threads.cancel()))
}

/// Compares the engine with the reference on an even and an odd board, in case the hardware, a driver or the
/// compiler is at fault.
fn self_check(engine: &Engine) -> Result<()> {
    for puzzle in [8, 9].map(Puzzle::new) {
        let units = Units::of(&puzzle, false).expect("a small board has units");
        let all: Vec<_> = (0..units.len()).map(|index| units.get(index)).collect();
        if engine.worker().count_all(&all, &mut Meter::new(&Monitor::new(), 0.0))?
            != reference::solutions(&puzzle)?.len() as u128
        {
            let size = puzzle.size();
            return Err(Error::Miscounted(format!(
                "the self-check miscounted n = {size}; try another --simd or --device"
            )));
        }
    }
    Ok(())
}
