//! Progress and cancellation.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::clock::Instant;
use super::threads::lock;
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
    /// The shares of the whole work that come before and after the stage that this monitor is for.
    before: f64,
    after: f64,
    /// Only if somebody wants to know the time left, and this monitor is for the whole work.
    outlook: Option<Arc<Mutex<Outlook>>>,
    listener: Option<fn(f64)>,
}

/// What the progress says about the time left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Outlook {
    /// Nothing: some of the work may go far more slowly than the rest.
    #[default]
    Unknown,
    /// The pace changes little over a large part of the work, so a watcher can measure it.
    Even,
    /// The work has measured its own pace.
    Measured {
        /// What all progress from 0 to 1 takes.
        seconds: f64,
        /// The factor by which that may be off.
        uncertainty: f64,
    },
}

/// A monitor that has an [`outlook`]. A count of hours takes some seconds longer with it.
pub fn monitor_with_outlook() -> Monitor {
    Monitor { outlook: Some(Arc::default()), ..Monitor::new() }
}

/// A monitor that calls `listener` with its progress whenever that moves. It is for a program with only one thread,
/// which cannot watch the work from outside.
pub fn monitor_with_listener(listener: fn(f64)) -> Monitor {
    Monitor { listener: Some(listener), ..Monitor::new() }
}

/// What the monitor's progress says about the time left in the current call.
pub fn outlook(monitor: &Monitor) -> Outlook {
    monitor.outlook.as_ref().map_or(Outlook::Unknown, |outlook| *lock(outlook))
}

/// Exact work that takes longer gets the advice to approximate.
pub const SECONDS_PER_DAY: f64 = 24.0 * 60.0 * 60.0;

/// Whether the current call looks as if it takes more than a day in all. Before it has run for some seconds, its
/// progress says nothing, and the answer is no.
pub fn takes_over_a_day(monitor: &Monitor, elapsed: Duration) -> bool {
    const WARM_UP: Duration = Duration::from_secs(20);
    let seconds = match outlook(monitor) {
        Outlook::Measured { seconds, .. } => seconds,
        _ if elapsed < WARM_UP => return false,
        _ => elapsed.as_secs_f64() / monitor.progress(),
    };
    seconds > SECONDS_PER_DAY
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

    /// A monitor for a step of the work. Cancelling this monitor cancels the new one too. The new one cannot cancel
    /// this monitor or move its progress.
    pub(crate) fn part(&self) -> Self {
        let inherited = self.inherited.iter().chain([&self.cancelled]).cloned().collect();
        Self { inherited, deadline: self.deadline, ..Self::default() }
    }

    /// As [`Self::part`], except that the new monitor does move this monitor's progress.
    pub(crate) fn follower(&self) -> Self {
        let Self { progress, before, after, outlook, listener, .. } = self.clone();
        Self { progress, before, after, outlook, listener, ..self.part() }
    }

    /// A copy of this monitor for one stage of the work. The copy's progress from 0 to 1 fills `range` of this
    /// monitor's progress.
    pub(crate) fn stage(&self, range: Range<f64>) -> Self {
        let before = self.before + self.share() * range.start;
        let after = self.after + self.share() * (1.0 - range.end);
        Self { before, after, outlook: None, ..self.clone() }
    }

    fn share(&self) -> f64 {
        1.0 - self.before - self.after
    }

    /// The same monitor, but the copy also counts as cancelled once the time is up.
    pub(crate) fn with_timeout(&self, timeout: Option<Duration>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline: deadline.into_iter().chain(self.deadline).min(), ..self.clone() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn set_progress(&self, done: f64) {
        self.progress.store((self.before + self.share() * done).to_bits(), Relaxed);
        self.tell_listener();
    }

    /// As [`Self::set_progress`], but it never goes back. Threads may then report in any order.
    pub(crate) fn reach(&self, done: f64) {
        // The bits of positive numbers are in the same order as the numbers.
        self.progress.fetch_max((self.before + self.share() * done).to_bits(), Relaxed);
        self.tell_listener();
    }

    pub(crate) fn wants_outlook(&self) -> bool {
        self.outlook.is_some()
    }

    pub(crate) fn set_outlook(&self, new: Outlook) {
        if let Some(outlook) = &self.outlook {
            *lock(outlook) = new;
        }
    }

    pub(crate) fn advance(&self, share: f64) {
        let share = self.share() * share;
        let _ = self
            .progress
            .fetch_update(Relaxed, Relaxed, |done| Some((f64::from_bits(done) + share).to_bits()));
        self.tell_listener();
    }

    fn tell_listener(&self) {
        if let Some(listener) = self.listener {
            listener(self.progress());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_told_from_the_pace_or_from_the_outlook() {
        let monitor = monitor_with_outlook();
        let after = |seconds, done| {
            monitor.set_progress(done);
            takes_over_a_day(&monitor, Duration::from_secs(seconds))
        };
        assert_eq!(
            [after(1, 0.0), after(60, 0.0), after(60, 0.0006), after(60, 0.0008)],
            [false, true, true, false]
        );
        for (seconds, expected) in [(80_000.0, false), (90_000.0, true)] {
            monitor.set_outlook(Outlook::Measured { seconds, uncertainty: 1.5 });
            assert_eq!([after(1, 0.5), after(60, 0.0)], [expected; 2]);
        }
    }

    #[test]
    fn a_listener_hears_of_each_move_of_the_whole_progress() {
        static HEARD: Mutex<Vec<f64>> = Mutex::new(Vec::new());
        let stage = monitor_with_listener(|done| lock(&HEARD).push(done)).stage(0.5..1.0).follower();
        stage.set_progress(0.0);
        stage.advance(0.5);
        stage.part().set_progress(0.1);
        stage.reach(1.0);
        assert_eq!(*lock(&HEARD), [0.5, 0.75, 1.0]);
    }

    #[test]
    fn a_stage_moves_its_own_range_of_the_progress() {
        let whole = Monitor::new();
        let stage = whole.stage(0.5..1.0).stage(0.25..0.75).follower();
        stage.set_progress(0.0);
        assert_eq!(whole.progress(), 0.625);
        stage.advance(0.5);
        assert_eq!(whole.progress(), 0.75);
    }
}
