//! Steps as lines of text and of JSON.

use crate::board::{Base, Square};
use crate::reference::Step;

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub steps: u64,
    pub placements: u64,
    pub solutions: u64,
    pub is_cut: bool,
}

fn numbers(rows: &[u32], base: Base) -> Vec<i64> {
    rows.iter().map(|&row| base.write(row)).collect()
}

pub(super) fn text(step: Step, rows: &[u32], base: Base) -> String {
    let words = match step {
        Step::Try(square) => format!("try {}", square.describe(base)),
        Step::Attacked(square, queen) => {
            format!("refuse {}: the queen on {} attacks it", square.describe(base), queen.describe(base))
        }
        Step::Forbidden(square) => format!("refuse {}: the puzzle rules it out", square.describe(base)),
        Step::Place(square) => format!("place {}", square.describe(base)),
        Step::Solution => format!("solution {:?}", numbers(rows, base)),
        Step::BackUp(square) => format!("back up from {}", square.describe(base)),
    };
    "  ".repeat(rows.len() - usize::from(matches!(step, Step::Place(_)))) + &words
}

pub(super) fn text_totals(Totals { steps, placements, solutions, is_cut }: Totals) -> String {
    let ending = if is_cut { "cut off at the limit" } else { "done" };
    format!("{ending}; steps: {steps}, placements: {placements}, solutions: {solutions}")
}

pub(super) fn json(step: Step, rows: &[u32], base: Base) -> String {
    let at = |square: Square| {
        format!(r#""row": {}, "column": {}"#, base.write(square.row), base.write(square.column))
    };
    match step {
        Step::Try(square) => format!(r#"{{"step": "try", {}}}"#, at(square)),
        Step::Attacked(square, queen) => {
            format!(r#"{{"step": "refuse", {}, "attacker": {{{}}}}}"#, at(square), at(queen))
        }
        Step::Forbidden(square) => format!(r#"{{"step": "refuse", {}, "attacker": null}}"#, at(square)),
        Step::Place(square) => format!(r#"{{"step": "place", {}}}"#, at(square)),
        Step::Solution => format!(r#"{{"step": "solution", "rows": {:?}}}"#, numbers(rows, base)),
        Step::BackUp(square) => format!(r#"{{"step": "back_up", {}}}"#, at(square)),
    }
}

pub(super) fn json_totals(Totals { steps, placements, solutions, is_cut }: Totals) -> String {
    format!(
        r#"{{"step": "end", "cut": {is_cut}, "steps": {steps}, "placements": {placements}, "solutions": {solutions}}}"#
    )
}
