//! Counting what a checkpoint lacks, and saving it on the way.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::file::{LockedFile, load};
use super::lease::RENEWAL_INTERVAL;
use super::saved::{Identity, SavedCount};
use crate::count::choice;
use crate::count::finished::FinishedUnits;
use crate::count::request::Count;
use crate::count::run::count_missing_units;
use crate::count::shard::Shard;
use crate::count::shortcut::Shortcut;
use crate::engines::counting::units::{Engine, Scheme};
use crate::error::{Error, Result};
use crate::machine::{Resources, lock, thread_refused};

/// The longest wait before a look at whether a save or a renewal is due.
const TICK: Duration = Duration::from_millis(250);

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

    /// Limits the count to one shard. [`merge`](crate::merge) adds up the files of all.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// The scheme that the file has, and under which it is finished. `None` if there is no file that this release
    /// can resume.
    pub fn scheme(&self) -> Option<Scheme> {
        // Opening anything else, such as a pipe, might never return.
        self.path.is_file().then(|| load(&self.path).ok()??.identity.scheme())?
    }
}

impl Count {
    /// Counts what the checkpoint lacks, and saves it on the way, at the end, and when cancelled. The
    /// [`Settings`](crate::Settings) may differ from those of earlier runs. A file that exists keeps its
    /// [`Scheme`].
    ///
    /// Returns the total, or `None` if the checkpoint is for one shard of several.
    ///
    /// # Errors
    /// As [`Count::run`], with a limit of n = 32. [`Error::Checkpoint`] if the file is
    /// damaged, in use, for another count or not writable; it is then left as it was.
    pub fn resume(&self, checkpoint: &Checkpoint) -> Result<Option<u128>> {
        let resources = self.settings.resolve()?;
        self.resume_on(&*self.engine_for(checkpoint, &resources)?, checkpoint, &resources)
    }

    fn engine_for(&self, checkpoint: &Checkpoint, resources: &Resources) -> Result<Box<dyn Engine>> {
        choice::engine(&self.puzzle, checkpoint.scheme().or(self.scheme), &self.device, resources)
    }

    /// Creates the checkpoint, and counts nothing.
    pub(crate) fn prepare(&self, checkpoint: &Checkpoint) -> Result<()> {
        let engine = self.engine_for(checkpoint, &self.settings.resolve()?)?;
        let identity = Identity::of(&self.puzzle, self.unique, &engine.units(&self.puzzle, self.unique));
        load_or_start(&LockedFile::lock(&checkpoint.path)?, identity, checkpoint.shard).map(drop)
    }

    pub(super) fn resume_on(
        &self,
        engine: &dyn Engine,
        checkpoint: &Checkpoint,
        resources: &Resources,
    ) -> Result<Option<u128>> {
        let units = engine.units(&self.puzzle, self.unique);
        let shard = checkpoint.shard;
        let file = LockedFile::lock(&checkpoint.path)?;
        let at_start = load_or_start(&file, Identity::of(&self.puzzle, self.unique, &units), shard)?;

        let finished = Mutex::new(at_start.finished.clone());
        let mut saved = at_start.clone();
        let resources = Resources { monitor: resources.monitor.follower(), ..resources.clone() };
        let monitor = &resources.monitor;
        let count = || {
            if let Some(shortcut) = Shortcut::of(self, &units, shard, &at_start.finished, &resources)? {
                shortcut.fill(&finished)?;
            }
            count_missing_units(engine, &units, shard, &finished, monitor)
        };
        let mut save = || {
            let now = lock(&finished).clone();
            if now != saved.finished {
                saved.finished = now;
                file.save_progress(&saved).inspect_err(|_| monitor.cancel())?;
            }
            Ok(())
        };
        let (mut saved_at, mut renewed_at) = (Instant::now(), Instant::now());
        let counted = while_attending(count, checkpoint.interval.min(TICK), || {
            if is_due(&mut renewed_at, RENEWAL_INTERVAL) {
                file.lease.renew();
            }
            if is_due(&mut saved_at, checkpoint.interval) { save() } else { Ok(()) }
        });
        match counted {
            // Only a sample was checked, so nothing that this run has added can be trusted.
            Err(Error::Miscounted(_)) => file.save(&at_start)?,
            // A save has just failed. If the file is in use, another would double the wait.
            Err(Error::Checkpoint { .. }) => {}
            _ => save()?,
        }
        counted?;
        Ok((shard == Shard::WHOLE).then(|| saved.finished.sum() / units.divisor))
    }
}

/// What the file holds, if that is for this shard of this count. A missing file is created.
fn load_or_start(file: &LockedFile, identity: Identity, shard: Shard) -> Result<SavedCount> {
    let Some(found) = file.load()? else {
        let empty = SavedCount { identity, shard, finished: FinishedUnits::default() };
        file.save(&empty)?;
        return Ok(empty);
    };
    if found.identity.scheme().is_none() {
        return Err(file.refuse("it has a scheme that this release does not know; upgrade nqueens".into()));
    }
    let other_shard = (found.shard != shard).then(|| format!("for shard {}, not {shard}", found.shard));
    match found.identity.difference(&identity).or(other_shard) {
        Some(difference) => {
            let advice = found.identity.advice_for(&identity).filter(|_| found.shard == shard);
            Err(file.refuse_advising(format!("it is {difference}; name another file"), advice))
        }
        None => Ok(found),
    }
}

/// Whether `interval` has passed since `last`, which then becomes now.
fn is_due(last: &mut Instant, interval: Duration) -> bool {
    let is_due = last.elapsed() >= interval;
    if is_due {
        *last = Instant::now();
    }
    is_due
}

/// Runs `count` on a thread of its own, and calls `attend` after every `interval`.
fn while_attending(
    count: impl FnOnce() -> Result<()> + Send,
    interval: Duration,
    mut attend: impl FnMut() -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let counting = thread::Builder::new().spawn_scoped(scope, move || {
            let _running = running;
            count()
        });
        let counting = counting.map_err(thread_refused)?;
        while ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
            attend()?;
        }
        counting.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
