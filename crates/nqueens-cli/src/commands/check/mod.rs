mod reading;
mod report;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use nqueens::front_end::Review;
use nqueens::{Settings, Shape};

use self::reading::describe_reading;
use self::report::CheckReport;
use crate::arguments::ByOption;
use crate::input::{Constraints, open};
use crate::output::print;
use crate::pipe::is_closed_pipe;
use crate::session::Session;
use crate::status::Status;
use crate::wording::name_of;

/// Say whether solutions are valid, and if not, why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 2 4 1 3 | nqueens check
  nqueens check mine.txt --complete --base 0    Are all solutions there, once each?
  nqueens check answer.txt --puzzle puzzle.txt --by row")]
pub struct Args {
    /// The solutions: lists, boards, pairs, squares, FEN or a SAT solver's model
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The size or puzzle file that the solutions answer [default: the size of the first solution]
    #[arg(long, value_name = "BOARD", allow_negative_numbers = true)]
    puzzle: Option<OsString>,

    /// Also name missing and repeated solutions, and report on their order
    #[arg(long)]
    complete: bool,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    by: ByOption,

    #[command(flatten)]
    constraints: Constraints,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let both_piped = self.file == *"-" && self.puzzle.as_ref().is_some_and(|board| board == "-");
        ensure!(!both_piped, "standard input cannot hold both the solutions and the puzzle");
        let (base, by) = (self.constraints.base, self.by.by);
        let name = || name_of(&self.file);
        let input = open(&self.file)?;
        let stated = self.puzzle.as_deref().map(|board| self.constraints.load(board, by)).transpose()?;
        let mut reader = self.constraints.placements(input, by, stated.as_ref());
        let first = reader.next().transpose().with_context(name)?;
        let puzzle = match (stated, &first) {
            (Some(puzzle), _) if first.is_some() || self.complete => puzzle,
            (None, Some((_, placement))) => self.constraints.of_size(placement.size())?,
            _ => bail!(
                "{}: no solutions are in it{}; to check that a board has none, pass --complete --puzzle",
                name(),
                if reader.reading().left_out > 0 {
                    ", only what seems to be prose or a sign for none"
                } else {
                    ""
                }
            ),
        };

        let size = puzzle.size();
        let mut review =
            Review::new(puzzle, reader.reading().shape.unwrap_or(Shape::Lists), base, by, self.complete)?;
        for entry in first.map(Ok).into_iter().chain(&mut reader) {
            let (line, placement) = entry.with_context(name)?;
            review.add(line, &placement)?;
        }
        session.warn(describe_reading(reader.reading(), by));
        session.show_progress();
        let findings = review.finish(Settings::new().monitor(session.monitor.clone()))?;
        session.hide_progress();
        // The verdict stands even if the reader has gone.
        let status = if findings.are_good() { Status::Answered } else { Status::No };
        let report = CheckReport { size, base, findings, reading: reader.reading() };
        let printed = print(if self.json { report.json().to_string() } else { report.text() });
        if let Some(aside) = report.aside() {
            session.warn(aside);
        }
        match printed {
            Err(error) if !is_closed_pipe(&error) => Err(error),
            _ => Ok(status),
        }
    }
}
