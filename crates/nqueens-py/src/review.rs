//! Checking many solutions: a list, an array, a text, or an answer for each of many boards.

use std::num::NonZero;

use nqueens::front_end::{self, BoardOfText, Findings, Refusal, grade, with_advice};
use nqueens::{Base, By, Error, Placement, PlacementReader, Settings, Shape, Solution, answer_each};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Whole, base_of, by_of, describe, describe_hint, exception, refused, rows_from_one};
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

    /// The review of the solutions in a text, or `None` if it has none to take the size from.
    #[staticmethod]
    fn of_text(
        py: Python<'_>,
        text: &str,
        puzzle: Option<&Puzzle>,
        base: Whole<u32>,
        by: &str,
        complete: bool,
    ) -> PyResult<Option<Self>> {
        let (base, by, puzzle) = (base_of(base)?, by_of(by)?, puzzle.map(|puzzle| &puzzle.0));
        let review = py.detach(|| {
            front_end::Review::of_text(
                &mut reader(text, puzzle, base, by),
                board_of(puzzle),
                complete,
                u64::MAX,
            )
        });
        Ok(review.map_err(refused)?.map(|review| Self { review, base, by }))
    }

    /// The fields of a `ListVerdict`.
    fn finish<'py>(&self, py: Python<'py>, machine: &Machine) -> PyResult<Bound<'py, PyDict>> {
        let findings = machine.run(py, || self.review.finish(machine.settings()))?;
        let fields = PyDict::new(py);
        // A check for completeness has settled this already.
        let is_wrongly_empty = findings.completeness.is_none()
            && machine.run(py, || self.review.is_wrongly_empty(machine.settings()))?;
        let fault = is_wrongly_empty.then(|| "the list has no solutions, and the board has some".into());
        fields.set_item("fault", self.fault(&findings).or(fault))?;
        fields.set_item(
            "attacking_pairs",
            findings.examples.first().map_or(0, |first| first.attacking_pairs),
        )?;
        fields.set_item("cause", findings.cause.map(|cause| cause.describe(describe_hint)))?;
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
    fn add_list(&mut self, rows: &[u32], by: By) -> PyResult<()> {
        // A list has no lines.
        self.review.add(0, Placement::from_list(rows, by)).map_err(exception)
    }

    /// The cause comes first.
    fn fault(&self, findings: &Findings) -> Option<String> {
        let first_invalid = findings.examples.first().map(|first| {
            let (Findings { invalid, solutions, .. }, index) = (findings, first.solution - 1);
            format!(
                "{invalid} of {solutions} invalid, first at index {index}, read as {}",
                first.describe(self.base)
            )
        });
        let verdict = first_invalid.or(findings.incompleteness())?;
        Some(match &findings.cause {
            Some(cause) => format!("{}; {verdict}", cause.describe(describe_hint)),
            None => {
                with_advice(with_advice(verdict, findings.common.as_ref()), findings.hint.map(describe_hint))
            }
        })
    }

    fn rows(&self, solution: &Solution) -> Vec<u32> {
        solution.rows().iter().map(|row| row - self.base.offset()).collect()
    }
}

/// The text of an answer, its puzzle, and its `base` and `by`.
type Answer<'py> = (String, Option<PyRef<'py, Puzzle>>, Whole<u32>, String);

/// For each answer, the fields of a `Grade`.
#[pyfunction]
pub fn check_each(
    py: Python<'_>,
    answers: Vec<Answer<'_>>,
    machine: &Machine,
) -> PyResult<Vec<(&'static str, Option<String>, u64)>> {
    let convert = |(text, puzzle, base, by): Answer<'_>| {
        Ok((text, puzzle.map(|puzzle| puzzle.0.clone()), base_of(base)?, by_of(&by)?))
    };
    let answers: Vec<_> = answers.into_iter().map(convert).collect::<PyResult<_>>()?;
    let check = |(text, puzzle, base, by): (String, Option<nqueens::Puzzle>, Base, By), share: &Settings| {
        let (reader, board) = (reader(&text, puzzle.as_ref(), base, by), board_of(puzzle.as_ref()));
        Ok(match grade(reader, board, false, share, describe_hint) {
            Ok(None) => ("valid", None, 0),
            Ok(Some(mistake)) => ("invalid", Some(mistake.reason), mistake.attacking_pairs),
            Err(Refusal { error: Error::Cancelled, .. }) => return Err(Error::Cancelled),
            Err(refusal) => ("error", Some(describe(&refusal)), 0),
        })
    };
    machine.run(py, || {
        let mut grades = Vec::new();
        answer_each(answers.into_iter().map(Ok), &machine.settings(), check, |grade| {
            grades.push(grade);
            Ok(())
        })?;
        Ok(grades)
    })
}

fn reader<'a>(
    text: &'a str,
    puzzle: Option<&nqueens::Puzzle>,
    base: Base,
    by: By,
) -> PlacementReader<&'a [u8]> {
    let reader = PlacementReader::new(text.as_bytes(), base).by(by);
    if let Some(puzzle) = puzzle { reader.size(puzzle.size()) } else { reader }
}

fn board_of(puzzle: Option<&nqueens::Puzzle>) -> BoardOfText<'_> {
    puzzle.map_or(BoardOfText::OfFirstSize(&|size| Ok(size.into())), BoardOfText::Stated)
}
