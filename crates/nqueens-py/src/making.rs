//! Samples and new puzzles.

use nqueens::front_end::{Advice, check_request};
use nqueens::{Generate, Sample};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::convert::{Whole, base_of, by_of, exception, refused};
use crate::memory::ensure_fits;
use crate::puzzle::Puzzle;
use crate::work::Machine;

/// About what a solution or a puzzle takes in Rust and Python together, and what each of its rows or clues adds.
const OBJECT_BYTES: f64 = 400.0;
const ENTRY_BYTES: f64 = 24.0;

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of the Python function")]
pub fn sample<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    limit: Whole<u64>,
    approximate: bool,
    seed: Option<Whole<u64>>,
    base: Whole<u32>,
    by: &str,
    machine: &Machine,
) -> PyResult<Bound<'py, PyList>> {
    let offset = base_of(base)?.offset();
    let mut sample = Sample::new(&puzzle.0)
        .limit(limit.0)
        .approximate(approximate)
        .by(by_of(by)?)
        .settings(machine.settings());
    if let Some(Whole(seed)) = seed {
        sample = sample.seed(seed);
    }
    check_request::to_sample(&sample).map_err(refused)?;
    let bytes = OBJECT_BYTES + ENTRY_BYTES * f64::from(puzzle.0.size());
    ensure_fits(limit.0 as f64 * bytes, "the `nqueens sample` command streams it")?;
    let solutions = if approximate {
        machine.run(py, || sample.run())
    } else {
        machine.run_advising(py, Advice::SampleApproximately, || sample.run())
    }?;
    machine.long_list(
        py,
        solutions.into_iter().map(|solution| Vec::from_iter(solution.into_iter().map(|row| row - offset))),
    )
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of the Python function")]
pub fn generate<'py>(
    py: Python<'py>,
    size: Whole<u32>,
    limit: Whole<u64>,
    seed: Option<Whole<u64>>,
    clues: &str,
    level: Option<&str>,
    random: Option<Whole<u64>>,
    min_open: Whole<u32>,
    unique: bool,
    machine: &Machine,
) -> PyResult<Bound<'py, PyList>> {
    let clues = clues.parse().map_err(exception)?;
    let mut generate = Generate::new(size.0)
        .with(clues)
        .min_open(min_open.0)
        .unique(unique)
        .limit(limit.0)
        .settings(machine.settings());
    if let Some(Whole(seed)) = seed {
        generate = generate.seed(seed);
    }
    if let Some(level) = level {
        generate = generate.level(level.parse().map_err(exception)?);
    }
    if let Some(Whole(clues)) = random {
        generate = generate.random(clues);
    }
    check_request::to_generate(&generate).map_err(refused)?;
    // With no puzzle to make, it only checks the request, whose faults say more than a lack of memory would.
    generate.clone().limit(0).run().map_err(exception)?;
    let entries = random.map_or(u64::from(size.0), |clues| clues.0);
    let bytes = OBJECT_BYTES + ENTRY_BYTES * entries as f64;
    ensure_fits(limit.0 as f64 * bytes, "the `nqueens generate` command streams it")?;
    machine.long_list(py, machine.run(py, || generate.run())?.into_iter().map(Puzzle))
}
