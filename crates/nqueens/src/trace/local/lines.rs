//! A run of a local search as lines of text and of JSON.

use std::io::Write;

use super::follow::{Record, Runner, Totals};
use crate::board::Base;
use crate::error::Result;
use crate::strategies::local::{LocalSearch, Move, Odds, Outcome, Queens, Step, Stuck};
use crate::trace::request::{Notation, Trace};

pub(crate) fn write_lines(
    trace: &Trace,
    search: LocalSearch,
    notation: Notation,
    out: &mut impl Write,
) -> Result<bool> {
    trace.check_size()?;
    let mut runner = Runner::new(trace, search)?;
    let totals = runner.run(trace.written_limit(), |record| match notation {
        Notation::Text => writeln!(out, "{}", text(record, trace.base)),
        Notation::Json => writeln!(out, "{}", json(record, trace.base)),
    })?;
    match notation {
        Notation::Text => writeln!(out, "{}", text_totals(totals, runner.seed))?,
        Notation::Json => writeln!(out, "{}", json_totals(totals, runner.seed))?,
    }
    Ok(totals.outcome.is_some())
}

fn text(record: Record, base: Base) -> String {
    match record {
        Record::Start(queens) => {
            format!("start {:?}; attacking pairs: {}", rows(queens, base), queens.attacking_pairs())
        }
        Record::Step(step) => format!("{}; attacking pairs: {}", deed(step, base), step.attacking_pairs()),
        Record::Outcome(Outcome::Solved, queens) => format!("solution {:?}", rows(queens, base)),
        Record::Outcome(Outcome::Stuck(stuck), queens) => {
            format!("stuck on {:?}: {}", rows(queens, base), why_stuck(stuck))
        }
    }
}

fn deed(Step { candidate, is_made, odds }: Step, base: Base) -> String {
    let [column, from, to] = [candidate.column, candidate.from, candidate.to].map(|line| base.write(line));
    if candidate.is_stay() {
        return format!("stay in column {column} on row {from}");
    }
    let verb = if is_made { "move" } else { "reject the move" };
    let remark = match (candidate.worse_by(), odds) {
        (pairs @ 1.., Some(Odds { temperature, chance })) => {
            format!(", worse by {pairs} (a chance of {} at temperature {temperature:.2})", percent(chance))
        }
        _ if candidate.is_better() => String::new(),
        _ => ", sideways".into(),
    };
    format!("{verb} in column {column} from row {from} to row {to}{remark}")
}

fn percent(chance: f64) -> String {
    if chance < 0.001 { "under 0.1 %".into() } else { format!("{:.1} %", 100.0 * chance) }
}

pub(crate) fn why_stuck(stuck: Stuck) -> String {
    match stuck {
        Stuck::NoMove => "the puzzle lets no attacked queen move".into(),
        Stuck::LocalMinimum => {
            "every move would leave more attacking pairs, so this is a local minimum".into()
        }
        Stuck::Plateau { sideways: 0 } => "the best moves are sideways, and none is allowed".into(),
        Stuck::Plateau { sideways } => {
            format!("the best moves are sideways, and it has reached its limit of {sideways} in a row")
        }
        Stuck::Trapped { boards: 1 } => "each attacked queen would be worse off on any other row".into(),
        Stuck::Trapped { boards } => {
            format!("the attacked queens can only go round among {boards} boards, and none is better")
        }
        Stuck::WidePlateau { boards } => {
            format!(
                "the attacked queens can move, but none of the nearest {boards} boards leads to a better one"
            )
        }
        Stuck::Frozen => "it has cooled so far that it takes almost no worse move".into(),
    }
}

fn text_totals(Totals { steps, attacking_pairs, outcome }: Totals, seed: u64) -> String {
    let ending = if outcome.is_some() { "done" } else { "cut off at the limit" };
    format!("{ending}; steps: {steps}, attacking pairs: {attacking_pairs}, seed: {seed}")
}

fn json(record: Record, base: Base) -> String {
    let board = |queens: &Queens| {
        format!(r#""rows": {:?}, "attacking_pairs": {}"#, rows(queens, base), queens.attacking_pairs())
    };
    let (step, fields) = match record {
        Record::Start(queens) => ("start", board(queens)),
        Record::Step(step) if step.candidate.is_stay() => ("stay", json_fields(step, base)),
        Record::Step(step) => (if step.is_made { "move" } else { "reject" }, json_fields(step, base)),
        Record::Outcome(Outcome::Solved, queens) => ("solution", board(queens)),
        Record::Outcome(Outcome::Stuck(stuck), queens) => {
            ("stuck", format!(r#"{}, "reason": "{}""#, board(queens), <&str>::from(stuck)))
        }
    };
    format!(r#"{{"step": "{step}", {fields}}}"#)
}

fn json_fields(step: Step, base: Base) -> String {
    let Move { column, from, to, pairs_before, pairs_after } = step.candidate;
    let [column, from, to] = [column, from, to].map(|line| base.write(line));
    let (change, pairs) = (i64::from(pairs_after) - i64::from(pairs_before), step.attacking_pairs());
    let odds = step.odds.map_or(String::new(), |Odds { temperature, chance }| {
        format!(r#", "temperature": {temperature:?}, "chance": {chance:?}"#)
    });
    format!(
        r#""column": {column}, "from": {from}, "to": {to}, "change": {change}, "attacking_pairs": {pairs}{odds}"#
    )
}

fn json_totals(Totals { steps, attacking_pairs, outcome }: Totals, seed: u64) -> String {
    let (is_cut, solutions) = (outcome.is_none(), u8::from(outcome == Some(Outcome::Solved)));
    format!(
        r#"{{"step": "end", "cut": {is_cut}, "steps": {steps}, "attacking_pairs": {attacking_pairs}, "solutions": {solutions}, "seed": {seed}}}"#
    )
}

fn rows(queens: &Queens, base: Base) -> Vec<i64> {
    queens.rows().iter().map(|&row| base.write(row)).collect()
}
