//! All that `check` finds in a list, for the command and for Python.

use super::common::FaultTally;
use super::completeness::{Audit, Completeness};
use super::hint::Hint;
use crate::board::{Base, By, Placement, Puzzle, Square};
use crate::check::Fault;
use crate::error::{Refusal, Result};
use crate::format::Shape;
use crate::machine::Settings;

/// How many invalid solutions are named. Of more, what they have in common is told.
const NAMED_FAULTS: usize = 10;

/// A fault, and where it is.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    /// The number of the solution, from 1.
    pub solution: u64,
    /// Its line.
    pub line: u64,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What a [`Review`] ends with.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// How many there were, valid or not.
    pub solutions: u64,
    /// How many have a fault.
    pub invalid: u64,
    /// The first few.
    pub faults: Vec<Finding>,
    /// What they have in common, if there are more than are named.
    pub common: Option<String>,
    /// Another reading, which would be right.
    pub hint: Option<Hint>,
    /// If it was asked for.
    pub completeness: Option<Completeness>,
}

impl Findings {
    /// Order is only reported: a right list in another order is right.
    pub fn are_good(&self) -> bool {
        self.invalid == 0
            && self.completeness.as_ref().is_none_or(|found| found.missing + found.repeated == 0)
    }
}

/// Checks one solution after another.
#[derive(Debug)]
pub struct Review {
    puzzle: Puzzle,
    base: Base,
    by: By,
    shape: Shape,
    audit: Option<Audit>,
    findings: Findings,
    tally: FaultTally,
    /// The puzzle transposed, for as long as every solution is one of that.
    transposed: Option<Puzzle>,
    /// The last solution, for as long as all are in order when compared the other way through the board.
    last_the_other_way: Option<Vec<Square>>,
}

impl Review {
    /// `shape` is how the solutions are written.
    ///
    /// # Errors
    /// With `complete`, as [`Audit::new`].
    pub fn new(puzzle: Puzzle, shape: Shape, base: Base, by: By, complete: bool) -> Result<Self, Refusal> {
        // An empty board has the same solutions either way, and lists are in the same order either way.
        let may_be_transposed = !puzzle.is_unconstrained() && matches!(shape, Shape::Lists | Shape::Pairs);
        Ok(Self {
            audit: complete.then(|| Audit::start(puzzle.clone(), by)).transpose()?,
            findings: Findings::default(),
            tally: FaultTally::default(),
            transposed: may_be_transposed.then(|| puzzle.transposed()),
            last_the_other_way: (complete && shape != Shape::Lists).then(Vec::new),
            puzzle,
            base,
            by,
            shape,
        })
    }

    /// The one that the solutions answer.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// # Errors
    /// As [`Placement::check`].
    pub fn add(&mut self, line: u64, placement: &Placement) -> Result<()> {
        let fault = match &mut self.audit {
            Some(audit) => audit.add(placement)?,
            None => placement.check(&self.puzzle)?,
        };
        if let Some(transposed) = &self.transposed
            && placement.check(transposed)?.is_some()
        {
            self.transposed = None;
        }
        if let Some(last) = self.last_the_other_way.take() {
            let queens = if self.by == By::Column { placement.transposed() } else { placement.clone() };
            self.last_the_other_way = (*last <= *queens.queens()).then(|| queens.queens().to_vec());
        }
        let findings = &mut self.findings;
        findings.solutions += 1;
        let Some(fault) = fault else { return Ok(()) };
        findings.invalid += 1;
        self.tally.add(fault);
        if findings.faults.len() < NAMED_FAULTS {
            findings.faults.push(Finding { solution: findings.solutions, line, fault });
            let has_base = matches!(self.shape, Shape::Lists | Shape::Pairs);
            findings.hint =
                findings.hint.or_else(|| Hint::about_base(placement, self.base).filter(|_| has_base));
        }
        Ok(())
    }

    /// # Errors
    /// As [`Audit::finish`].
    pub fn finish(&self, settings: Settings) -> Result<Findings> {
        let mut findings = self.findings.clone();
        findings.completeness = self.audit.as_ref().map(|audit| audit.finish(settings)).transpose()?;
        findings.common = (findings.invalid > NAMED_FAULTS as u64).then(|| self.tally.describe());
        let other_way = if self.by == By::Column { By::Row } else { By::Column };
        let is_out_of_order =
            findings.completeness.as_ref().is_some_and(|found| found.first_out_of_order.is_some());
        if findings.invalid > 0 && self.transposed.is_some() {
            findings.hint =
                Some(if self.shape == Shape::Lists { Hint::ValidBy(other_way) } else { Hint::ColumnFirst });
        } else if findings.invalid == 0 && is_out_of_order && self.last_the_other_way.is_some() {
            findings.hint = Some(Hint::InOrderBy(other_way));
        }
        Ok(findings)
    }
}
