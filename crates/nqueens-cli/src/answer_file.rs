//! A file with an answer on each line, and the puzzle that goes with each.

use std::iter::Peekable;
use std::path::Path;

use anyhow::Result;
use nqueens::Puzzle;
use nqueens::front_end::Lines;
use serde_json::Value;

use crate::each_line::BadLine;
use crate::input::Input;
use crate::puzzle_file::{PuzzleLine, Puzzles};
use crate::wording::name_of;

pub struct AnswerLine {
    pub line: u64,
    pub text: String,
    pub puzzle: Option<Puzzle>,
}

/// Why a line of `solve --each-line` has no solution.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    NoSolution,
    Unknown,
    Error,
}

impl AnswerLine {
    pub fn gap(&self) -> Option<Gap> {
        let answer: Value = serde_json::from_str(self.text.trim().trim_end_matches(',')).ok()?;
        let verdict = answer.get("verdict").filter(|_| answer["solution"].is_null()).unwrap_or(&answer);
        match verdict.as_str() {
            Some("no") => Some(Gap::NoSolution),
            Some("unknown") => Some(Gap::Unknown),
            Some("error") => Some(Gap::Error),
            _ => answer.is_null().then_some(Gap::NoSolution),
        }
    }
}

/// Each answer, or what is wrong with its line or its puzzle.
pub struct AnswerFile<'a> {
    name: String,
    lines: Lines<Input<'a>>,
    /// The puzzle of all lines, or those that pair up with them.
    puzzle: Option<Puzzle>,
    puzzles: Option<Peekable<Box<dyn Iterator<Item = nqueens::Result<PuzzleLine>> + Send + 'a>>>,
    is_array: bool,
    /// The line that was asked for last. It is past the end if there are more puzzles than answers.
    line: u64,
    /// The next line with something on it. Blank lines count only if there is one.
    ahead: Option<Result<(u64, String), BadLine>>,
}

impl<'a> AnswerFile<'a> {
    pub fn new(input: Input<'a>, path: &Path, puzzles: Option<Puzzles<'a>>) -> Self {
        let (puzzle, puzzles) = match puzzles {
            Some(Puzzles::One(puzzle)) => (Some(puzzle), None),
            Some(Puzzles::Several(puzzles)) => (None, Some(puzzles.peekable())),
            None => (None, None),
        };
        Self {
            name: name_of(path),
            lines: Lines::new(input, "a line"),
            puzzle,
            puzzles,
            is_array: false,
            line: 0,
            ahead: None,
        }
    }

    fn read(&mut self) -> nqueens::Result<Option<Result<AnswerLine, BadLine>>> {
        let answer = loop {
            match self.next_line()? {
                Some(Ok(text)) if is_empty(&text) && !self.has_puzzle_for_empty_line(&text) => {}
                answer => break answer,
            }
        };
        let paired = self.puzzles.as_mut().map(|puzzles| puzzles.next().transpose()).transpose()?;
        let line = self.line;
        let puzzle = match paired {
            None | Some(None) if answer.is_none() => return Ok(None),
            None => Ok(self.puzzle.clone()),
            Some(None) => Err("there are more answers than puzzles".into()),
            Some(Some(Ok((_, puzzle)))) => Ok(Some(puzzle)),
            Some(Some(Err(bad))) => Err(format!("line {} of the puzzles: {}", bad.line, bad.problem)),
        };
        let text = match answer {
            None => Err("there are more puzzles than answers".into()),
            Some(Ok(text)) if is_empty(&text) => Err("this line has no answer".into()),
            Some(read) => read.map_err(|bad| bad.problem),
        };
        let answer = puzzle.and_then(|puzzle| Ok(AnswerLine { line, text: text?, puzzle }));
        Ok(Some(answer.map_err(|problem| BadLine { line, problem })))
    }

    /// An answer that is missing must not shift the later ones. A line is passed over only where the file of puzzles
    /// has none either, or where it is a comment and nothing pairs up.
    fn has_puzzle_for_empty_line(&mut self, text: &str) -> bool {
        let Some(puzzles) = &mut self.puzzles else { return text.is_empty() };
        matches!(puzzles.peek(), Some(Ok(Ok((line, _)) | Err(BadLine { line, .. }))) if *line <= self.line)
    }

    fn next_line(&mut self) -> nqueens::Result<Option<Result<String, BadLine>>> {
        self.line += 1;
        while self.ahead.is_none() {
            match BadLine::of_read(self.lines.read(), &self.name)? {
                Ok(None) => return Ok(None),
                Ok(Some((_, text))) if text.trim().is_empty() => {}
                // A batch in a file named `.json` has its lines within an array.
                Ok(Some((1, "["))) => (self.line, self.is_array) = (2, true),
                Ok(Some((_, "]"))) if self.is_array => {}
                Ok(Some((line, text))) => self.ahead = Some(Ok((line, text.into()))),
                Err(bad) => self.ahead = Some(Err(bad)),
            }
        }
        let is_next = |(Ok((line, _)) | Err(BadLine { line, .. })): &mut Result<(u64, String), BadLine>| {
            *line <= self.line
        };
        Ok(Some(self.ahead.take_if(is_next).map_or(Ok(String::new()), |next| Ok(next?.1))))
    }
}

fn is_empty(line: &str) -> bool {
    line.is_empty() || ["# ", "%", "//"].iter().any(|comment| line.trim_start().starts_with(comment))
}

impl Iterator for AnswerFile<'_> {
    type Item = nqueens::Result<Result<AnswerLine, BadLine>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
