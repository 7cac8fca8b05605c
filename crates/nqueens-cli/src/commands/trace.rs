use anyhow::Result;
use nqueens::Trace;

use crate::input::Board;
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
    Html,
}

/// Print the backtracking search, step by step
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens trace 4
  nqueens trace 6 --format jsonl
  nqueens trace 8 --output search.html    A page that plays the search")]
pub struct Args {
    #[command(flatten)]
    board: Board,

    /// How to write the steps [default: by the name of --output, or else text]
    #[arg(long, short, ignore_case = true)]
    format: Option<Format>,

    /// Stop after K steps [default: 100000]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let mut trace = Trace::new(self.board.puzzle()?).base(self.board.constraints.base);
        if let Some(steps) = self.limit {
            trace = trace.limit(steps);
        }
        let format = self.format.unwrap_or(match self.output.extension().as_deref() {
            Some("html" | "htm") => Format::Html,
            Some("jsonl") => Format::Jsonl,
            _ => Format::Text,
        });
        let is_whole = self.output.open(session)?.write(|out| match format {
            Format::Text => trace.write_text(out),
            Format::Jsonl => trace.write_jsonl(out),
            Format::Html => trace.write_html(out),
        })?;
        if !is_whole {
            say("the trace is cut off at its limit of steps; --limit raises it");
        }
        Ok(Status::Answered)
    }
}
