//! Listings, and the iterator behind `nqueens.solutions`.

use std::io;
use std::sync::Mutex;

use nqueens::front_end::check_request;
use nqueens::front_end::guess_solutions;
use nqueens::{Base, Count, Error, List, Monitor, Solution};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::{Whole, base_of, by_of, refused};
use crate::puzzle::Puzzle;
use crate::work::{Machine, watch};

/// Few enough solutions that building their lists does not delay the first.
const BATCH: usize = 2048;

/// The keywords that `solutions` and `array` share.
#[pyclass(frozen, module = "nqueens._native")]
#[derive(Debug)]
pub struct Listing {
    pub list: List,
    pub base: Base,
    pub size: u32,
    /// A rough lower bound on the number of solutions, found without a search.
    pub at_least: f64,
    /// For an empty board without a limit: how to count all solutions, and how many of them are skipped.
    pub whole: Option<(Count, u128)>,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(
        puzzle: &Puzzle,
        skip: Whole<u128>,
        limit: Option<Whole<u64>>,
        unique: bool,
        base: Whole<u32>,
        by: &str,
    ) -> PyResult<Self> {
        let size = puzzle.0.size();
        let limit = limit.map(|limit| limit.0);
        let mut list = List::new(&puzzle.0).by(by_of(by)?).skip(skip.0).unique(unique);
        if let Some(limit) = limit {
            list = list.limit(limit);
        }
        // A board that is too large is refused for its size, which says more than a lack of memory would.
        check_request::to_list(&list).map_err(refused)?;
        let mut at_least = 0.0;
        if puzzle.0.is_unconstrained() {
            let class_size = if unique { 8.0 } else { 1.0 };
            at_least = guess_solutions(size) / class_size - skip.0 as f64;
        }
        if let Some(limit) = limit {
            at_least = at_least.min(limit as f64);
        }
        let is_whole = puzzle.0.is_unconstrained() && limit.is_none();
        let whole = is_whole.then(|| (Count::new(size).unique(unique), skip.0));
        Ok(Self { list, base: base_of(base)?, size, at_least, whole })
    }
}

/// An iterator over lists of solutions.
#[pyclass(frozen, module = "nqueens._native")]
#[derive(Debug)]
pub struct Batches {
    solutions: Option<Mutex<nqueens::Solutions>>,
    monitor: Monitor,
    base: Base,
    /// A forked process has none of the threads that feed the iterator.
    process: u32,
}

#[pymethods]
impl Batches {
    #[new]
    fn new(py: Python<'_>, listing: &Listing, machine: &Machine) -> PyResult<Self> {
        let solutions = machine.run(py, || listing.list.clone().settings(machine.settings()).solutions())?;
        Ok(Self {
            solutions: Some(solutions.into()),
            monitor: machine.monitor.clone(),
            base: listing.base,
            process: std::process::id(),
        })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Vec<Vec<u32>>>> {
        let solutions = self.solutions.as_ref().filter(|_| self.process == std::process::id());
        let solutions = solutions.ok_or_else(|| {
            PyRuntimeError::new_err("this iterator belongs to the process before the fork; make a new one")
        })?;
        watch(py, &self.monitor, || {
            let mut solutions = solutions.lock().map_err(|_| Error::Cancelled)?;
            let Some(first) = solutions.next() else {
                return match solutions.error() {
                    None => Ok(None),
                    Some(Error::Io(error)) => Err(io::Error::new(error.kind(), error.to_string()).into()),
                    Some(_) => Err(Error::Cancelled),
                };
            };
            let ready = solutions.size_hint().0.min(BATCH);
            let batch = [first].into_iter().chain(solutions.by_ref().take(ready));
            let in_base =
                |solution: Solution| solution.into_iter().map(|row| row - self.base.offset()).collect();
            Ok(Some(batch.map(in_base).collect()))
        })
    }

    /// How much of the listing is done.
    fn progress(&self) -> f64 {
        self.monitor.progress()
    }
}

impl Drop for Batches {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            // Dropping would wait for threads that are not here.
            std::mem::forget(self.solutions.take());
        }
    }
}
