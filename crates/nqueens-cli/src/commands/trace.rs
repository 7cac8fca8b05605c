use anyhow::{Result, bail};
use nqueens::limits::MAX_PAGE_STEPS;
use nqueens::{Strategy, Summary, Trace};
use serde_json::json;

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

/// Print a search step by step, or count its placements
#[derive(clap::Args)]
#[command(after_help = "\
Strategies:
  backtracking    Fill the columns from the left, and back up when stuck
  forward         Back up as soon as a later column has no open square
  fewest          As forward, and fill next the column with the fewest open squares

Examples:
  nqueens trace 4
  nqueens trace 6 --strategy forward --format jsonl
  nqueens trace 10 --strategy fewest --summary
  nqueens trace 8 --output search.html    A page that plays the search")]
pub struct Args {
    #[command(flatten)]
    board: Board,

    /// The search to follow
    #[arg(long, default_value = "backtracking", ignore_case = true)]
    #[arg(value_parser = one_of::<Strategy>())]
    strategy: Strategy,

    /// Stop at the first solution
    #[arg(long)]
    first: bool,

    /// How to write the steps [default: by the name of --output, or else text]
    #[arg(long, short, ignore_case = true)]
    format: Option<TraceFormat>,

    /// Stop after K steps [default: 100000, or 5000000 with --first]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Run the search to its end, and print only the placements at each depth and the number of solutions
    #[arg(long, conflicts_with_all = ["format", "limit"])]
    summary: bool,

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        self.output.protect_inputs(self.board.path())?;
        let trace = Trace::new(self.board.puzzle()?)
            .strategy(self.strategy)
            .first(self.first)
            .base(self.board.constraints.base)
            .monitor(session.monitor.clone());
        if self.summary {
            self.write_summary(&trace, session)?;
        } else {
            self.write_steps(trace, session)?;
        }
        Ok(Status::Answered)
    }

    fn write_steps(&self, mut trace: Trace, session: &Session) -> Result<()> {
        if self.json {
            bail!("--json goes with --summary; for the steps, pass --format jsonl");
        }
        if let Some(steps) = self.limit {
            trace = trace.limit(steps);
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
            let has_page_limit = self.limit.map_or(self.first, |steps| steps == MAX_PAGE_STEPS);
            let is_full_page = matches!(format, TraceFormat::Html) && has_page_limit;
            let advice = if is_full_page { "a page takes no more" } else { "--limit raises it" };
            say(format_args!("the trace is cut off at its limit of steps; {advice}"));
        }
        Ok(())
    }

    fn write_summary(&self, trace: &Trace, session: &Session) -> Result<()> {
        let as_json = match self.output.extension().as_deref() {
            Some("html") => bail!("a summary is text or JSON; for the page, leave out --summary"),
            Some("json" | "jsonl") => true,
            _ => self.json,
        };
        self.output.compare_name(if as_json { "json" } else { "text" }, session);
        self.output.open_for_streaming(session)?.write(|out| {
            let summary = trace.summary()?;
            let answer = if as_json { self.json_of(&summary) } else { text_of(&summary) };
            Ok(out.write_all((answer + "\n").as_bytes())?)
        })
    }

    fn json_of(&self, summary: &Summary) -> String {
        let object = json!({
            "n": summary.by_depth.len(),
            "strategy": self.strategy.to_string(),
            "by_depth": summary.by_depth,
            "placements": summary.placements,
            "solutions": summary.solutions,
        });
        object.to_string()
    }
}

fn text_of(Summary { by_depth, placements, solutions, .. }: &Summary) -> String {
    let by_depth: String = by_depth.iter().map(|count| format!(" {count}")).collect();
    format!("by depth:{by_depth}\nplacements: {placements}, solutions: {solutions}")
}
