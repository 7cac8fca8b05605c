//! Running the library without the GIL, while the calling thread attends to signals and the progress callback.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use nqueens::front_end::thread_refused;
use nqueens::{Monitor, Settings};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::convert::{Whole, exception};
use crate::exit::call_unless_exiting;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const ITEMS_BETWEEN_SIGNALS: u64 = 1 << 10;

/// The keywords that every search takes.
#[derive(Debug)]
#[pyclass(frozen, module = "nqueens._native")]
pub struct Machine {
    settings: Settings,
    progress: Option<Py<PyAny>>,
}

#[pymethods]
impl Machine {
    #[new]
    fn new(
        threads: Option<Whole<usize>>,
        simd: &str,
        memory: Option<Whole<u64>>,
        progress: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        if progress.as_ref().is_some_and(|callback| !callback.is_callable()) {
            return Err(PyTypeError::new_err("progress must be a function that takes a float"));
        }
        let mut settings = Settings::new().simd(simd.parse().map_err(exception)?);
        if let Some(Whole(threads)) = threads {
            settings = settings.threads(threads);
        }
        if let Some(Whole(bytes)) = memory {
            settings = settings.memory(bytes);
        }
        Ok(Self { settings, progress: progress.map(Bound::unbind) })
    }
}

impl Machine {
    /// Settings with a new monitor, and that monitor.
    pub fn settings(&self) -> (Settings, Monitor) {
        let monitor = Monitor::new();
        (self.settings.clone().monitor(monitor.clone()), monitor)
    }

    /// As [`watch`], with the callback, whose last call has 1.0.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        monitor: &Monitor,
        work: impl FnOnce() -> nqueens::Result<T> + Send,
    ) -> PyResult<T> {
        let result = watch(py, monitor, self.progress.as_ref(), work)?;
        if let Some(callback) = &self.progress {
            call_unless_exiting(py, callback, 1.0)?;
        }
        Ok(result)
    }
}

/// Runs `work` on a thread of its own. An exception from a signal handler or from `progress` cancels it.
pub fn watch<T: Send>(
    py: Python<'_>,
    monitor: &Monitor,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce() -> nqueens::Result<T> + Send,
) -> PyResult<T> {
    let mut reported = Instant::now();
    let mut attend = || {
        py.check_signals()?;
        if let Some(callback) = progress.filter(|_| reported.elapsed() >= PROGRESS_INTERVAL) {
            reported = Instant::now();
            call_unless_exiting(py, callback, monitor.progress())?;
        }
        PyResult::Ok(())
    };
    thread::scope(|scope| {
        let (send, mut result) = mpsc::channel();
        thread::Builder::new()
            .spawn_scoped(scope, move || send.send(work()).is_ok())
            .map_err(thread_refused)?;
        // Only `detach` gives the GIL up and takes it back safely while the interpreter shuts down.
        let mut wait = || {
            let result = &mut result;
            py.detach(move || result.recv_timeout(SIGNAL_INTERVAL))
        };
        let mut attended = Ok(());
        loop {
            match wait() {
                Ok(result) => return attended.and_then(|()| result.map_err(exception)),
                Err(RecvTimeoutError::Timeout) => {
                    attended = attended.and_then(|()| attend()).inspect_err(|_| monitor.cancel());
                }
                // The worker panicked, and the scope passes that on.
                Err(RecvTimeoutError::Disconnected) => return Err(exception(nqueens::Error::Cancelled)),
            }
        }
    })
}

/// A list of the items. Millions take seconds to convert, so it attends to signals on the way.
pub fn long_list<'py>(
    py: Python<'py>,
    items: impl IntoIterator<Item = impl IntoPyObject<'py>>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for (item, index) in items.into_iter().zip(0u64..) {
        if index.is_multiple_of(ITEMS_BETWEEN_SIGNALS) {
            py.check_signals()?;
        }
        list.append(item)?;
    }
    Ok(list)
}
