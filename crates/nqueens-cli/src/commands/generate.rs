use anyhow::Result;
use nqueens::front_end::{check_request, write_puzzles};
use nqueens::{Clues, Generate, Level, PuzzleFormat};

use crate::arguments::{Processor, one_of};
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;

/// Make puzzles, one on each line
#[derive(clap::Args)]
#[command(after_help = "\
Without --random, each puzzle has exactly one solution and no clue to spare. No puzzle comes twice.

Examples:
  nqueens generate 8 --level easy | nqueens show        A puzzle for a class
  nqueens generate 8 --with blocks --format grid        One with blocked squares
  nqueens generate 30 --random 18 --limit 1000 > many   For `nqueens solve many --each-line`")]
pub struct Args {
    /// The size of the board
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: u32,

    /// The kind of clues
    #[arg(long, default_value = "queens", ignore_case = true)]
    #[arg(value_parser = one_of::<Clues>())]
    with: Clues,

    /// How much looking ahead the solution needs: none, one move, or more
    #[arg(long, ignore_case = true, conflicts_with = "random", value_parser = one_of::<Level>())]
    level: Option<Level>,

    /// Give each puzzle M random clues, and so any number of solutions
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    random: Option<u64>,

    /// Make random blocks or diagonals leave K squares open in each row and column
    #[arg(long, value_name = "K", default_value_t = 0, allow_negative_numbers = true)]
    min_open: u32,

    /// Leave out the rotations and reflections of earlier puzzles
    #[arg(long)]
    unique: bool,

    /// Print K puzzles, or as many different ones as it finds
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    limit: u64,

    /// The same seed gives the same puzzles [default: a new one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// How to write puzzles [default: by the name of --output, or else line]
    #[arg(long, short, ignore_case = true)]
    #[arg(value_parser = one_of::<PuzzleFormat>())]
    format: Option<PuzzleFormat>,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    processor: Processor,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let mut generate = Generate::new(self.size)
            .with(self.with)
            .min_open(self.min_open)
            .unique(self.unique)
            .limit(self.limit)
            .settings(self.processor.settings(session));
        if let Some(level) = self.level {
            generate = generate.level(level);
        }
        if let Some(clues) = self.random {
            generate = generate.random(clues);
        }
        if let Some(seed) = self.seed {
            generate = generate.seed(seed);
        }
        check_request::to_generate(&generate)?;
        let format = self.format.or(self.output.named_format()).unwrap_or_default();
        self.output.compare_name(format, session);
        let made =
            self.output.open_for_streaming(session)?.write(|out| write_puzzles(&generate, out, format))?;
        session.hide_progress();
        if made < self.limit {
            say(format_args!("made only {made} of {} puzzles; it finds no others that differ", self.limit));
        }
        Ok(Status::Answered)
    }
}
