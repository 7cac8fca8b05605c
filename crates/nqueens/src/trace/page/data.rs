//! A search as the JSON that the scripts of the page read. They work out the reason for each step from the board.

use serde_json::{Value, json};

use crate::board::Square;
use crate::error::Result;
use crate::reference::Step;
use crate::strategies::local::{self, LocalSearch, Outcome};
use crate::strategies::{CompleteSearch, Event};
use crate::trace::complete::Ending;
use crate::trace::local::{Record, Runner, why_stuck};
use crate::trace::request::Trace;

pub(super) struct PageData {
    /// For each step its kind, its row and its column.
    pub steps: Vec<[u32; 3]>,
    /// `done`, `first-solution`, `solved`, `stuck` or `cut`.
    ending: &'static str,
    /// What only a local search has.
    run: Value,
}

impl PageData {
    pub fn of_complete(trace: &Trace, search: CompleteSearch, limit: u64) -> Result<Self> {
        let mut steps = Vec::new();
        let totals = trace.follow(search, limit, |event, _| {
            steps.push(numbers_of_event(event));
            Ok(())
        })?;
        let ending = match totals.ending {
            Ending::Done => "done",
            Ending::FirstSolution => "first-solution",
            Ending::Cut => "cut",
        };
        Ok(Self { steps, ending, run: Value::Null })
    }

    pub fn of_local(trace: &Trace, search: LocalSearch, limit: u64) -> Result<Self> {
        trace.check_size()?;
        let mut runner = Runner::new(trace, search)?;
        let (mut start, mut steps, mut temperatures) = (Vec::new(), Vec::new(), Vec::new());
        let totals = runner.run(limit, |record| {
            match record {
                Record::Start(queens) => start = queens.rows().to_vec(),
                Record::Step(step) => {
                    steps.push(numbers_of_move(step));
                    temperatures.extend(step.odds.map(|odds| (steps.len(), odds.temperature)));
                }
                Record::Outcome(..) => {}
            }
            Ok(())
        })?;
        // Each temperature is written once, with the first step that has it.
        temperatures.dedup_by_key(|&mut (_, temperature)| temperature);
        let (ending, why_stuck) = match totals.outcome {
            Some(Outcome::Solved) => ("solved", None),
            Some(Outcome::Stuck(stuck)) => ("stuck", Some(why_stuck(stuck))),
            None => ("cut", None),
        };
        let run = json!({
            // As a number, a seed could lose its last digits.
            "seed": runner.seed.to_string(),
            "start": start,
            "isStartGiven": trace.start.is_some(),
            "sideways": if let LocalSearch::HillClimbing { sideways } = search { sideways } else { 0 },
            "temperatures": temperatures,
            "whyStuck": why_stuck,
        });
        Ok(Self { steps, ending, run })
    }

    pub fn is_cut(&self) -> bool {
        self.ending == "cut"
    }

    pub fn to_json(&self, trace: &Trace) -> String {
        let puzzle = &trace.puzzle;
        let banned: Vec<_> =
            puzzle.banned().map(|diagonal| json_of(diagonal.squares(puzzle.size()))).collect();
        // The steps may be millions, which would be too many for a `Value`.
        let fields = [
            format!(r#""size": {}"#, puzzle.size()),
            format!(r#""base": {}"#, trace.base.first()),
            format!(r#""strategy": "{}""#, trace.strategy),
            format!(r#""ending": "{}""#, self.ending),
            format!(r#""fixed": {}"#, json_of(puzzle.queens())),
            format!(r#""blocked": {}"#, json_of(puzzle.blocked())),
            format!(r#""banned": [{}]"#, banned.join(", ")),
            format!(r#""run": {}"#, self.run),
            format!(r#""steps": {}"#, format!("{:?}", self.steps.as_flattened()).replace(' ', "")),
        ];
        format!("{{{}}}", fields.join(", "))
    }
}

/// The kinds are those of `complete/record.js`.
fn numbers_of_event(event: Event) -> [u32; 3] {
    let on = |kind, square: Square| [kind, square.row, square.column];
    match event {
        Event::Step(Step::Try(square)) => on(1, square),
        Event::Step(Step::Attacked(square, _)) => on(2, square),
        Event::Step(Step::Forbidden(square)) => on(3, square),
        Event::Step(Step::Place(square)) => on(4, square),
        Event::Step(Step::Solution) => [5, 0, 0],
        Event::Step(Step::BackUp(square)) => on(6, square),
        Event::Closed { column, .. } => [7, 0, column],
        Event::Chosen { column, .. } => [8, 0, column],
    }
}

/// The kinds are those of `local/record.js`.
fn numbers_of_move(step: local::Step) -> [u32; 3] {
    [if step.is_made { 1 } else { 2 }, step.candidate.to, step.candidate.column]
}

fn json_of(squares: impl Iterator<Item = Square>) -> String {
    let objects = squares.map(|Square { row, column }| format!(r#"{{"row": {row}, "column": {column}}}"#));
    format!("[{}]", objects.collect::<Vec<_>>().join(", "))
}
