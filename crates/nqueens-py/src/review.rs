//! Checking a whole list or array.

use std::num::NonZero;

use nqueens::front_end::{self, Findings};
use nqueens::{Answer, Base, By, Placement, Shape, Solution, Solve};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Whole, base_of, by_of, exception, refused, rows_from_one, with_hint};
use crate::puzzle::Puzzle;
use crate::work::Machine;

#[derive(Debug)]
#[pyclass(module = "nqueens._native")]
pub struct Review {
    review: front_end::Review,
    base: Base,
    by: By,
}

#[pymethods]
impl Review {
    #[new]
    fn new(puzzle: &Puzzle, base: Whole<u32>, by: &str, complete: bool) -> PyResult<Self> {
        let (base, by) = (base_of(base)?, by_of(by)?);
        let review = front_end::Review::new(puzzle.0.clone(), Shape::Lists, base, by, complete);
        Ok(Self { review: review.map_err(refused)?, base, by })
    }

    /// Adds a list that has a base and a direction of its own.
    fn add(&mut self, rows: Vec<Whole<u32>>, base: Whole<u32>, by: &str) -> PyResult<()> {
        self.add_list(&rows_from_one(&rows, base_of(base)?), by_of(by)?)
    }

    /// Adds the rows of an array of bytes.
    fn add_bytes(&mut self, py: Python<'_>, bytes: &[u8], width: NonZero<usize>) -> PyResult<()> {
        let mut rows = Vec::new();
        py.detach(|| {
            bytes.chunks(width.get()).try_for_each(|solution| {
                rows.clear();
                rows.extend(solution.iter().map(|&row| u32::from(row) + self.base.offset()));
                self.add_list(&rows, self.by)
            })
        })
    }

    /// The fields of a `ListVerdict`.
    fn finish<'py>(&self, py: Python<'py>, machine: &Machine) -> PyResult<Bound<'py, PyDict>> {
        let findings = machine.run(py, || self.review.finish(machine.settings()))?;
        let fields = PyDict::new(py);
        // A check for completeness has settled this already.
        let is_in_doubt = findings.solutions == 0 && findings.completeness.is_none();
        let is_wrongly_empty = is_in_doubt && self.has_solution(py, machine)?;
        let fault = is_wrongly_empty.then(|| "the list has no solutions, and the board has some".into());
        fields.set_item("fault", self.fault(&findings).or(fault))?;
        fields.set_item("solutions", findings.solutions)?;
        fields.set_item("invalid", findings.invalid)?;
        if let Some(found) = findings.completeness {
            let lists =
                |solutions: &[Solution]| Vec::from_iter(solutions.iter().map(|solution| self.rows(solution)));
            fields.set_item("missing", found.missing)?;
            fields.set_item("first_missing", lists(&found.first_missing))?;
            fields.set_item("repeated", found.repeated)?;
            fields.set_item("first_repeated", lists(&found.first_repeated))?;
            fields.set_item("in_order", found.first_out_of_order.is_none())?;
        }
        Ok(fields)
    }
}

impl Review {
    fn has_solution(&self, py: Python<'_>, machine: &Machine) -> PyResult<bool> {
        let solve = Solve::new(self.review.puzzle()).settings(machine.settings());
        Ok(matches!(machine.run(py, || solve.stream())?, Answer::Yes(_)))
    }

    fn add_list(&mut self, rows: &[u32], by: By) -> PyResult<()> {
        // A list has no lines.
        self.review.add(0, &Placement::from_list(rows, by)).map_err(exception)
    }

    fn fault(&self, findings: &Findings) -> Option<String> {
        if let Some(first) = findings.faults.first() {
            let mut fault = format!(
                "{} of {} invalid, first at index {}: {}",
                findings.invalid,
                findings.solutions,
                first.solution - 1,
                first.fault.describe(self.base)
            );
            fault.extend(findings.common.iter().map(|common| format!("; {common}")));
            return Some(with_hint(fault, findings.hint));
        }
        let found = findings.completeness.as_ref().filter(|_| !findings.are_good())?;
        let more = if found.more_are_missing { "more than " } else { "" };
        Some(format!("not complete: {more}{} missing, {} repeated", found.missing, found.repeated))
    }

    fn rows(&self, solution: &Solution) -> Vec<u32> {
        solution.rows().iter().map(|row| row - self.base.offset()).collect()
    }
}
