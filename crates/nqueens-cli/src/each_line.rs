//! `--each-line`: a line of answer for each line of a file.

use anyhow::Result;
use nqueens::front_end::{Refusal, with_advice};
use nqueens::{By, Error, Puzzle, Settings, answer_each};
use serde_json::json;

use crate::answer_lines::AnswerLines;
use crate::input::{Board, Constraints, open};
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;
use crate::wording::{describe, flags_for, name_of};

pub struct EachLine<'a> {
    pub board: &'a Board,
    pub by: By,
    pub output: &'a Output,
    /// Whether each answer is a JSON object.
    pub has_objects: bool,
    /// Whether the answers make one JSON array.
    pub is_array: bool,
}

/// A line that has no answer.
pub struct BadLine {
    pub line: u64,
    pub problem: String,
}

impl EachLine<'_> {
    /// Writes the text that `answer` makes of each puzzle, given the number of its line. A bad line is named, and the
    /// others are still answered.
    pub fn answer(
        &self,
        settings: &Settings,
        session: &Session,
        answer: impl Fn(u64, Puzzle, &Settings) -> Result<Vec<u8>> + Sync,
    ) -> Result<Status> {
        let (path, constraints) = (self.board.file()?, &self.board.constraints);
        let name = name_of(path);
        let puzzles =
            constraints.reader(self.by).each_line(open(path)?).map(|read| BadLine::of_read(read, &name));
        let answer = |read, share: &Settings| {
            Ok(work_on_line(read, constraints, |line, puzzle| answer(line, puzzle, share)))
        };
        let mut status = Status::Answered;
        AnswerLines::write(self.output.open(session)?, self.is_array, |lines| {
            answer_each(puzzles, settings, answer, |answered| {
                let text = answered.unwrap_or_else(|bad| {
                    bad.report(&name);
                    status = Status::Failed;
                    self.error_answer(&bad).into()
                });
                Ok(lines.add(&text)?)
            })
        })?;
        Ok(status)
    }

    fn error_answer(&self, BadLine { line, problem }: &BadLine) -> String {
        let object = json!({ "line": line, "verdict": "error", "reason": problem });
        format!("{}\n", if self.has_objects { object } else { json!("error") })
    }
}

/// Does `work` on a line's puzzle, with the squares of the options added. Any failure makes it a bad line.
pub fn work_on_line<T>(
    read: Result<(u64, Puzzle), BadLine>,
    constraints: &Constraints,
    work: impl FnOnce(u64, Puzzle) -> Result<T>,
) -> Result<T, BadLine> {
    let (line, puzzle) = read?;
    let done = constraints.add_squares(puzzle).and_then(|puzzle| work(line, puzzle));
    done.map_err(|error| BadLine { line, problem: describe(&error) })
}

impl BadLine {
    /// Tells a bad line from a failure to read the file of this name.
    pub fn of_read<T>(read: nqueens::Result<T>, name: &str) -> nqueens::Result<Result<T, Self>> {
        match read {
            Ok(puzzle) => Ok(Ok(puzzle)),
            Err(error @ Error::Malformed { line, .. }) => Ok(Err(Self::at(line, error.into()))),
            Err(other) => Err(Error::Invalid(format!("{name}: {other}"))),
        }
    }

    /// What has gone wrong with a text that is this one line of a file.
    pub fn at(line: u64, Refusal { error, advice }: Refusal) -> Self {
        let problem = match error {
            Error::Malformed { problem, advice, .. } => with_advice(problem, advice.map(flags_for)),
            other => with_advice(other, advice.map(flags_for)),
        };
        Self { line, problem }
    }

    pub fn report(&self, name: &str) {
        say(format_args!("error: {name}: line {}: {}", self.line, self.problem));
    }
}
