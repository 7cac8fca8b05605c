//! Counting what a checkpoint lacks, and saving it on the way.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::file::LockedFile;
use super::saved::{Identity, SavedCount};
use crate::count::ledger::Ledger;
use crate::count::request::Count;
use crate::count::run::fill_ledger;
use crate::count::shard::Shard;
use crate::error::{Error, Result};
use crate::machine::lock;

/// A file that holds the progress of a count, or of one [`Shard`] of it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Checkpoint {
    pub(super) path: PathBuf,
    pub(super) interval: Duration,
    pub(super) shard: Shard,
}

impl Checkpoint {
    /// A checkpoint for a whole count, saved every five seconds.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), interval: Duration::from_secs(5), shard: Shard::WHOLE }
    }

    /// Sets how often it is saved.
    pub fn every(self, interval: Duration) -> Self {
        Self { interval: interval.max(Duration::from_millis(1)), ..self }
    }

    /// Limits the count to one shard. [`merge`] adds up the files of all.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }
}

impl Count {
    /// Counts what the checkpoint lacks, and saves it on the way, at the end, and when cancelled. The
    /// [`Settings`](crate::Settings) may differ from those of earlier runs.
    ///
    /// This always joins half boards, which for a tight puzzle can be far slower than [`Count::run`].
    ///
    /// Returns the total, or `None` if the checkpoint is for one shard of several.
    ///
    /// # Errors
    /// As [`Count::run`], with a limit of n = 32. [`Error::Checkpoint`] if the file is
    /// damaged, in use, for another count or not writable; it is then left as it was.
    pub fn resume(&self, checkpoint: &Checkpoint) -> Result<Option<u128>> {
        let resources = self.settings.resolve()?;
        let (units, engine) = self.plan(&resources)?;
        let (identity, shard) = (Identity::of(&self.puzzle, self.unique, &units), checkpoint.shard);
        let file = LockedFile::lock(&checkpoint.path)?;
        let mut saved = match file.load()? {
            Some(found) => found,
            None => {
                let empty = SavedCount { identity: identity.clone(), shard, ledger: Ledger::default() };
                file.save(&empty).map(|()| empty)?
            }
        };
        let other_shard = (saved.shard != shard).then(|| format!("for shard {}, not {shard}", saved.shard));
        if let Some(difference) = saved.identity.difference(&identity).or(other_shard) {
            return Err(file.refuse(format!("it is {difference}; name another file")));
        }

        let (at_start, ledger) = (saved.clone(), Mutex::new(saved.ledger.clone()));
        let monitor = resources.monitor.follower();
        let count = || fill_ledger(&units, shard, &ledger, &engine, &monitor);
        let counted = thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let counting = thread::Builder::new().spawn_scoped(scope, move || (count(), drop(running)).0)?;
            loop {
                let is_last = ended.recv_timeout(checkpoint.interval) != Err(RecvTimeoutError::Timeout);
                let now = lock(&ledger).clone();
                if now != saved.ledger {
                    saved.ledger = now;
                    file.save(&saved).inspect_err(|_| monitor.cancel())?;
                }
                if is_last {
                    return counting.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                }
            }
        });
        if let Err(Error::Miscounted(_)) = counted {
            // Only a sample was checked, so nothing that this run has added can be trusted.
            file.save(&at_start)?;
        }
        counted?;
        Ok((shard == Shard::WHOLE).then(|| saved.ledger.sum() / units.divisor()))
    }
}
