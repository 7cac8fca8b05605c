//! The findings of `check`, for a person or a script.

use nqueens::{Base, Completeness, Fault, Placement, Solution};
use serde_json::{Value, json};

use crate::input::base_hint;

/// How many invalid solutions are named.
const NAMED_FAULTS: usize = 10;

/// A fault, and where it is.
struct Finding {
    /// The number of the solution, from 1.
    index: u64,
    line: u64,
    fault: Fault,
}

pub struct Report {
    size: u32,
    base: Base,
    solutions: u64,
    invalid: u64,
    /// The first few.
    faults: Vec<Finding>,
    hint: Option<&'static str>,
    pub completeness: Option<Completeness>,
}

impl Report {
    pub fn new(size: u32, base: Base) -> Self {
        Self { size, base, solutions: 0, invalid: 0, faults: Vec::new(), hint: None, completeness: None }
    }

    pub fn add(&mut self, line: u64, placement: &Placement, fault: Option<Fault>) {
        self.solutions += 1;
        let Some(fault) = fault else { return };
        self.invalid += 1;
        if self.faults.len() < NAMED_FAULTS {
            self.faults.push(Finding { index: self.solutions, line, fault });
            self.hint = self.hint.or_else(|| base_hint(placement, self.base));
        }
    }

    /// Order is only reported: a right list in another order is right.
    pub fn is_good(&self) -> bool {
        self.invalid == 0
            && self.completeness.as_ref().is_none_or(|found| found.missing + found.repeated == 0)
    }

    pub fn text(&self) -> String {
        let describe = |&Finding { index, line, fault }| {
            format!("solution {index}, line {line}: {}", fault.describe(self.base))
        };
        let mut lines: Vec<_> = self.faults.iter().map(describe).collect();
        let solutions = format!(
            "{} solution{} for n = {}",
            self.solutions,
            if self.solutions == 1 { "" } else { "s" },
            self.size
        );
        lines.push(match self.invalid {
            0 => format!("valid: {solutions}"),
            invalid => format!("invalid: {invalid} of {solutions}"),
        });
        if let Some(found) = &self.completeness {
            lines.extend(
                found.first_missing.iter().map(|solution| format!("missing: {:?}", self.rows(solution))),
            );
            lines.extend(
                found.first_repeated.iter().map(|solution| format!("repeated: {:?}", self.rows(solution))),
            );
            let more = if found.more_are_missing { "more than " } else { "" };
            lines.push(match (found.missing, found.repeated) {
                (0, 0) => "complete: every solution is there, once".into(),
                (missing, repeated) => format!("not complete: {more}{missing} missing, {repeated} repeated"),
            });
            lines.push(match &found.first_out_of_order {
                None => "in order".into(),
                Some(solution) => {
                    format!("not in order: {:?} follows a larger solution", self.rows(solution))
                }
            });
        }
        lines.extend(self.hint.map(String::from));
        lines.join("\n")
    }

    pub fn json(&self) -> Value {
        let fault = |&Finding { index, line, fault }| json!({ "solution": index, "line": line, "message": fault.describe(self.base) });
        let mut report = json!({
            "ok": self.is_good(),
            "n": self.size,
            "solutions": self.solutions.to_string(),
            "invalid": self.invalid.to_string(),
            "faults": self.faults.iter().map(fault).collect::<Value>(),
            "hint": self.hint,
        });
        if let Some(found) = &self.completeness {
            let all = |solutions: &[Solution]| {
                solutions.iter().map(|solution| self.rows(solution)).collect::<Value>()
            };
            report["complete"] = json!(found.missing + found.repeated == 0);
            report["missing"] = json!(found.missing.to_string());
            report["more_are_missing"] = json!(found.more_are_missing);
            report["first_missing"] = all(&found.first_missing);
            report["repeated"] = json!(found.repeated.to_string());
            report["first_repeated"] = all(&found.first_repeated);
            report["in_order"] = json!(found.first_out_of_order.is_none());
        }
        report
    }

    fn rows(&self, solution: &Solution) -> Vec<u32> {
        solution.rows().iter().map(|row| row - self.base.offset()).collect()
    }
}
