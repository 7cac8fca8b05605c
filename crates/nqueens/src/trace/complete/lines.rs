//! Steps as lines of text and of JSON.

use std::io::Write;

use super::follow::{Ending, Totals};
use crate::board::{Base, Square};
use crate::error::Result;
use crate::reference::Step;
use crate::strategies::{CompleteSearch, Event, OpenSquares, RowSet};
use crate::trace::request::{Notation, Trace};

pub(crate) fn write_lines(
    trace: &Trace,
    search: CompleteSearch,
    notation: Notation,
    out: &mut impl Write,
) -> Result<bool> {
    let totals = trace.follow(search, trace.written_limit(), |event, queens| match notation {
        Notation::Text => writeln!(out, "{}", text(event, queens, trace.base)),
        Notation::Json => writeln!(out, "{}", json(event, queens, trace.base)),
    })?;
    match notation {
        Notation::Text => writeln!(out, "{}", text_totals(totals))?,
        Notation::Json => writeln!(out, "{}", json_totals(totals))?,
    }
    Ok(totals.ending != Ending::Cut)
}

fn text(event: Event, queens: &[Square], base: Base) -> String {
    let words = match event {
        Event::Step(Step::Try(square)) => format!("try {}", square.describe(base)),
        Event::Step(Step::Attacked(square, queen)) => {
            format!("refuse {}: the queen on {} attacks it", square.describe(base), queen.describe(base))
        }
        Event::Step(Step::Forbidden(square)) => {
            format!("refuse {}: the puzzle rules it out", square.describe(base))
        }
        Event::Step(Step::Place(square)) => format!("place {}", square.describe(base)),
        Event::Step(Step::Solution) => format!("solution {:?}", solution(queens, base)),
        Event::Step(Step::BackUp(square)) => format!("back up from {}", square.describe(base)),
        Event::Closed { column, lost } => {
            format!("column {} is closed: {}", base.write(column), why_closed(lost, base))
        }
        Event::Chosen { column, open } => {
            format!("choose column {}: {}", base.write(column), why_chosen(column, open))
        }
    };
    "  ".repeat(queens.len() - usize::from(matches!(event, Event::Step(Step::Place(_))))) + &words
}

fn why_closed(lost: RowSet, base: Base) -> String {
    let rows: Vec<_> = lost.iter().map(|row| base.write(row).to_string()).collect();
    match rows.as_slice() {
        [] => "the puzzle rules out all its squares".into(),
        [only] => format!("the new queen attacks its last open square, on row {only}"),
        [others @ .., last] => {
            format!("the new queen attacks its last open squares, on rows {} and {last}", others.join(", "))
        }
    }
}

fn why_chosen(column: u32, open: &OpenSquares) -> String {
    let fewest = open.rows_in(column).len();
    let equals = open.empty_columns().filter(|&other| open.rows_in(other).len() == fewest).count();
    let rank = if equals > 1 { "it is the leftmost with" } else { "it has" };
    format!("{rank} the fewest open squares (by column: {})", open_counts(open, "Q").join(" "))
}

fn text_totals(Totals { steps, placements, solutions, ending }: Totals) -> String {
    let ending = match ending {
        Ending::Done => "done",
        Ending::FirstSolution => "stopped at the first solution",
        Ending::Cut => "cut off at the limit",
    };
    format!("{ending}; steps: {steps}, placements: {placements}, solutions: {solutions}")
}

fn json(event: Event, queens: &[Square], base: Base) -> String {
    let at = |square: Square| {
        format!(r#""row": {}, "column": {}"#, base.write(square.row), base.write(square.column))
    };
    let (step, fields) = match event {
        Event::Step(Step::Try(square)) => ("try", at(square)),
        Event::Step(Step::Attacked(square, queen)) => {
            ("refuse", format!(r#"{}, "attacker": {{{}}}"#, at(square), at(queen)))
        }
        Event::Step(Step::Forbidden(square)) => ("refuse", format!(r#"{}, "attacker": null"#, at(square))),
        Event::Step(Step::Place(square)) => ("place", at(square)),
        Event::Step(Step::Solution) => ("solution", format!(r#""rows": {:?}"#, solution(queens, base))),
        Event::Step(Step::BackUp(square)) => ("back_up", at(square)),
        Event::Closed { column, lost } => {
            let rows: Vec<_> = lost.iter().map(|row| base.write(row)).collect();
            ("closed", format!(r#""column": {}, "lost": {rows:?}"#, base.write(column)))
        }
        Event::Chosen { column, open } => {
            let counts = open_counts(open, "null").join(", ");
            ("choose", format!(r#""column": {}, "open": [{counts}]"#, base.write(column)))
        }
    };
    format!(r#"{{"step": "{step}", {fields}}}"#)
}

fn json_totals(Totals { steps, placements, solutions, ending }: Totals) -> String {
    let is_cut = ending == Ending::Cut;
    format!(
        r#"{{"step": "end", "cut": {is_cut}, "steps": {steps}, "placements": {placements}, "solutions": {solutions}}}"#
    )
}

/// The rows by column, in whatever order the queens were placed.
fn solution(queens: &[Square], base: Base) -> Vec<i64> {
    let mut queens = queens.to_vec();
    queens.sort_unstable();
    queens.iter().map(|queen| base.write(queen.row)).collect()
}

/// How many squares each column has open, or `filled` if it has its queen.
fn open_counts(open: &OpenSquares, filled: &str) -> Vec<String> {
    let count = |rows: &Option<RowSet>| rows.map_or(filled.into(), |rows| rows.len().to_string());
    open.columns().iter().map(count).collect()
}
