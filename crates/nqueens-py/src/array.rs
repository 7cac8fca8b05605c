//! All solutions in one NumPy array.

use std::io;

use nqueens::{Error, Format};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::solutions::Listing;
use crate::work::Machine;

const ADVICE: &str = "nqueens.solutions() gives the solutions one at a time";

/// So little always fits, and asking the system would take longer than the call.
const SMALL: f64 = (64 << 20) as f64;

/// Linux promises memory that it does not have and kills the process later, so a failed allocation is no guide.
pub fn ensure_fits(bytes: f64, advice: &str) -> PyResult<()> {
    if bytes <= SMALL || bytes <= available_memory() as f64 {
        return Ok(());
    }
    Err(too_large(advice))
}

fn too_large(advice: &str) -> PyErr {
    PyMemoryError::new_err(format!("the result does not fit in memory; {advice}"))
}

fn available_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let in_group =
        system.cgroup_limits().map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    // 0 means that the system does not say.
    Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(u64::MAX).min(in_group)
}

/// Bytes that grow by half at a time, for as long as the system has room.
struct Buffer(Vec<u8>);

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.capacity() - self.0.len() < bytes.len() {
            let wanted = self.0.len() / 2;
            let more =
                if wanted as f64 <= SMALL { wanted } else { wanted.min((available_memory() / 2) as usize) };
            if more < wanted.min(SMALL as usize) || self.0.try_reserve_exact(more + bytes.len()).is_err() {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
        }
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[pyfunction]
pub fn array<'py>(
    py: Python<'py>,
    listing: &Listing,
    machine: &Machine,
) -> PyResult<Bound<'py, PyArray2<u8>>> {
    ensure_fits(listing.at_least * f64::from(listing.size), ADVICE)?;
    let (settings, monitor) = machine.settings();
    let mut buffer = Buffer(Vec::new());
    let list = listing.list.clone().settings(settings);
    let solutions =
        machine.run(py, &monitor, || match list.write_to(&mut buffer, Format::Bytes, listing.base) {
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::OutOfMemory => Ok(None),
            written => written.map(Some),
        })?;
    let solutions = solutions.ok_or_else(|| too_large(ADVICE))?;
    buffer.0.shrink_to_fit();
    PyArray1::from_vec(py, buffer.0).reshape([solutions as usize, listing.size as usize])
}
