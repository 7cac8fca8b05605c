//! The whole command line, and which command it leads to.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};

use crate::commands::{
    check, cnf, completions, count, generate, info, list, merge, sample, show, slurm_script, solve, test,
    trace,
};
use crate::session::Session;
use crate::status::Status;

/// List, count, solve and check N-Queens boards.
///
/// A solution gives the row of the queen in each column, counted from 1.
#[derive(Parser)]
#[command(
    name = "nqueens",
    bin_name = "nqueens",
    version,
    max_term_width = 100,
    arg_required_else_help = true
)]
#[command(override_usage = "nqueens <N> [OPTIONS]\n       nqueens <COMMAND> [OPTIONS]")]
#[command(after_help = "\
Examples:
  nqueens 8                 All 92 solutions of the 8×8 board
  nqueens count 16          How many the 16×16 board has
  nqueens solve puzzle.txt  One solution of a puzzle
  nqueens test 1..8 -- ./a  Is the program ./a right?
  nqueens help list         The options of a command

Exit status: 0 answered, 1 no, 2 bad input or I/O failure, 3 not known yet, 130 or 143 interrupted.")]
pub struct CommandLine {
    #[command(subcommand)]
    command: Command,

    /// Print no progress or notes on standard error
    #[arg(long, short, global = true, help_heading = "Reporting")]
    pub quiet: bool,

    /// Print the elapsed time on standard error
    #[arg(long, global = true, help_heading = "Reporting")]
    pub time: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    List(list::Args),
    Count(count::Args),
    Solve(solve::Args),
    Sample(sample::Args),
    Generate(generate::Args),
    Test(test::Args),
    Check(check::Args),
    Show(show::Args),
    Trace(trace::Args),
    Cnf(cnf::Args),
    Merge(merge::Args),
    SlurmScript(slurm_script::Args),
    Info(info::Args),
    Completions(completions::Args),
}

impl CommandLine {
    /// The first of `args` is the program's name.
    pub fn read(args: Vec<OsString>) -> Result<Self, clap::Error> {
        Self::try_parse_from(with_default_command(args))
    }

    pub fn run(self, session: &Session) -> Result<Status> {
        match self.command {
            Command::List(args) => args.run(session),
            Command::Count(args) => args.run(session),
            Command::Solve(args) => args.run(session),
            Command::Sample(args) => args.run(session),
            Command::Generate(args) => args.run(session),
            Command::Test(args) => args.run(session),
            Command::Check(args) => args.run(session),
            Command::Show(args) => args.run(session),
            Command::Trace(args) => args.run(session),
            Command::Cnf(args) => args.run(session),
            Command::Merge(args) => args.run(session),
            Command::SlurmScript(args) => args.run(),
            Command::Info(args) => args.run(),
            Command::Completions(args) => args.run(Self::command()),
        }
    }
}

/// `nqueens 8` is `nqueens list 8`. A near miss of a command's name is left for clap to correct.
fn with_default_command(mut args: Vec<OsString>) -> Vec<OsString> {
    let reporting = ["--quiet", "-q", "--time"];
    let first = args.iter().skip(1).find(|arg| !reporting.iter().any(|flag| arg == flag));
    let Some(first) = first.map(|arg| arg.to_string_lossy()) else { return args };
    let names_a_command = CommandLine::command().try_get_matches_from(["nqueens", &first]).map_or_else(
        |error| match error.kind() {
            ErrorKind::InvalidSubcommand => {
                error.get(ContextKind::SuggestedSubcommand).is_some() && !Path::new(&*first).is_file()
            }
            kind => kind != ErrorKind::UnknownArgument,
        },
        |_| true,
    );
    if !names_a_command {
        args.insert(1, "list".into());
    }
    args
}
