mod report;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use nqueens::{Audit, Settings};

use self::report::Report;
use crate::input::{Constraints, name_of, open};
use crate::output::print;
use crate::pipe::is_closed_pipe;
use crate::session::Session;
use crate::status::Status;

/// Say whether solutions are valid, and if not, why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 2 4 1 3 | nqueens check
  nqueens check mine.txt --complete --base 0    Are all solutions there, once each?
  nqueens check answer.txt --puzzle puzzle.txt")]
pub struct Args {
    /// The solutions: lists of rows, grids or 0/1 matrices
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The size or puzzle file that the solutions answer [default: the size of the first]
    #[arg(long, value_name = "BOARD", allow_negative_numbers = true)]
    puzzle: Option<OsString>,

    /// Also name missing and repeated solutions, and report on their order
    #[arg(long)]
    complete: bool,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    constraints: Constraints,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let both_piped = self.file == *"-" && self.puzzle.as_ref().is_some_and(|board| board == "-");
        ensure!(!both_piped, "standard input cannot hold both the solutions and the puzzle");
        let base = self.constraints.base;
        let name = || name_of(&self.file);
        let mut entries =
            self.constraints.placements(open(&self.file)?).map(|entry| entry.with_context(name));
        let stated = self.puzzle.as_deref().map(|board| self.constraints.load(board)).transpose()?;
        let first = entries.next().transpose()?;
        let puzzle = match (stated, &first) {
            (Some(puzzle), _) if first.is_some() || self.complete => puzzle,
            (None, Some((_, placement))) => self.constraints.of_size(placement.size())?,
            _ => bail!(
                "{}: no solutions are in it; to check that a board has none, pass --complete --puzzle",
                name()
            ),
        };

        let mut report = Report::new(puzzle.size(), base);
        let mut audit = self.complete.then(|| Audit::new(&puzzle)).transpose()?;
        for entry in first.map(Ok).into_iter().chain(entries) {
            let (line, placement) = entry?;
            let fault = match &mut audit {
                Some(audit) => audit.add(&placement)?,
                None => placement.check(&puzzle)?,
            };
            report.add(line, &placement, fault);
        }
        let settings = Settings::new().monitor(session.monitor.clone());
        session.show_progress();
        report.completeness = audit.map(|audit| audit.finish(settings)).transpose()?;
        session.hide_progress();
        // The verdict stands even if the reader has gone.
        let status = if report.is_good() { Status::Answered } else { Status::No };
        match print(if self.json { report.json().to_string() } else { report.text() }) {
            Err(error) if !is_closed_pipe(&error) => Err(error),
            _ => Ok(status),
        }
    }
}
