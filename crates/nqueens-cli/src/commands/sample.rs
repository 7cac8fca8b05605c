use anyhow::Result;
use nqueens::Sample;

use crate::arguments::{ByOption, FormatOption, Machine};
use crate::input::Board;
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;

/// Print random solutions, each exactly as likely as any other
#[derive(clap::Args)]
#[command(after_help = "\
It counts the solutions first, and so takes at least as long as `count`. A solution may come twice.

Examples:
  nqueens sample 12                                   One solution of 14,200
  nqueens sample 20 --limit 1000 --seed 1 -f csv      A data set that can be made again
  nqueens sample 10 --queen b4 | nqueens show         A random completion")]
pub struct Args {
    #[command(flatten)]
    board: Board,

    #[command(flatten)]
    format: FormatOption,

    #[command(flatten)]
    by: ByOption,

    /// Print K solutions
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    limit: u64,

    /// The same seed gives the same solutions [default: a new one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    machine: Machine,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        self.output.protect_inputs(self.board.path())?;
        let mut sample = Sample::new(self.board.puzzle_by(self.by.by)?)
            .by(self.by.by)
            .limit(self.limit)
            .settings(self.machine.settings(session));
        if let Some(seed) = self.seed {
            sample = sample.seed(seed);
        }
        let (format, base) = (self.format.choose(&self.output, session), self.board.constraints.base);
        let destination = self.output.open_for_streaming(session)?;
        let written = destination.write(|out| sample.write_to(out, format, base))?;
        session.hide_progress();
        if written < self.limit {
            say("no solution: there is nothing to draw from");
            return Ok(Status::No);
        }
        Ok(Status::Answered)
    }
}
