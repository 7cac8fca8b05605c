//! What surrounds every command: signals, the progress bar, and the report of a failure.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use nqueens::Monitor;
use nqueens::front_end::thread_refused;

use crate::pipe::{is_closed_pipe, reader_is_gone};
use crate::signals::Signals;
use crate::status::Status;
use crate::terminal::{duration, say};
use crate::wording::with_flags;

const TICK: Duration = Duration::from_millis(25);
const PROGRESS_DELAY: Duration = Duration::from_secs(1);
const BAR_STEPS: f64 = 1e4;

#[derive(Default)]
pub struct Session {
    quiet: bool,
    pub monitor: Monitor,
    signals: Signals,
    cancels_on_signal: AtomicBool,
    ends_with_reader: AtomicBool,
    shows_progress: AtomicBool,
    bar: Mutex<Option<ProgressBar>>,
    unfinished_file: Mutex<Option<PathBuf>>,
}

impl Session {
    /// Runs a command while another thread watches over it.
    pub fn run(quiet: bool, command: impl FnOnce(&Self) -> Result<Status>) -> Status {
        let session = &Self { quiet, ..Self::default() };
        let outcome = std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel();
            std::thread::Builder::new()
                .spawn_scoped(scope, move || session.watch(&ended))
                .map_err(thread_refused)?;
            session.signals.catch()?;
            command(session)
        });
        session.hide_progress();
        let status = outcome.unwrap_or_else(|error| session.report(&error));
        session.signals.pass_on();
        status
    }

    fn report(&self, error: &anyhow::Error) -> Status {
        if is_closed_pipe(error) {
            // The same Ctrl-C may have ended the reader of a pipe first.
            self.interruption().unwrap_or(Status::Answered)
        } else if matches!(error.downcast_ref(), Some(nqueens::Error::Cancelled)) {
            self.hint("interrupted; the same command resumes from the checkpoint");
            self.interruption().unwrap_or(Status::Failed)
        } else {
            say(with_flags(format_args!("error: {error:#}")));
            Status::Failed
        }
    }

    fn exit(&self, status: Status) -> ! {
        self.hide_progress();
        let unfinished = self.unfinished_file();
        if let Some(path) = &*unfinished {
            let _ = std::fs::remove_file(path);
        }
        self.signals.pass_on();
        std::process::exit(status.code().into())
    }

    /// Makes a signal cancel the work instead of ending the process, so that it can save its progress.
    pub fn cancel_on_signal(&self) {
        self.cancels_on_signal.store(true, SeqCst);
    }

    /// Ends the process, with success, as soon as nobody reads standard output. That suits work which has no
    /// other result, in a file or in the exit status.
    pub fn end_with_reader(&self) {
        self.ends_with_reader.store(true, SeqCst);
    }

    /// Lets the bar appear, if there is a person to see it and the work lasts.
    pub fn show_progress(&self) {
        self.shows_progress.store(!self.quiet && io::stderr().is_terminal(), SeqCst);
    }

    pub fn hide_progress(&self) {
        let mut bar = lock(&self.bar);
        self.shows_progress.store(false, SeqCst);
        if let Some(bar) = bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Says something that helps a person and would only clutter a log.
    pub fn hint(&self, message: impl std::fmt::Display) {
        if !self.quiet && io::stderr().is_terminal() {
            say(message);
        }
    }

    /// Says something that belongs in a log too.
    pub fn warn(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            say(message);
        }
    }

    /// The file to delete on a signal. A signal waits while this is held.
    pub fn unfinished_file(&self) -> MutexGuard<'_, Option<PathBuf>> {
        lock(&self.unfinished_file)
    }

    fn interruption(&self) -> Option<Status> {
        self.signals.arrived().map(|signal| Status::Interrupted { signal })
    }

    fn abandonment(&self) -> Option<Status> {
        (self.ends_with_reader.load(SeqCst) && reader_is_gone()).then_some(Status::Answered)
    }

    fn watch(&self, ended: &Receiver<()>) {
        let (mut baseline, mut done_before) = (None, 0.0);
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            // The command may be blocked on a pipe, where it would never see a flag.
            if self.interruption().is_some() && self.cancels_on_signal.load(SeqCst) {
                self.monitor.cancel();
            } else if let Some(status) = self.interruption().or_else(|| self.abandonment()) {
                self.exit(status);
            }
            let mut bar = lock(&self.bar);
            if self.shows_progress.load(SeqCst) {
                let done = self.monitor.progress();
                // Progress goes back when other work begins, which has a pace of its own.
                if done < std::mem::replace(&mut done_before, done) {
                    baseline = None;
                }
                // Not from zero: a resumed count starts part of the way there.
                let (since, done_then) = *baseline.get_or_insert((Instant::now(), done));
                if since.elapsed() + TICK >= PROGRESS_DELAY {
                    let bar = bar.get_or_insert_with(new_bar);
                    bar.set_position((done * BAR_STEPS) as u64);
                    bar.set_message(time_left(
                        since.elapsed().as_secs_f64() * (1.0 - done) / (done - done_then),
                    ));
                }
            }
        }
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg:<26}");
    ProgressBar::new(BAR_STEPS as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

fn time_left(seconds: f64) -> String {
    if seconds.is_finite() {
        format!("about {} left", duration(seconds.max(1.0)))
    } else {
        "time left not known yet".into()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
