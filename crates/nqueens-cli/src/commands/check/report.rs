//! The findings of `check`, for a person or a script.

use nqueens::front_end::{Finding, Findings, Hint};
use nqueens::{Base, Reading, Solution};
use serde_json::{Value, json};

use crate::wording::describe_hint;

pub struct CheckReport<'a> {
    pub size: u32,
    pub base: Base,
    pub findings: Findings,
    pub reading: &'a Reading,
}

impl CheckReport<'_> {
    /// One solution is often right by chance when it is transposed, so that hint is no part of the verdict.
    pub fn aside(&self) -> Option<&'static str> {
        let is_weak = |hint: &Hint| matches!(hint, Hint::ValidBy(_)) && self.findings.solutions == 1;
        self.findings.hint.filter(is_weak).map(describe_hint)
    }

    pub fn text(&self) -> String {
        let findings = &self.findings;
        let describe = |&Finding { solution, line, fault }| {
            format!("solution {solution}, line {line}: {}", fault.describe(self.base))
        };
        let mut lines: Vec<_> = findings.faults.iter().map(describe).collect();
        let solutions = format!(
            "{} solution{} for n = {}",
            findings.solutions,
            if findings.solutions == 1 { "" } else { "s" },
            self.size
        );
        lines.push(match findings.invalid {
            0 => format!("valid: {solutions}"),
            invalid => format!("invalid: {invalid} of {solutions}"),
        });
        if let Some(found) = &findings.completeness {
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
        lines.extend(findings.common.clone());
        lines.extend(findings.hint.filter(|_| self.aside().is_none()).map(|hint| describe_hint(hint).into()));
        lines.join("\n")
    }

    pub fn json(&self) -> Value {
        let findings = &self.findings;
        let fault = |&Finding { solution, line, fault }| json!({ "solution": solution, "line": line, "message": fault.describe(self.base) });
        let mut report = json!({
            "ok": findings.are_good(),
            "n": self.size,
            "solutions": findings.solutions.to_string(),
            "invalid": findings.invalid.to_string(),
            "faults": findings.faults.iter().map(fault).collect::<Value>(),
            "hint": findings.hint.map(describe_hint),
        });
        if let Some(found) = &findings.completeness {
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
        report["common"] = json!(findings.common);
        report["shape"] = json!(self.reading.shape.map(|shape| shape.to_string()));
        report["left_out"] = json!(self.reading.left_out.to_string());
        report["first_left_out"] = json!(self.reading.first_left_out);
        report
    }

    fn rows(&self, solution: &Solution) -> Vec<u32> {
        solution.rows().iter().map(|row| row - self.base.offset()).collect()
    }
}
