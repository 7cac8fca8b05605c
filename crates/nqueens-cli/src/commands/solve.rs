use std::time::Duration;

use anyhow::Result;
use nqueens::{Answer, Format, Solve};

use crate::arguments::{ByOption, FormatOption, Processor, parse_seconds};
use crate::input::Board;
use crate::output::{Output, print};
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;

/// Print any one solution, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens solve 1000000 --seed 1           A random solution of a large board
  nqueens solve 8 --queen b4 --queen d5    Complete a board
  nqueens solve puzzle.txt --timeout 60    Status 0 for yes, 1 for no, 3 for unknown")]
pub struct Args {
    #[command(flatten)]
    board: Board,

    #[command(flatten)]
    format: FormatOption,

    #[command(flatten)]
    by: ByOption,

    /// Vary the solution; the same seed gives the same one
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Answer "unknown" after this long
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    processor: Processor,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let format = self.format.format;
        let base = self.board.constraints.base;
        let mut solve = Solve::new(self.board.puzzle_by(self.by.by)?)
            .by(self.by.by)
            .settings(self.processor.settings(session));
        if let Some(seed) = self.seed {
            solve = solve.seed(seed);
        }
        if let Some(timeout) = self.timeout {
            solve = solve.timeout(timeout);
        }
        self.format.mind_the_name(&self.output, session);
        // Before the search, so that a long one is not lost to a mistyped folder.
        let destination = self.output.open(session)?;
        session.show_progress();
        let answer = solve.stream()?;
        session.hide_progress();
        Ok(match answer {
            Answer::Yes(rows) => {
                destination.write(|out| rows.write_to(out, format, base)).map(|()| Status::Answered)?
            }
            Answer::No(proof) => {
                if matches!(format, Format::Json | Format::Boards) && self.output.path().is_none() {
                    print("[]")?;
                }
                say(format_args!("no solution: {}", proof.describe(base)));
                Status::No
            }
            Answer::Unknown => {
                say("unknown: the time ran out before a solution or a proof that there is none");
                Status::Unknown
            }
        })
    }
}
