//! What `check` tells a person, on the command line and on the web page.

use super::completeness::Completeness;
use super::findings::Findings;
use super::hint::Hint;
use crate::board::{Base, Solution};
use crate::format::{Reading, Shape};

/// How many invalid, missing and repeated solutions are shown.
const SHOWN: usize = 3;

/// How many runs of lines are named.
const NAMED_RUNS: usize = 8;

impl Findings {
    /// The cause, the verdict, and then a few examples, each on a line. `advise` words a hint in terms of the caller's
    /// options.
    pub fn describe(&self, base: Base, advise: fn(Hint) -> &'static str) -> String {
        let mut lines = Vec::from_iter(self.cause.as_ref().map(|cause| cause.describe(advise)));
        let sizes = Vec::from_iter(self.sizes.iter().map(u32::to_string)).join(", ");
        let plural = if self.solutions == 1 { "" } else { "s" };
        let solutions = format!("{} solution{plural} for n = {sizes}", self.solutions);
        let verdict = match self.invalid {
            0 => format!("valid: {solutions}"),
            invalid => format!("invalid: {invalid} of {solutions}"),
        };
        let incompleteness = self.incompleteness();
        match incompleteness {
            // A list that falls short must not begin with the word "valid".
            Some(gaps) if self.invalid == 0 => lines.extend([gaps, verdict]),
            _ => lines.extend([verdict].into_iter().chain(incompleteness)),
        }
        lines.extend(self.common.clone().filter(|_| self.cause.is_none()));
        lines.extend(self.examples.iter().take(SHOWN).map(|example| {
            format!(
                "solution {}, line {}, read as {}",
                example.solution,
                example.line,
                example.describe(base)
            )
        }));
        // Beside invalid solutions, those that are missing only distract.
        if let Some(found) = self.completeness.as_ref().filter(|_| self.invalid == 0) {
            lines.extend(describe_completeness(found, base));
        }
        lines.join("\n")
    }
}

fn describe_completeness(found: &Completeness, base: Base) -> Vec<String> {
    let rows = |solution: &Solution| Vec::from_iter(solution.rows().iter().map(|row| row - base.offset()));
    let named = |what: &str, solutions: &[Solution]| {
        Vec::from_iter(solutions.iter().take(SHOWN).map(|solution| format!("{what}: {:?}", rows(solution))))
    };
    let mut lines =
        [named("missing", &found.first_missing), named("repeated", &found.first_repeated)].concat();
    if lines.is_empty() {
        lines.push("complete: every solution is there, once".into());
    }
    lines.push(match &found.first_out_of_order {
        None => "in order".into(),
        Some(solution) => format!("not in order: {:?} follows a larger solution", rows(solution)),
    });
    lines
}

/// `read as boards; left out 4 lines: 1-3, 9`. `other_way` says how the caller would read lists in the other direction.
pub fn describe_reading(reading: &Reading, other_way: &str) -> String {
    let read = match reading.shape {
        None => "read no solutions".into(),
        Some(Shape::Pairs) => "read as pairs of row and column".into(),
        Some(Shape::Fen) => "read as FEN".into(),
        Some(Shape::Models) => "read as a SAT solver's models".into(),
        Some(shape) => format!("read as {shape}"),
    };
    let runs: Vec<_> =
        reading.first_left_out.chunk_by(|line, next| line + 1 == *next).take(NAMED_RUNS).collect();
    let are_all_named = runs.iter().map(|run| run.len() as u64).sum::<u64>() == reading.left_out;
    let name = |run: &&[u64]| match run {
        [first, .., last] => format!("{first}-{last}"),
        one => one[0].to_string(),
    };
    let lines = Vec::from_iter(runs.iter().map(name)).join(", ");
    let left_out = match reading.left_out {
        0 => String::new(),
        1 => format!("; left out line {lines}"),
        count => format!("; left out {count} lines: {lines}{}", if are_all_named { "" } else { " and more" }),
    };
    let pictures = format!("; the lists and their pictures both count, since they agree only {other_way}");
    format!("{read}{left_out}{}", if reading.has_transposed_pictures { &pictures } else { "" })
}
