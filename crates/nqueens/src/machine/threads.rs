//! Threads that live for one call. With no global pool, a forked process can go on using the library.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use crate::error::{Error, Result};

/// Runs `work` on the caller's thread and on more, up to `threads` in all, and waits for them.
///
/// The calls must share the work out among themselves: if the system refuses a thread, fewer do it.
pub(crate) fn on_threads(threads: usize, work: &(dyn Fn() -> Result<()> + Sync)) -> Result<()> {
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        let join = |other: thread::ScopedJoinHandle<_>| {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        let own = work();
        // A failure may have cancelled the other calls, and is then the one to report.
        let errors = others.into_iter().map(join).chain([own]).filter_map(Result::err);
        errors.min_by_key(|error| matches!(error, Error::Cancelled)).map_or(Ok(()), Err)
    })
}

/// The error for a thread that the work cannot do without.
pub fn thread_refused(error: io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("cannot start a thread: {error}; see the limits on processes and on memory"),
    )
}

/// A panic on another thread is passed on where that thread is joined, so poison need not be.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
