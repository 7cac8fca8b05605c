mod estimate;
mod reply;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use nqueens::front_end::{chosen_adapter, prepare_checkpoint};
use nqueens::limits::{MAX_DRAWN, MAX_EMPTY_BOARD};
use nqueens::{By, Checkpoint, Count, Device, Puzzle, Scheme, Settings, Shard, heat_map};
use serde_json::json;

use self::estimate::describe_estimate;
use self::reply::Reply;
use crate::answer_lines::AnswerLines;
use crate::arguments::{Machine, parse_seconds};
use crate::each_line::EachLine;
use crate::input::Board;
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;

const SAMPLING_TIME: Duration = Duration::from_secs(10);

/// Print the number of solutions
///
/// BOARD may also be a range of sizes, such as 4..12
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens count 16                                       14772512
  nqueens count 8 --unique                               12
  nqueens count 1..16                                    A line for each size
  nqueens count 14 --by-square --output heat.svg         Where the queens stand
  nqueens count 23 --estimate                            How long it would take
  nqueens count 22 --checkpoint 22.json                  Run it again to resume
  nqueens count 24 --shard 3/100 --checkpoint 3.json     One part, for `nqueens merge`")]
pub struct Args {
    #[command(flatten)]
    board: Board,

    /// Count classes of solutions under rotation and reflection
    #[arg(long)]
    unique: bool,

    /// Print, for each square, how many solutions have a queen there. Into a .svg file, as a heat map
    #[arg(long, conflicts_with_all = ["unique", "estimate", "checkpoint"])]
    by_square: bool,

    /// The file has a puzzle on each line; count them in order, on all cores
    #[arg(long, conflicts_with_all = ["by_square", "estimate", "checkpoint"])]
    each_line: bool,

    /// Print a JSON object. An --output that ends in .json or .jsonl implies this
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    output: Output,

    /// Sample the work for ten seconds, and print how long all of it would take, or one --shard
    #[arg(long, conflicts_with = "checkpoint", help_heading = "Long counts")]
    estimate: bool,

    /// Save progress in FILE, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Long counts")]
    checkpoint: Option<PathBuf>,

    /// How often to save [default: 5]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", help_heading = "Long counts")]
    #[arg(allow_negative_numbers = true, value_parser = parse_seconds)]
    checkpoint_every: Option<Duration>,

    /// Only create the checkpoint. The Slurm script compares that with those in its folder
    #[arg(long, hide = true, requires = "checkpoint")]
    prepare: bool,

    /// Count on the processor or on a graphics card
    #[arg(long, default_value = "cpu", value_parser = ["cpu", "gpu"], help_heading = "Machine")]
    device: String,

    /// The card, by its number or a part of its name in `nqueens info` [default: the best]
    #[arg(long, help_heading = "Machine")]
    adapter: Option<String>,

    #[command(flatten)]
    machine: Machine,

    /// The method: colours-1 or halves-1. A checkpoint that exists keeps its own [default: chosen for the board]
    #[arg(long, help_heading = "For experts")]
    scheme: Option<Scheme>,

    /// Do only part I of K, from 1. It needs --checkpoint or --estimate
    #[arg(long, value_name = "I/K", requires = "checkpoint", help_heading = "For experts")]
    shard: Option<Shard>,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        if let Some(path) = self.checkpoint.as_ref().filter(|_| self.prepare) {
            let count = self.request(self.board.puzzle()?, &Device::Cpu, &Settings::new());
            prepare_checkpoint(&count, &self.checkpoint_at(path))?;
            return Ok(Status::Answered);
        }
        self.output.protect_inputs(self.board.path())?;
        if let Some(checkpoint) = &self.checkpoint {
            self.output.protect(checkpoint, "checkpoint")?;
        }
        let (device, settings) = (self.device()?, self.machine.settings(session));
        self.check_output(session)?;
        if self.checkpoint.is_none() && self.output.path().is_none() {
            session.end_with_reader();
        }
        if self.each_line {
            return self.count_each_line(&device, &settings, session);
        }
        if let Some(sizes) = self.board.sizes()? {
            self.count_sizes(sizes, &device, &settings, session)?;
        } else {
            self.count_one(&self.board.puzzle()?, &device, &settings, session)?;
        }
        Ok(Status::Answered)
    }

    fn check_output(&self, session: &Session) -> Result<()> {
        if let Some(path) = self.output.path().filter(|path| Checkpoint::new(path).scheme().is_some()) {
            bail!("the output would overwrite a checkpoint, {}; name another file", path.display());
        }
        let has_several_answers = self.each_line || self.board.sizes()?.is_some();
        let format = match self.output.extension().as_deref() {
            Some("svg") if self.by_square && !self.json => "svg",
            Some(kind @ ("svg" | "png" | "jpg" | "jpeg" | "pdf" | "html")) => {
                bail!(
                    "`count` writes text, and no .{kind}; only --by-square draws, into .svg and without --json"
                )
            }
            _ if self.json && has_several_answers => "jsonl",
            _ if self.is_json() => "json",
            Some("csv") if !self.estimate && self.shard.is_none() => "csv",
            _ => "text",
        };
        self.output.compare_name(format, session);
        Ok(())
    }

    fn device(&self) -> Result<Device> {
        Ok(match (self.device.as_str(), &self.adapter) {
            ("cpu", None) => Device::Cpu,
            ("cpu", Some(_)) => bail!("--adapter needs --device gpu"),
            (_, Some(adapter)) => Device::Adapter(adapter.clone()),
            (_, None) => Device::Gpu,
        })
    }

    fn request(&self, puzzle: impl Into<Puzzle>, device: &Device, settings: &Settings) -> Count {
        let count = Count::new(puzzle).unique(self.unique).device(device.clone()).settings(settings.clone());
        match self.scheme {
            Some(scheme) => count.scheme(scheme),
            None => count,
        }
    }

    fn is_json(&self) -> bool {
        self.json || self.output.is_named(&["json", "jsonl"])
    }

    /// Whether several answers make one JSON array.
    fn is_array(&self) -> bool {
        !self.json && self.output.is_named(&["json"])
    }

    /// What stands between the numbers of a line.
    fn separator(&self) -> &'static str {
        if self.output.is_named(&["csv"]) { "," } else { " " }
    }

    fn format_reply(&self, size: u32, reply: Reply) -> String {
        if self.is_json() { reply.into_json(json!({ "n": size, "unique": self.unique })) } else { reply.text }
    }

    fn count_one(
        &self,
        puzzle: &Puzzle,
        device: &Device,
        settings: &Settings,
        session: &Session,
    ) -> Result<()> {
        let (size, count) = (puzzle.size(), self.request(puzzle, device, settings));
        let is_drawn = self.output.is_named(&["svg"]);
        ensure!(!is_drawn || size <= MAX_DRAWN, "a heat map goes up to n = {MAX_DRAWN}");
        let stored = self.checkpoint.as_ref().and_then(|path| Checkpoint::new(path).scheme());
        if let Some(stored) = stored.filter(|&stored| self.scheme.is_some_and(|asked| asked != stored)) {
            session.warn(format_args!("the checkpoint is of the scheme {stored}, and keeps it"));
        }
        // The count itself refuses what a card cannot do.
        let scheme = stored.or(self.scheme);
        if puzzle.is_unconstrained() && size <= MAX_EMPTY_BOARD && !self.by_square {
            check_device(device, scheme, session)?;
        }
        // Before the count, so that a long one is not lost to a mistyped folder.
        let destination = self.output.open(session)?;
        session.show_progress();
        let text = if is_drawn {
            heat_map(&count.by_square()?, self.board.constraints.base)?
        } else if self.by_square {
            self.format_reply(size, Reply::by_square(&count.by_square()?, self.separator()))
        } else if self.estimate {
            let threads = (!is_on_card(device, scheme)).then(|| settings.thread_count());
            let estimate = match self.shard {
                Some(shard) => count.estimate_shard(shard, SAMPLING_TIME)?,
                None => count.estimate(SAMPLING_TIME)?,
            };
            self.format_reply(size, describe_estimate(estimate, self.shard, threads))
        } else {
            self.format_reply(size, self.run_or_resume(&count, session)?)
        };
        session.hide_progress();
        destination.write(|out| Ok(out.write_all(text.as_bytes())?))
    }

    fn checkpoint_at(&self, path: &Path) -> Checkpoint {
        let mut checkpoint = Checkpoint::new(path);
        if let Some(interval) = self.checkpoint_every {
            checkpoint = checkpoint.every(interval);
        }
        if let Some(shard) = self.shard {
            checkpoint = checkpoint.shard(shard);
        }
        checkpoint
    }

    fn run_or_resume(&self, count: &Count, session: &Session) -> Result<Reply> {
        let Some(path) = &self.checkpoint else { return Ok(Reply::total(count.run()?)) };
        let checkpoint = self.checkpoint_at(path);
        Ok(match (self.shard, session.cancelling_on_signal(|| count.resume(&checkpoint))?) {
            (None, Some(total)) => Reply::total(total),
            (shard, _) => Reply::finished_shard(shard, path),
        })
    }

    /// Each size takes longer than all before it, so they go one at a time.
    fn count_sizes(
        &self,
        sizes: RangeInclusive<u32>,
        device: &Device,
        settings: &Settings,
        session: &Session,
    ) -> Result<()> {
        ensure!(
            !self.by_square && !self.estimate && self.checkpoint.is_none(),
            "--by-square, --estimate and --checkpoint take one board, and no range of sizes"
        );
        ensure!(*sizes.end() <= MAX_EMPTY_BOARD, "a range of sizes goes up to n = {MAX_EMPTY_BOARD}");
        let puzzles: Vec<_> =
            sizes.map(|size| self.board.constraints.of_size(size)).collect::<Result<_>>()?;
        if puzzles.iter().all(Puzzle::is_unconstrained) {
            check_device(device, self.scheme, session)?;
        }
        AnswerLines::write(self.output.open(session)?, self.is_array(), |lines| {
            for puzzle in puzzles {
                let size = puzzle.size();
                session.show_progress();
                let total = self.request(puzzle, device, settings).run()?;
                session.hide_progress();
                let reply =
                    Reply { text: format!("{size}{}{total}\n", self.separator()), ..Reply::total(total) };
                lines.add(self.format_reply(size, reply).as_bytes())?;
            }
            Ok(())
        })
    }

    fn count_each_line(&self, device: &Device, settings: &Settings, session: &Session) -> Result<Status> {
        ensure!(*device == Device::Cpu, "--each-line counts on the processor; leave out --device gpu");
        let each_line = EachLine {
            board: &self.board,
            by: By::Column,
            output: &self.output,
            has_objects: self.is_json(),
            is_array: self.is_array(),
        };
        each_line.answer(settings, session, |line, puzzle, share| {
            let question =
                self.is_json().then(|| json!({ "line": line, "n": puzzle.size(), "unique": self.unique }));
            let reply = Reply::total(self.request(puzzle, device, share).run()?);
            Ok(match question {
                Some(question) => reply.into_json(question).into(),
                None => reply.text.into(),
            })
        })
    }
}

fn is_on_card(device: &Device, scheme: Option<Scheme>) -> bool {
    *device != Device::Cpu && scheme != Some(Scheme::Halves1)
}

/// Refuses a card that is not there. Warns, in a log too, if something else will do the work that a card was asked to
/// do.
fn check_device(device: &Device, scheme: Option<Scheme>, session: &Session) -> Result<()> {
    if is_on_card(device, scheme) {
        let adapter = chosen_adapter(device)?;
        if adapter.is_software {
            session.warn(format_args!("the adapter is {adapter}; --device cpu is much faster"));
        }
    } else if *device != Device::Cpu {
        session.warn(format_args!("no GPU counts the scheme {}, so the processor does", Scheme::Halves1));
    }
    Ok(())
}
