//! The rows of one solution, on their way into a list.

use nqueens::Base;
use pyo3::prelude::*;

/// Few enough that Ctrl-C is soon seen, and that other threads get their turns.
const PIECE: usize = 1 << 16;

/// An iterator over pieces of the solution.
#[pyclass(module = "nqueens._native")]
#[derive(Debug)]
pub struct Rows {
    pub rows: nqueens::Rows,
    pub base: Base,
}

#[pymethods]
impl Rows {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<Vec<u32>> {
        let piece: Vec<_> = self.rows.by_ref().take(PIECE).map(|row| row - self.base.offset()).collect();
        (!piece.is_empty()).then_some(piece)
    }
}
