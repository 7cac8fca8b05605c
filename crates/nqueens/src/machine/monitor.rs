//! Progress and cancellation.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use std::time::{Duration, Instant};

use crate::error::{Error, Result};

/// A handle for watching and stopping work from another thread. Clones share their state.
///
/// ```
/// use nqueens::{Error, List, Monitor, Settings};
/// use std::ops::ControlFlow;
///
/// let monitor = Monitor::new();
/// let list = List::new(20).settings(Settings::new().monitor(monitor.clone()));
/// std::thread::spawn(move || monitor.cancel());
/// assert!(matches!(list.for_each_batch(|_| ControlFlow::Continue(())), Err(Error::Cancelled)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    cancelled: Arc<AtomicBool>,
    /// The flags of the monitors that this one is a part of.
    inherited: Vec<Arc<AtomicBool>>,
    deadline: Option<Instant>,
    /// The bits of an `f64`.
    progress: Arc<AtomicU64>,
}

impl Monitor {
    /// A monitor at no progress, not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the work end soon with [`Error::Cancelled`]. This cannot be undone.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
            || self.inherited.iter().any(|flag| flag.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// An estimate, from 0 to 1, of how much of the current call's work is done.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.progress.load(Relaxed)).min(1.0)
    }

    /// A monitor for a step of the work. It stops with this one, but neither stops it nor moves its progress.
    pub(crate) fn part(&self) -> Self {
        let inherited = self.inherited.iter().chain([&self.cancelled]).cloned().collect();
        Self { inherited, deadline: self.deadline, ..Self::default() }
    }

    /// As [`Self::part`], but it does move this one's progress.
    pub(crate) fn follower(&self) -> Self {
        Self { progress: self.progress.clone(), ..self.part() }
    }

    /// The same monitor, but the copy also counts as cancelled once the time is up.
    pub(crate) fn with_timeout(&self, timeout: Option<Duration>) -> Self {
        Self { deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), ..self.clone() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn set_progress(&self, done: f64) {
        self.progress.store(done.to_bits(), Relaxed);
    }

    pub(crate) fn advance(&self, share: f64) {
        let _ = self
            .progress
            .fetch_update(Relaxed, Relaxed, |done| Some((f64::from_bits(done) + share).to_bits()));
    }
}
