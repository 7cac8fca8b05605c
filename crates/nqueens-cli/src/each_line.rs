//! `--each-line`: a line of answer for each line of a file.

use anyhow::{Context, Result};
use nqueens::{By, Puzzle, Settings, answer_each};

use crate::answer_lines::AnswerLines;
use crate::input::{Board, name_of, open};
use crate::output::Output;
use crate::session::Session;

pub struct EachLine<'a> {
    pub board: &'a Board,
    pub by: By,
    pub output: &'a Output,
    /// Whether the answers make one JSON array.
    pub is_array: bool,
}

impl EachLine<'_> {
    /// Writes the text that `answer` makes of each puzzle, given the number of its line.
    pub fn answer(
        &self,
        settings: &Settings,
        session: &Session,
        answer: impl Fn(u64, Puzzle, &Settings) -> Result<Vec<u8>> + Sync,
    ) -> Result<()> {
        let (path, constraints) = (self.board.file()?, &self.board.constraints);
        let puzzles = constraints.reader(self.by).each_line(open(path)?);
        let answer = |read: nqueens::Result<(u64, Puzzle)>, share: &Settings| {
            let (line, puzzle) = read?;
            let text = constraints.add_squares(puzzle).and_then(|puzzle| answer(line, puzzle, share));
            text.with_context(|| format!("line {line}"))
        };
        AnswerLines::write(self.output.open(session)?, self.is_array, |lines| {
            answer_each(
                puzzles.map(Ok),
                settings,
                |read, share| Ok(answer(read, share)),
                |text: Result<Vec<u8>>| {
                    // Another thread may be waiting for the next line, from a program that waits for this answer.
                    let text = text.unwrap_or_else(|error| session.exit_with(&error.context(name_of(path))));
                    Ok(lines.add(&text)?)
                },
            )
        })
    }
}
