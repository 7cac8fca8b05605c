//! Our own time for the job that a program is given.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;
use nqueens::front_end::thread_refused;
use nqueens::{Base, Count, Error, Format, List, Monitor, Settings, Solve};

use super::judging::Expected;

/// `None` if we need longer than the `timeout` too.
pub fn time(size: u32, expected: Expected, timeout: Duration) -> Result<Option<Duration>> {
    let monitor = Monitor::new();
    let settings = Settings::new().monitor(monitor.clone());
    std::thread::scope(|scope| {
        let (_is_running, ended) = mpsc::channel::<()>();
        let cancel_in_time = move || {
            if ended.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout) {
                monitor.cancel();
            }
        };
        std::thread::Builder::new().spawn_scoped(scope, cancel_in_time).map_err(thread_refused)?;
        let start = Instant::now();
        let done = match expected {
            Expected::All => List::new(size)
                .settings(settings)
                .write_to(std::io::sink(), Format::Plain, Base::One)
                .map(drop),
            Expected::Count => Count::new(size).settings(settings).run().map(drop),
            Expected::One => Solve::new(size).settings(settings).run().map(drop),
        };
        match done {
            Err(Error::Cancelled) => Ok(None),
            done => Ok(done.map(|()| Some(start.elapsed()))?),
        }
    })
}
