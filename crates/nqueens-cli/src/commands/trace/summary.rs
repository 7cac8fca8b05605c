//! What `trace --summary` prints.

use nqueens::{Runs, Strategy, Summary};
use serde_json::{Value, json};

pub enum Report {
    Complete(Summary),
    Local(Runs),
}

impl Report {
    pub fn to_text(&self) -> String {
        match self {
            Self::Complete(Summary { by_depth, placements, solutions, .. }) => {
                let by_depth: String = by_depth.iter().map(|count| format!(" {count}")).collect();
                format!("by depth:{by_depth}\nplacements: {placements}, solutions: {solutions}")
            }
            Self::Local(runs) => text_of_runs(runs),
        }
    }

    pub fn to_json(&self, size: u32, strategy: Strategy) -> Value {
        match self {
            Self::Complete(summary) => json!({
                "n": size,
                "strategy": strategy.to_string(),
                "by_depth": summary.by_depth,
                "placements": summary.placements,
                "solutions": summary.solutions,
            }),
            Self::Local(runs) => json!({
                "n": size,
                "strategy": strategy.to_string(),
                "runs": runs.runs,
                "solved": runs.solved,
                "cut": runs.cut,
                "mean_steps_solved": runs.mean_steps_solved,
                "mean_steps_unsolved": runs.mean_steps_unsolved,
                "seed": runs.seed,
            }),
        }
    }
}

fn text_of_runs(
    &Runs { runs, solved, cut, mean_steps_solved, mean_steps_unsolved, seed, .. }: &Runs,
) -> String {
    let line = |name: &str, count: u64, mean: Option<f64>| {
        let steps = mean.map_or(String::new(), |steps| format!(", mean steps: {steps:.1}"));
        format!("{name}: {count} ({:.1} %){steps}", 100.0 * count as f64 / runs as f64)
    };
    let cut = if cut > 0 { format!(", cut off at the limit: {cut}") } else { String::new() };
    format!(
        "runs: {runs}, seed: {seed}\n{}\n{}{cut}",
        line("solved", solved, mean_steps_solved),
        line("unsolved", runs - solved, mean_steps_unsolved)
    )
}
