//! All solutions in one NumPy array.

use std::io;

use nqueens::{Error, Format};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::memory::{ensure_fits, room_for, too_large};
use crate::solutions::Listing;
use crate::work::Machine;

const ADVICE: &str = "nqueens.solutions() gives the solutions one at a time";

/// Bytes that grow by half at a time, for as long as the process has room.
struct Buffer(Vec<u8>);

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.capacity() - self.0.len() < bytes.len() {
            let more = room_for(bytes.len().max(self.0.len() / 2));
            if more < bytes.len() || self.0.try_reserve_exact(more).is_err() {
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
