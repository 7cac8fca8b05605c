//! Sheets of boards, and traces.

use nqueens::front_end::{Hint, with_advice};
use nqueens::{Monitor, Placement};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Whole, base_of, by_of, describe_hint, exception, rows_from_one};
use crate::puzzle::Puzzle;
use crate::work::{Machine, watch};

/// As the command has it when it writes to no terminal.
const TEXT_WIDTH: usize = 80;

#[pyclass(module = "nqueens._native")]
#[derive(Debug)]
pub struct Sheet(nqueens::Sheet);

#[pymethods]
impl Sheet {
    #[new]
    fn new(
        base: Whole<u32>,
        chess: bool,
        columns: Option<Whole<usize>>,
        caption: Option<&str>,
    ) -> PyResult<Self> {
        let mut sheet = nqueens::Sheet::new().base(base_of(base)?).chess(chess);
        match columns {
            Some(Whole(0)) => return Err(PyValueError::new_err("columns must be at least 1")),
            Some(Whole(boards)) => sheet = sheet.columns(boards),
            None => {}
        }
        if let Some(text) = caption {
            sheet = sheet.caption(text);
        }
        Ok(Self(sheet))
    }

    /// `base` and `by` say how to read the rows.
    fn add(
        &mut self,
        puzzle: &Puzzle,
        rows: Option<Vec<Whole<u32>>>,
        base: Whole<u32>,
        by: &str,
    ) -> PyResult<()> {
        let (base, by) = (base_of(base)?, by_of(by)?);
        let answer = rows.map(|rows| Placement::from_list(&rows_from_one(&rows, base), by));
        self.0.add(&puzzle.0, answer.as_ref()).map(drop).map_err(|error| {
            let hint = answer.and_then(|answer| Hint::about_base(&answer, base));
            PyValueError::new_err(with_advice(error.to_string(), hint.map(describe_hint)))
        })
    }

    fn set_footnote(&mut self, text: &str) {
        self.0 = std::mem::take(&mut self.0).footnote(text);
    }

    fn to_svg(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_svg())
    }

    fn to_text(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_text(TEXT_WIDTH))
    }
}

/// Those of `Runs` in Python, after the number of runs.
type RunsFields = (u64, u64, Option<f64>, Option<f64>, u64);

#[pyclass(frozen, module = "nqueens._native")]
#[derive(Debug)]
pub struct Trace(nqueens::Trace);

#[pymethods]
impl Trace {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "one for each keyword of `trace`")]
    fn new(
        puzzle: &Puzzle,
        strategy: &str,
        first: bool,
        limit: Option<Whole<u64>>,
        base: Whole<u32>,
        seed: Option<Whole<u64>>,
        start: Option<Vec<Whole<u32>>>,
        sideways: Option<Whole<u32>>,
    ) -> PyResult<Self> {
        let (strategy, base) = (strategy.parse().map_err(exception)?, base_of(base)?);
        let mut trace = nqueens::Trace::new(&puzzle.0).strategy(strategy).first(first).base(base);
        if let Some(Whole(steps)) = limit {
            trace = trace.limit(steps);
        }
        if let Some(Whole(seed)) = seed {
            trace = trace.seed(seed);
        }
        if let Some(rows) = start {
            trace = trace.start(Placement::from_rows(&rows_from_one(&rows, base)));
        }
        if let Some(Whole(moves)) = sideways {
            trace = trace.sideways(moves);
        }
        Ok(Self(trace))
    }

    /// The page, and whether it has the whole search.
    fn to_html(&self, py: Python<'_>) -> PyResult<(String, bool)> {
        self.written(py, |trace, out| trace.write_html(out))
    }

    fn to_text(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.written(py, |trace, out| trace.write_text(out))?.0)
    }

    /// The placements at each depth, their sum, and the solutions.
    fn summary(&self, py: Python<'_>, machine: &Machine) -> PyResult<(Vec<u64>, u64, u64)> {
        let trace = self.0.clone().monitor(machine.monitor.clone());
        let summary = machine.run(py, || trace.summary())?;
        Ok((summary.by_depth, summary.placements, summary.solutions))
    }

    fn runs(&self, py: Python<'_>, runs: Whole<u64>, machine: &Machine) -> PyResult<RunsFields> {
        let trace = self.0.clone().monitor(machine.monitor.clone());
        let runs = machine.run(py, || trace.runs(runs.0))?;
        Ok((runs.solved, runs.cut, runs.mean_steps_solved, runs.mean_steps_unsolved, runs.seed))
    }
}

impl Trace {
    fn written(
        &self,
        py: Python<'_>,
        write: fn(&nqueens::Trace, &mut Vec<u8>) -> nqueens::Result<bool>,
    ) -> PyResult<(String, bool)> {
        let (monitor, mut bytes) = (Monitor::new(), Vec::new());
        let trace = self.0.clone().monitor(monitor.clone());
        let is_whole = watch(py, &monitor, || write(&trace, &mut bytes))?;
        Ok((String::from_utf8(bytes)?, is_whole))
    }
}
