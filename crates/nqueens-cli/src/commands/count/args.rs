//! The options of `count`, and what they mean for any board.

use std::path::{Path, PathBuf};
use std::time::Duration;

use nqueens::front_end::{SharedDevice, count_on};
use nqueens::{Checkpoint, Count, Puzzle, Scheme, Settings, Shard};
use serde_json::json;

use super::approximate::Approximate;
use super::reply::Reply;
use crate::arguments::{Machine, parse_seconds};
use crate::input::Board;
use crate::output::Output;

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
  nqueens count 100 --approximate --error 1              About 2.4e117, with its standard error
  nqueens count 23 --estimate                            How long it would take
  nqueens count 22 --checkpoint 22.json                  Run it again to resume
  nqueens count 24 --shard 3/100 --checkpoint 3.json     One part, for `nqueens merge`")]
pub struct Args {
    #[command(flatten)]
    pub(super) board: Board,

    /// Count classes of solutions under rotation and reflection
    #[arg(long)]
    pub(super) unique: bool,

    /// Print, for each square, how many solutions have a queen there. Into a .svg file, as a heat map
    #[arg(long, conflicts_with_all = ["unique", "estimate", "checkpoint"])]
    pub(super) by_square: bool,

    /// Print how many classes have 8, 4, 2 and 1 solutions
    #[arg(long, conflicts_with_all = ["unique", "by_square", "estimate", "checkpoint", "each_line"])]
    pub(super) by_symmetry: bool,

    /// The file has a puzzle on each line; count them in order, on all cores
    #[arg(long, conflicts_with_all = ["by_square", "estimate", "checkpoint"])]
    pub(super) each_line: bool,

    /// Print a JSON object. An --output that ends in .json or .jsonl implies this
    #[arg(long)]
    pub(super) json: bool,

    #[command(flatten)]
    pub(super) output: Output,

    #[command(flatten)]
    pub(super) approximate: Approximate,

    /// Sample the work for ten seconds, and print how long all of it would take, or one --shard
    #[arg(long, conflicts_with = "checkpoint", help_heading = "Long counts")]
    pub(super) estimate: bool,

    /// Save progress in FILE, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Long counts")]
    pub(super) checkpoint: Option<PathBuf>,

    /// How often to save [default: 5]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", help_heading = "Long counts")]
    #[arg(allow_negative_numbers = true, value_parser = parse_seconds)]
    pub(super) checkpoint_every: Option<Duration>,

    /// Only create the checkpoint. The Slurm script compares that with those in its folder
    #[arg(long, hide = true, requires = "checkpoint")]
    pub(super) prepare: bool,

    /// Count on the processor or on a graphics card
    #[arg(long, default_value = "cpu", value_parser = ["cpu", "gpu"], help_heading = "Machine")]
    pub(super) device: String,

    /// The card, by its number or a part of its name in `nqueens info` [default: the best]
    #[arg(long, help_heading = "Machine")]
    pub(super) adapter: Option<String>,

    #[command(flatten)]
    pub(super) machine: Machine,

    /// The method: colours-1 or halves-1. A checkpoint that exists keeps its own [default: chosen for the board]
    #[arg(long, help_heading = "For experts")]
    pub(super) scheme: Option<Scheme>,

    /// Do only part I of K, from 1. It needs --checkpoint or --estimate
    #[arg(long, value_name = "I/K", requires = "checkpoint", help_heading = "For experts")]
    pub(super) shard: Option<Shard>,
}

impl Args {
    pub(super) fn request(
        &self,
        puzzle: impl Into<Puzzle>,
        device: &SharedDevice,
        settings: &Settings,
    ) -> Count {
        let count = count_on(Count::new(puzzle).unique(self.unique).settings(settings.clone()), device);
        match self.scheme {
            Some(scheme) => count.scheme(scheme),
            None => count,
        }
    }

    pub(super) fn is_json(&self) -> bool {
        self.json || self.output.is_named(&["json", "jsonl"])
    }

    /// Whether several answers make one JSON array.
    pub(super) fn is_array(&self) -> bool {
        !self.json && self.output.is_named(&["json"])
    }

    /// What stands between the numbers of a line.
    pub(super) fn separator(&self) -> &'static str {
        if self.output.is_named(&["csv"]) { "," } else { " " }
    }

    pub(super) fn approximate_total(
        &self,
        puzzle: impl Into<Puzzle>,
        settings: &Settings,
    ) -> nqueens::Result<Reply> {
        let reply =
            if self.output.is_named(&["csv"]) { Reply::approximation_as_csv } else { Reply::approximation };
        self.approximate.request(puzzle, settings).run().map(reply)
    }

    pub(super) fn format_reply(&self, size: u32, reply: Reply) -> String {
        if self.is_json() { reply.into_json(json!({ "n": size, "unique": self.unique })) } else { reply.text }
    }

    pub(super) fn checkpoint_at(&self, path: &Path) -> Checkpoint {
        let mut checkpoint = Checkpoint::new(path);
        if let Some(interval) = self.checkpoint_every {
            checkpoint = checkpoint.every(interval);
        }
        if let Some(shard) = self.shard {
            checkpoint = checkpoint.shard(shard);
        }
        checkpoint
    }
}
