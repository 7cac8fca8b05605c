mod each_line;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use nqueens::front_end::{BoardOfText, Refusal, Review, describe_reading};
use nqueens::{By, Error, Settings};

use self::each_line::Grading;
use crate::arguments::ByOption;
use crate::input::{Constraints, open};
use crate::output::print_verdict;
use crate::report::Report;
use crate::session::Session;
use crate::status::Status;
use crate::wording::{describe_hint, name_of};

/// Say whether solutions are valid, and if not, why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 2 4 1 3 | nqueens check
  nqueens check mine.txt --complete --base 0    Are all solutions there, once each?
  nqueens check answer.txt --puzzle puzzle.txt --by row
  nqueens check answers.txt --each-line --puzzle puzzles.txt    A verdict for each line")]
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

    /// The file has an answer on each line. If the file of --puzzle has several lines, they pair up
    #[arg(long)]
    each_line: bool,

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
        if !self.each_line {
            return self.check_list(session);
        }
        let Self { file, puzzle, complete, json, by, constraints, .. } = &self;
        Grading { constraints, by: by.by, complete: *complete, json: *json }.run(
            file,
            puzzle.as_deref(),
            session,
        )
    }

    fn check_list(&self, session: &Session) -> Result<Status> {
        let (base, by, name) = (self.constraints.base, self.by.by, name_of(&self.file));
        let input = open(&self.file)?;
        let stated = self.puzzle.as_deref().map(|board| self.constraints.load(board, by)).transpose()?;
        let mut reader = self.constraints.placements(input, by, stated.as_ref());
        let of_size = |size| self.constraints.of_size_for_library(size);
        let board = stated.as_ref().map_or(BoardOfText::OfFirstSize(&of_size), BoardOfText::Stated);
        let name_file = |refusal: Refusal| match refusal.error {
            Error::Malformed { .. } | Error::Io(_) => anyhow!(refusal.error).context(name.clone()),
            _ => refusal.into(),
        };
        let review = Review::of_text(&mut reader, board, self.complete, u64::MAX).map_err(name_file)?;
        let review = review.filter(|review| self.complete || review.solutions() > 0).ok_or_else(|| {
            anyhow!(
                "{name}: no solutions are in it; to check that a board has none, pass --complete --puzzle"
            )
        })?;
        session.show_progress();
        let findings = review.finish(Settings::new().monitor(session.monitor.clone()))?;
        session.hide_progress();
        let total = if self.complete || findings.invalid > 0 { None } else { review.total()? };
        let status = if findings.are_good() { Status::Answered } else { Status::No };
        let report = Report { base, findings, reading: reader.reading().clone() };
        let mut json = report.json();
        json["total"] = total.map(|total| total.to_string()).into();
        print_verdict(if self.json { json.to_string() } else { report.text() })?;

        let other_way = if by == By::Column { "with --by row" } else { "without --by row" };
        session.warn(describe_reading(reader.reading(), other_way));
        if let Some(hint) = report.findings.unreported_hint() {
            session.warn(describe_hint(hint));
        }
        if let Some(total) = total.filter(|&total| total > 1 || report.findings.solutions > 1) {
            let plural = if total == 1 { "" } else { "s" };
            session.warn(format_args!(
                "the board has {total} solution{plural}; --complete checks that each is there once"
            ));
        }
        Ok(status)
    }
}
