//! Keeping a daemon thread from running a callback while the interpreter shuts down.
//!
//! Python ends such a thread when it next wants the GIL, by unwinding its stack. PyO3 stops that where it takes the GIL
//! itself, but not inside Python code that we call, and unwinding through Rust aborts the process.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// A callback that blocks must not keep the process alive.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

static EXITING_THREAD: OnceLock<ThreadId> = OnceLock::new();
static RUNNING_CALLBACKS: AtomicUsize = AtomicUsize::new(0);

/// Calls `callback`, unless another thread has begun to shut the interpreter down.
pub fn call_unless_exiting(py: Python<'_>, callback: &Py<PyAny>, done: f64) -> PyResult<()> {
    RUNNING_CALLBACKS.fetch_add(1, SeqCst);
    let may_call = EXITING_THREAD.get().is_none_or(|&exiting| exiting == thread::current().id());
    let result = if may_call { callback.call1(py, (done,)).map(drop) } else { Ok(()) };
    RUNNING_CALLBACKS.fetch_sub(1, SeqCst);
    result
}

/// For `atexit`, which runs while other threads still can.
#[pyfunction]
pub fn end_callbacks(py: Python<'_>) {
    EXITING_THREAD.get_or_init(|| thread::current().id());
    let start = Instant::now();
    py.detach(|| {
        while RUNNING_CALLBACKS.load(SeqCst) > 0 && start.elapsed() < LONGEST_WAIT {
            thread::sleep(Duration::from_millis(1));
        }
    });
}
