//! All solutions in one NumPy array.

use std::io;

use nqueens::front_end::read_at_the_end;
use nqueens::{Error, Format, Monitor};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::memory::{ensure_fits, fits_twice, room_for, too_large};
use crate::solutions::Listing;
use crate::work::{Machine, watch};

const ADVICE: &str = "nqueens.solutions() gives the solutions one at a time";

/// This many solutions are counted in a small part of the time that they take to list.
const WORTH_COUNTING: f64 = 500_000.0;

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

/// There must be room for a copy with `copied_bytes` for each entry too.
#[pyfunction]
pub fn array<'py>(
    py: Python<'py>,
    listing: &Listing,
    copied_bytes: u32,
    machine: &Machine,
) -> PyResult<Bound<'py, PyArray2<u8>>> {
    ensure_fits(listing.at_least * f64::from(listing.size) * (1.0 + f64::from(copied_bytes)), ADVICE)?;
    let array = in_bytes(py, listing, machine)?;
    ensure_fits(array.len() as f64 * f64::from(copied_bytes), ADVICE)?;
    Ok(array)
}

fn in_bytes<'py>(
    py: Python<'py>,
    listing: &Listing,
    machine: &Machine,
) -> PyResult<Bound<'py, PyArray2<u8>>> {
    if let Some((count, skip)) = listing.whole.as_ref().filter(|_| listing.at_least >= WORTH_COUNTING) {
        // The progress that is reported is the listing's alone.
        let monitor = Monitor::new();
        let count = count.clone().settings(machine.settings().monitor(monitor.clone()));
        let solutions = watch(py, &monitor, || count.run())?.saturating_sub(*skip);
        let bytes = solutions as f64 * f64::from(listing.size);
        ensure_fits(bytes, ADVICE)?;
        // Where memory is short, the search takes its share first, and the array gets what is left.
        if fits_twice(bytes as usize) {
            return filled(py, listing, solutions, machine);
        }
    }
    grown(py, listing, machine)
}

/// An array that has its size from the start. NumPy asks for it in huge pages, which come much sooner than small ones.
fn filled<'py>(
    py: Python<'py>,
    listing: &Listing,
    solutions: u128,
    machine: &Machine,
) -> PyResult<Bound<'py, PyArray2<u8>>> {
    // Through Python, so that a refusal is a `MemoryError`.
    let empty =
        py.import("numpy")?.call_method1("empty", ((solutions, listing.size), numpy::dtype::<u8>(py)))?;
    let array = empty.cast_into::<PyArray2<u8>>()?;
    let mut rows = array.readwrite();
    let mut room = rows.as_slice_mut()?;
    let list = read_at_the_end(listing.list.clone()).settings(machine.settings());
    machine.run(py, || match list.write_to(&mut room, Format::Bytes, listing.base) {
        Ok(listed) if u128::from(listed) == solutions => Ok(()),
        Ok(_) => Err(disagreement()),
        // The array is full, and there are more.
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::WriteZero => Err(disagreement()),
        Err(other) => Err(other),
    })?;
    Ok(array)
}

fn disagreement() -> Error {
    Error::Miscounted("the count and the listing disagree".into())
}

fn grown<'py>(py: Python<'py>, listing: &Listing, machine: &Machine) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let mut buffer = Buffer(Vec::new());
    let list = read_at_the_end(listing.list.clone()).settings(machine.settings());
    let solutions = machine.run(py, || match list.write_to(&mut buffer, Format::Bytes, listing.base) {
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::OutOfMemory => Ok(None),
        written => written.map(Some),
    })?;
    let solutions = solutions.ok_or_else(|| too_large(ADVICE))?;
    buffer.0.shrink_to_fit();
    PyArray1::from_vec(py, buffer.0).reshape([solutions as usize, listing.size as usize])
}
