//! Running the library without the GIL, while the calling thread attends to signals and the progress callback.

use std::thread;
use std::time::{Duration, Instant};

use nqueens::{Monitor, Settings};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::convert::{Whole, exception};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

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
            callback.call1(py, (1.0,))?;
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
    let attend = |py: Python<'_>, reported: &mut Instant| {
        py.check_signals()?;
        if let Some(callback) = progress.filter(|_| reported.elapsed() >= PROGRESS_INTERVAL) {
            *reported = Instant::now();
            callback.call1(py, (monitor.progress(),))?;
        }
        PyResult::Ok(())
    };
    py.detach(|| {
        thread::scope(|scope| {
            let (send, result) = std::sync::mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || send.send(work()).is_ok())?;
            let mut reported = Instant::now();
            loop {
                match result.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(result) => return result.map_err(exception),
                    Err(std::sync::mpsc::RecvTimeoutError::Timeout) => {
                        Python::attach(|py| attend(py, &mut reported)).inspect_err(|_| monitor.cancel())?;
                    }
                    // The worker panicked, and the scope passes that on.
                    Err(_) => return Err(exception(nqueens::Error::Cancelled)),
                }
            }
        })
    })
}
