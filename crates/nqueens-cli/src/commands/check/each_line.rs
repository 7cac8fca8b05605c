//! `check --each-line`: a verdict for each line.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, ensure};
use nqueens::front_end::{BoardOfText, Mistake, grade};
use nqueens::{By, Settings, answer_each};
use serde_json::{Map, Value, json};

use crate::answer_file::{AnswerFile, AnswerLine};
use crate::each_line::BadLine;
use crate::input::{Constraints, open};
use crate::output::print_verdict;
use crate::puzzle_file::Puzzles;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::harmless;
use crate::wording::{describe_hint, name_of};

pub struct Grading<'a> {
    pub constraints: &'a Constraints,
    pub by: By,
    pub complete: bool,
    pub json: bool,
}

/// A line and its mistake, if it could be read.
type Graded = Result<(u64, Option<Mistake>), BadLine>;

impl Grading<'_> {
    pub fn run(&self, file: &Path, board: Option<&OsStr>, session: &Session) -> Result<Status> {
        let input = open(file)?;
        let puzzles = board.map(|board| Puzzles::open(board, self.constraints, self.by)).transpose()?;
        let grade = |answer: Result<AnswerLine, BadLine>, share: &Settings| {
            Ok(answer.and_then(|answer| self.grade(&answer, share)))
        };
        let [mut valid, mut invalid, mut errors] = [0u64; 3];
        answer_each(AnswerFile::new(input, file, puzzles), &Settings::new(), grade, |graded| {
            *match graded {
                Ok((_, None)) => &mut valid,
                Ok(_) => &mut invalid,
                Err(_) => &mut errors,
            } += 1;
            print_verdict(self.describe(graded)).map_err(|error| std::io::Error::other(error).into())
        })?;
        ensure!(valid + invalid + errors > 0, "{}: no answers are in it", name_of(file));
        session.hint(format_args!("{valid} valid, {invalid} invalid, {errors} not read"));
        Ok(match (errors, invalid) {
            (0, 0) => Status::Answered,
            (0, _) => Status::No,
            _ => Status::Failed,
        })
    }

    fn grade(&self, answer: &AnswerLine, settings: &Settings) -> Graded {
        let AnswerLine { line, text, puzzle } = answer;
        let without_reason = no_without_reason(text);
        let text = without_reason.as_ref().unwrap_or(text);
        let reader = self.constraints.placements(Box::new(text.as_bytes()), self.by, puzzle.as_ref());
        let of_size = |size| self.constraints.of_size_for_library(size);
        let board = puzzle.as_ref().map_or(BoardOfText::OfFirstSize(&of_size), BoardOfText::Stated);
        let mistake = grade(reader, board, self.complete, settings, describe_hint);
        mistake.map(|mistake| (*line, mistake)).map_err(|refusal| BadLine::at(*line, refusal))
    }

    fn describe(&self, graded: Graded) -> String {
        let (line, verdict, reason, pairs) = match graded {
            Ok((line, None)) => (line, "valid", None, Some(0)),
            Ok((line, Some(mistake))) => {
                (line, "invalid", Some(mistake.reason), Some(mistake.attacking_pairs))
            }
            Err(BadLine { line, problem }) => (line, "error", Some(problem), None),
        };
        match reason {
            _ if self.json => {
                json!({ "line": line, "verdict": verdict, "reason": reason, "attacking_pairs": pairs })
                    .to_string()
            }
            Some(reason) => format!("{verdict}: {}", harmless(reason)),
            None => verdict.into(),
        }
    }
}

/// The reason that `solve --json` gives for a "no" may name squares, which are no answer.
fn no_without_reason(line: &str) -> Option<String> {
    let line = line.contains("\"verdict\"").then(|| line.trim().trim_end_matches(','))?;
    let mut fields: Map<String, Value> = serde_json::from_str(line).ok()?;
    if fields.remove("verdict")? != "no" || !fields.entry("solution").or_insert(Value::Null).is_null() {
        return None;
    }
    fields.remove("reason");
    Some(Value::Object(fields).to_string())
}
