//! What `check` and `test` have found in a list, for a person or a script.

use nqueens::front_end::{Example, Findings};
use nqueens::{Base, Completeness, Reading, Solution};
use serde_json::{Value, json};

use crate::wording::describe_hint;

/// How many invalid, missing and repeated solutions a person is shown. JSON has more.
const SHOWN: usize = 3;

pub struct Report {
    pub base: Base,
    pub findings: Findings,
    pub reading: Reading,
}

impl Report {
    /// The cause, the verdict, and then a few examples.
    pub fn text(&self) -> String {
        let findings = &self.findings;
        let mut lines = Vec::from_iter(self.cause());
        let sizes = Vec::from_iter(findings.sizes.iter().map(u32::to_string)).join(", ");
        let plural = if findings.solutions == 1 { "" } else { "s" };
        let solutions = format!("{} solution{plural} for n = {sizes}", findings.solutions);
        let verdict = match findings.invalid {
            0 => format!("valid: {solutions}"),
            invalid => format!("invalid: {invalid} of {solutions}"),
        };
        let incompleteness = findings.incompleteness();
        match incompleteness {
            // A list that falls short must not begin with the word "valid".
            Some(gaps) if findings.invalid == 0 => lines.extend([gaps, verdict]),
            _ => lines.extend([verdict].into_iter().chain(incompleteness)),
        }
        lines.extend(findings.common.clone().filter(|_| findings.cause.is_none()));
        lines.extend(findings.examples.iter().take(SHOWN).map(|example| {
            format!(
                "solution {}, line {}, read as {}",
                example.solution,
                example.line,
                example.describe(self.base)
            )
        }));
        // Beside invalid solutions, those that are missing only distract.
        if let Some(found) = findings.completeness.as_ref().filter(|_| findings.invalid == 0) {
            lines.extend(self.describe(found));
        }
        lines.join("\n")
    }

    pub fn cause(&self) -> Option<String> {
        self.findings.cause.as_ref().map(|cause| cause.describe(describe_hint))
    }

    fn describe(&self, found: &Completeness) -> Vec<String> {
        let named = |what: &str, solutions: &[Solution]| {
            Vec::from_iter(
                solutions.iter().take(SHOWN).map(|solution| format!("{what}: {:?}", self.rows(solution))),
            )
        };
        let mut lines =
            [named("missing", &found.first_missing), named("repeated", &found.first_repeated)].concat();
        if lines.is_empty() {
            lines.push("complete: every solution is there, once".into());
        }
        lines.push(match &found.first_out_of_order {
            None => "in order".into(),
            Some(solution) => format!("not in order: {:?} follows a larger solution", self.rows(solution)),
        });
        lines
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
