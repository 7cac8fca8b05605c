//! What `check` and `test` have found in a list, for a person or a script.

use nqueens::front_end::{Example, Findings};
use nqueens::{Base, Reading, Solution};
use serde_json::{Value, json};

use crate::wording::describe_hint;

pub struct Report {
    pub base: Base,
    pub findings: Findings,
    pub reading: Reading,
}

impl Report {
    pub fn text(&self) -> String {
        self.findings.describe(self.base, describe_hint)
    }

    pub fn cause(&self) -> Option<String> {
        self.findings.cause.as_ref().map(|cause| cause.describe(describe_hint))
    }

    pub fn json(&self) -> Value {
        let findings = &self.findings;
        let fault = |example: &Example| {
            json!({
                "solution": example.solution,
                "line": example.line,
                "message": example.fault.describe(self.base),
                "read_as": example.read_as,
                "attacking_pairs": example.attacking_pairs,
            })
        };
        let mut report = json!({
            "ok": findings.are_good(),
            "n": findings.sizes[0],
            "solutions": findings.solutions.to_string(),
            "invalid": findings.invalid.to_string(),
            "faults": findings.examples.iter().map(fault).collect::<Value>(),
            "hint": findings.hint.map(describe_hint),
        });
        if let Some(found) = &findings.completeness {
            let all = |solutions: &[Solution]| {
                solutions.iter().map(|solution| self.rows(solution)).collect::<Value>()
            };
            report["complete"] = json!(findings.incompleteness().is_none());
            report["missing"] = json!(found.missing.to_string());
            report["more_are_missing"] = json!(found.more_are_missing);
            report["first_missing"] = all(&found.first_missing);
            report["repeated"] = json!(found.repeated.to_string());
            report["first_repeated"] = all(&found.first_repeated);
            report["in_order"] = json!(found.first_out_of_order.is_none());
        }
        report["cause"] = json!(self.cause());
        report["common"] = json!(findings.common);
        report["sizes"] = json!(findings.sizes);
        report["shape"] = json!(self.reading.shape.map(|shape| shape.to_string()));
        report["left_out"] = json!(self.reading.left_out.to_string());
        report["first_left_out"] = json!(self.reading.first_left_out);
        report
    }

    fn rows(&self, solution: &Solution) -> Vec<u32> {
        solution.rows().iter().map(|row| row - self.base.offset()).collect()
    }
}
