mod count;
mod judging;
mod ours;
mod program;
mod verdict;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, ensure};
use nqueens::limits::{MAX_CHECKED, MAX_EMPTY_BOARD};
use nqueens::{Base, Settings, Star};

use self::judging::{Expected, Judging};
use self::program::{Ending, Program};
use self::verdict::{Kind, Verdict};
use crate::arguments::{ByOption, one_of, parse_seconds};
use crate::input::{parse_base, parse_sizes};
use crate::output::print_verdict;
use crate::session::Session;
use crate::status::Status;

/// Run your own solver on each size, and say whether it is right
#[derive(clap::Args)]
// Clap takes a plain `{n}` for a line break, so each has an invisible code in it.
#[command(after_help = "\
The program gets the size as a line on its standard input, and in place of {\x1b[0mn} in its arguments.
Its output is read as `check` reads a file. The test stops at the first size that fails.

Examples:
  nqueens test 1..10 -- ./mine
  nqueens test 1..8 --base 0 --any-order -- python3 mine.py {\x1b[0mn}
  nqueens test 1..14 --expect count --timeout 60 -- java Queens

Exit status: 0 all sizes pass, 1 one fails, 2 the program cannot be started.")]
pub struct Args {
    /// A size, or a range such as 1..10
    sizes: String,

    /// The program and its arguments. No shell is involved
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,

    /// What the program prints
    #[arg(long, default_value = "all", ignore_case = true)]
    expect: Expected,

    /// The order of the solutions does not matter
    #[arg(long)]
    any_order: bool,

    /// Stop a run after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", allow_negative_numbers = true, value_parser = parse_seconds)]
    timeout: Duration,

    /// What the program counts rows and columns from
    #[arg(long, default_value = "1", value_name = "0|1", value_parser = parse_base)]
    base: Base,

    #[command(flatten)]
    by: ByOption,

    /// What * means in a grid
    #[arg(long, ignore_case = true, value_parser = one_of::<Star>())]
    star: Option<Star>,

    /// Print a JSON object for each size
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let sizes = parse_sizes(&self.sizes)?;
        ensure!(*sizes.end() <= MAX_CHECKED, "`test` goes up to n = {MAX_CHECKED}");
        ensure!(
            *sizes.end() <= MAX_EMPTY_BOARD || self.expect == Expected::One,
            "all solutions or their count go up to n = {MAX_EMPTY_BOARD}; --expect one takes larger boards"
        );
        for size in sizes {
            if !self.passes(size, session)? {
                return Ok(Status::No);
            }
        }
        Ok(Status::Answered)
    }

    fn passes(&self, size: u32, session: &Session) -> Result<bool> {
        let Self { expect: expected, any_order, timeout, base, star, .. } = *self;
        let judging = Judging { size, expected, any_order, base, by: self.by.by, star };
        let program = Program { words: &self.program, timeout };
        let (run, output) =
            program.run(size, judging.most_bytes(), session, |output| judging.read(output))?;
        let verdict =
            match output.filter(|_| matches!(run.ending, Ending::Exited(status) if status.success())) {
                Some(output) => judging.judge(output?, Settings::new().monitor(session.monitor.clone()))?,
                None => Verdict::of_bad_ending(&run, timeout),
            };
        let ours = ours::time(size, expected, timeout)?;
        print_verdict(if self.json {
            verdict.json(size, &run, ours).to_string()
        } else {
            verdict.text(size, &run, ours)
        })?;
        Ok(verdict.kind == Kind::Right)
    }
}
