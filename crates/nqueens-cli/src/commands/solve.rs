use std::io::{BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use nqueens::front_end::check_request;
use nqueens::{Answer, Base, Format, Puzzle, Report, Settings, Solve};
use serde_json::json;

use crate::arguments::{ByOption, FormatOption, Processor, parse_seconds};
use crate::each_line::EachLine;
use crate::input::Board;
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;

/// Print any one solution, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens solve 1000000 --seed 1           Some solution of a large board
  nqueens solve 8 --queen b4 --queen d5    Complete a board
  nqueens solve puzzle.txt --timeout 60    Status 0 for yes, 1 for no, 3 for unknown
  nqueens solve many.txt --each-line       An answer for each line: a solution, null, \"unknown\" or \"error\"")]
pub struct Args {
    #[command(flatten)]
    board: Board,

    #[command(flatten)]
    format: FormatOption,

    #[command(flatten)]
    by: ByOption,

    /// Vary the solution; the same seed gives the same one. Some come far more often; `sample` is uniform
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Answer "unknown" after this long
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// The file has a puzzle on each line; answer them in order, on all cores
    #[arg(long)]
    each_line: bool,

    /// Print a JSON object: the verdict, the solution or the reason, the nodes and the seconds
    #[arg(long, conflicts_with = "format")]
    json: bool,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    processor: Processor,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        self.output.protect_inputs(self.board.path())?;
        let settings = self.processor.settings(session);
        let format = self.format(session);
        if self.each_line {
            self.solve_each_line(format, &settings, session)
        } else {
            self.solve_one(format, settings, session)
        }
    }

    fn format(&self, session: &Session) -> Format {
        // A batch has a line for each answer, unless the file's name alone asks for one array.
        let has_json_lines = self.each_line && (self.json || self.format.format == Some(Format::Json));
        if !has_json_lines && !self.json {
            return self.format.choose(&self.output, session);
        }
        self.output.compare_name(if has_json_lines { Format::Jsonl } else { Format::Json }, session);
        self.format.format.unwrap_or(Format::Jsonl)
    }

    fn request(&self, puzzle: Puzzle, settings: Settings) -> Solve {
        let mut solve = Solve::new(puzzle).by(self.by.by).settings(settings);
        if let Some(seed) = self.seed {
            solve = solve.seed(seed);
        }
        if let Some(timeout) = self.timeout {
            solve = solve.timeout(timeout);
        }
        solve
    }

    fn solve_one(&self, format: Format, settings: Settings, session: &Session) -> Result<Status> {
        let base = self.board.constraints.base;
        let puzzle = self.board.puzzle_by(self.by.by)?;
        let size = puzzle.size();
        // Before the search, so that a long one is not lost to a format or to a mistyped folder.
        check_request::to_write(size, format)?;
        let destination = self.output.open(session)?;
        session.show_progress();
        let report = self.request(puzzle, settings).report()?;
        session.hide_progress();
        let status = match report.answer {
            Answer::Yes(_) => Status::Answered,
            Answer::No(_) => Status::No,
            Answer::Unknown => Status::Unknown,
        };
        match report.answer {
            _ if self.json => {
                destination.write(|out| write_json(&mut BufWriter::new(out), None, size, report, base))?;
            }
            Answer::Yes(rows) => destination.write(|out| rows.write_to(out, format, base))?,
            Answer::No(proof) => {
                let nothing = if matches!(format, Format::Json | Format::Boards) { "[]\n" } else { "" };
                destination.write(|out| Ok(out.write_all(nothing.as_bytes())?))?;
                say(format_args!("no solution: {}", proof.describe(base)));
            }
            Answer::Unknown => {
                // An older answer must not stay in the file.
                destination.write(|_| Ok(()))?;
                say("unknown: the time ran out before a solution or a proof that there is none");
            }
        }
        Ok(status)
    }

    fn solve_each_line(&self, format: Format, settings: &Settings, session: &Session) -> Result<Status> {
        let base = self.board.constraints.base;
        ensure!(
            !matches!(format, Format::Grid | Format::Bytes),
            "--each-line writes each answer on a line, which the format {format} does not; pass --format plain"
        );
        let any_is_unknown = AtomicBool::new(false);
        let is_array = format == Format::Json && self.format.format.is_none();
        let format = if is_array { Format::Jsonl } else { format };
        let each_line = EachLine {
            board: &self.board,
            by: self.by.by,
            output: &self.output,
            has_objects: self.json,
            is_array,
        };
        let status = each_line.answer(settings, session, |line, puzzle, share| {
            let (size, mut text) = (puzzle.size(), Vec::new());
            check_request::to_write(size, format)?;
            let report = self.request(puzzle, share.clone()).report()?;
            if matches!(report.answer, Answer::Unknown) {
                any_is_unknown.store(true, Relaxed);
            }
            match report.answer {
                _ if self.json => write_json(&mut text, Some(line), size, report, base)?,
                Answer::Yes(rows) => rows.write_to(&mut text, format, base)?,
                Answer::No(_) => text.extend(b"null\n"),
                Answer::Unknown => text.extend(b"\"unknown\"\n"),
            }
            Ok(text)
        })?;
        Ok(if status == Status::Answered && any_is_unknown.into_inner() { Status::Unknown } else { status })
    }
}

/// It is written by hand, since a solution may have a billion rows.
fn write_json(
    out: &mut impl Write,
    line: Option<u64>,
    size: u32,
    report: Report,
    base: Base,
) -> nqueens::Result<()> {
    let Report { answer, nodes, time, .. } = report;
    let (verdict, reason) = match &answer {
        Answer::Yes(_) => ("yes", None),
        Answer::No(proof) => ("no", Some(proof.describe(base))),
        Answer::Unknown => ("unknown", None),
    };
    let line = line.map(|line| format!(r#""line":{line},"#)).unwrap_or_default();
    write!(out, r#"{{{line}"n":{size},"verdict":"{verdict}","solution":"#)?;
    if let Answer::Yes(rows) = answer {
        write!(out, "[")?;
        for (place, row) in rows.enumerate() {
            write!(out, "{}{}", if place == 0 { "" } else { "," }, row - base.offset())?;
        }
        write!(out, "]")?;
    } else {
        write!(out, "null")?;
    }
    writeln!(out, r#","reason":{},"nodes":{nodes},"seconds":{:.6}}}"#, json!(reason), time.as_secs_f64())?;
    Ok(out.flush()?)
}
