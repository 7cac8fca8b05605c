//! Counting the units of a shard on all threads.

use std::sync::Mutex;

use super::counter::{MAX_SHARED_WIDTH, counter};
use super::ledger::Ledger;
use super::meter::Meter;
use super::schedule::Schedule;
use super::shard::Shard;
use super::units::Units;
use crate::settings::{MIB, Resources};
use crate::threads::{lock, on_threads};
use crate::{Error, Monitor, Puzzle, Result, reference};

const DEFAULT_MEMORY_PER_THREAD: u64 = 512 * MIB;
const LEAST_MEMORY_PER_THREAD: u64 = 4 * MIB;

/// A count this narrow is done before a thread could start.
const ONE_THREAD_WIDTH: usize = 11;

/// From this width a count lasts long enough for the self-check not to show.
const SELF_CHECK_WIDTH: usize = 18;

/// The number of threads, and the bytes for each.
pub(super) fn share_memory(resources: &Resources) -> Result<(usize, u64)> {
    resources.share_memory(DEFAULT_MEMORY_PER_THREAD * resources.threads as u64, LEAST_MEMORY_PER_THREAD)
}

/// The count that all units add up to.
pub(super) fn total(units: &Units, resources: &Resources) -> Result<u128> {
    let ledger = Mutex::default();
    fill_ledger(units, Shard::WHOLE, &ledger, resources)?;
    Ok(lock(&ledger).sum() / units.divisor())
}

/// Counts the units of `shard` that `ledger` lacks. Whatever is done before an error stays in it.
pub(super) fn fill_ledger(
    units: &Units,
    shard: Shard,
    ledger: &Mutex<Ledger>,
    resources: &Resources,
) -> Result<()> {
    let (threads, bytes) = share_memory(resources)?;
    let threads = if units.width() <= ONE_THREAD_WIDTH { 1 } else { threads };
    let (len, monitor) = (shard.len(units.len()), &resources.monitor);
    let (gaps, done) = {
        let ledger = lock(ledger);
        (ledger.gaps(len), ledger.done())
    };
    monitor.set_progress(if len == 0 { 1.0 } else { done as f64 / len as f64 });
    if units.width() >= SELF_CHECK_WIDTH && done < len {
        self_check(resources)?;
    }
    let schedule = Mutex::new(if units.width() <= MAX_SHARED_WIDTH {
        Schedule::in_order(gaps, (len / (64 * threads as u64)).clamp(1, 32))
    } else {
        Schedule::scattered(&gaps, len)
    });
    on_threads(threads, || {
        let (mut counter, mut meter) =
            (counter(resources.backend, bytes), Meter::new(monitor, 1.0 / len as f64));
        loop {
            let Some(batch) = lock(&schedule).next() else { return Ok(()) };

            let counts =
                batch.clone().map(|position| counter.count(units.get(shard.unit(position)), &mut meter));
            let sum = counts.sum::<Result<u128>>()?;
            meter.finish(batch.end - batch.start);
            lock(ledger).add(batch, sum);
        }
    })
}

/// Compares the chosen back end with the reference on an even and an odd board, in case the processor or the
/// compiler is at fault.
fn self_check(resources: &Resources) -> Result<()> {
    let resources = Resources { monitor: Monitor::new(), ..resources.clone() };
    for puzzle in [8, 9].map(Puzzle::new) {
        let expected = reference::solutions(&puzzle)?.len() as u128;
        let counted = Units::of(&puzzle, false).map(|units| total(&units, &resources)).transpose()?;
        if counted != Some(expected) {
            return Err(Error::Unavailable(format!(
                "the self-check failed: these vector instructions miscount n = {}; try the portable ones",
                puzzle.size()
            )));
        }
    }
    Ok(())
}
