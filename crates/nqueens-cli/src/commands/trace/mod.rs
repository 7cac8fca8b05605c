mod summary;

use anyhow::{Context, Result, bail};
use nqueens::limits::MAX_PAGE_STEPS;
use nqueens::{By, Placement, Puzzle, Strategy, Trace};

use self::summary::Report;
use crate::arguments::one_of;
use crate::input::Board;
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;

#[derive(Clone, Copy, clap::ValueEnum)]
enum TraceFormat {
    Text,
    Jsonl,
    Html,
}

/// Print a search step by step, or sum up its work
#[derive(clap::Args)]
#[command(after_help = "\
Complete searches:
  backtracking     Fill the columns from the left, and back up when stuck
  forward          Back up as soon as a later column has no open square
  fewest           As forward, and fill next the column with the fewest open squares

Local searches, which start with a queen in each column:
  hill-climbing    Make the move that leaves the fewest attacking pairs
  min-conflicts    Move a random attacked queen to her best row
  annealing        Try a random move, and take a worse one less often as it cools

Examples:
  nqueens trace 4
  nqueens trace 6 --strategy forward --format jsonl
  nqueens trace 16 --strategy fewest --first --summary
  nqueens trace 8 --strategy hill-climbing --summary --runs 1000
  nqueens trace 8 --output search.html    A page that plays the search")]
pub struct Args {
    #[command(flatten)]
    board: Board,

    /// The search to follow
    #[arg(long, default_value = "backtracking", ignore_case = true)]
    #[arg(value_parser = one_of::<Strategy>())]
    strategy: Strategy,

    /// Stop at the first solution, as a local search always does
    #[arg(long)]
    first: bool,

    /// How to write the steps [default: by the name of --output, or else text]
    #[arg(long, short, ignore_case = true)]
    format: Option<TraceFormat>,

    /// Stop after K steps [default: 100000, or 1000000 with --first, or none with --summary]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Print only the placements at each depth, or how often a local search succeeds
    #[arg(long, conflicts_with = "format")]
    summary: bool,

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    output: Output,

    /// The same seed gives the same trace [default: a new one]
    #[arg(long, value_name = "S", allow_negative_numbers = true, help_heading = "Local search")]
    seed: Option<u64>,

    /// The row of each column's queen, such as 5,6,7,4,5,6,7,6 [default: random rows]
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true, help_heading = "Local search")]
    start: Option<String>,

    /// Let hill climbing make up to K moves in a row that gain nothing [default: 0]
    #[arg(long, value_name = "K", allow_negative_numbers = true, help_heading = "Local search")]
    sideways: Option<u32>,

    /// Sum up K runs [default: 1]
    #[arg(long, value_name = "K", requires = "summary", allow_negative_numbers = true)]
    #[arg(help_heading = "Local search")]
    runs: Option<u64>,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        self.output.protect_inputs(self.board.path())?;
        let puzzle = self.board.puzzle()?;
        let trace = self.request(&puzzle)?.monitor(session.monitor.clone());
        if self.summary {
            self.write_summary(&trace, puzzle.size(), session)?;
        } else {
            self.write_steps(&trace, session)?;
        }
        Ok(Status::Answered)
    }

    fn request(&self, puzzle: &Puzzle) -> Result<Trace> {
        let base = self.board.constraints.base;
        let mut trace = Trace::new(puzzle).strategy(self.strategy).first(self.first).base(base);
        if let Some(steps) = self.limit {
            trace = trace.limit(steps);
        }
        if let Some(seed) = self.seed {
            trace = trace.seed(seed);
        }
        if let Some(text) = &self.start {
            trace = trace.start(self.read_start(text).context("--start takes rows such as 2,4,1,3")?);
        }
        if let Some(moves) = self.sideways {
            trace = trace.sideways(moves);
        }
        Ok(trace)
    }

    /// It may have any shape that `check` reads.
    fn read_start(&self, text: &str) -> Result<Placement> {
        let mut boards = self.board.constraints.placements(Box::new(text.as_bytes()), By::Column, None);
        match (boards.next().transpose()?, boards.next()) {
            (Some((_, queens)), None) => Ok(queens),
            _ => bail!("this is not one board"),
        }
    }

    fn write_steps(&self, trace: &Trace, session: &Session) -> Result<()> {
        if self.json {
            bail!("--json goes with --summary; for the steps, pass --format jsonl");
        }
        let format = self.format.unwrap_or(match self.output.extension().as_deref() {
            Some("html") => TraceFormat::Html,
            Some("jsonl") => TraceFormat::Jsonl,
            _ => TraceFormat::Text,
        });
        let name = match format {
            TraceFormat::Text => "text",
            TraceFormat::Jsonl => "jsonl",
            TraceFormat::Html => "html",
        };
        self.output.compare_name(name, session);
        let is_whole = self.output.open(session)?.write(|out| match format {
            TraceFormat::Text => trace.write_text(out),
            TraceFormat::Jsonl => trace.write_jsonl(out),
            TraceFormat::Html => trace.write_html(out),
        })?;
        if !is_whole {
            let is_full_page = matches!(format, TraceFormat::Html) && self.limit == Some(MAX_PAGE_STEPS);
            let advice = if is_full_page { "a page takes no more" } else { "--limit raises it" };
            let instead = if self.first { ", and --summary counts up to the first solution" } else { "" };
            say(format_args!("the trace is cut off at its limit of steps; {advice}{instead}"));
        }
        Ok(())
    }

    fn write_summary(&self, trace: &Trace, size: u32, session: &Session) -> Result<()> {
        let as_json = match self.output.extension().as_deref() {
            Some("html") => bail!("a summary is text or JSON; for the page, leave out --summary"),
            Some("json" | "jsonl") => true,
            _ => self.json,
        };
        if self.limit.is_some() && !self.strategy.is_local() {
            bail!("the summary of {} has no --limit; --first stops it at its first solution", self.strategy);
        }
        self.output.compare_name(if as_json { "json" } else { "text" }, session);
        self.output.open_for_streaming(session)?.write(|out| {
            let report = if self.strategy.is_local() || self.runs.is_some() {
                Report::Local(trace.runs(self.runs.unwrap_or(1))?)
            } else {
                Report::Complete(trace.summary()?)
            };
            let answer =
                if as_json { report.to_json(size, self.strategy).to_string() } else { report.to_text() };
            Ok(out.write_all((answer + "\n").as_bytes())?)
        })
    }
}
