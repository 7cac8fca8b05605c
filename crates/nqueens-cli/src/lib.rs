//! The `nqueens` command line. It is a library so that the Python package can ship the same program.

mod arguments;
mod commands;
mod input;
mod output;
mod session;
mod status;
mod terminal;

use std::ffi::OsString;
use std::time::Instant;

use clap::{CommandFactory, Parser};

use self::commands::Command;
use self::session::Session;
use self::status::Status;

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
  nqueens help list         The options of a command

Exit status: 0 answered, 1 no, 2 bad input or I/O failure, 3 not known yet, 130 or 143 interrupted.")]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Show no progress and no hints
    #[arg(long, short, global = true, help_heading = "Reporting")]
    quiet: bool,

    /// Print the elapsed time on standard error
    #[arg(long, global = true, help_heading = "Reporting")]
    time: bool,
}

/// Runs the program on `args`, whose first is the program's name, and returns its exit status.
///
/// It takes over the process's standard streams and its handling of SIGINT and SIGTERM.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let start = Instant::now();
    let cli = match Cli::try_parse_from(with_default_command(args.into_iter().map(Into::into).collect())) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { Status::Failed } else { Status::Answered }.code();
        }
    };
    let status = Session::run(cli.quiet, |session| cli.command.run(session));
    if cli.time {
        terminal::say(format_args!("{:.3} s", start.elapsed().as_secs_f64()));
    }
    status.code()
}

/// `nqueens 8` is `nqueens list 8`. A near miss of a command's name is left for clap to correct.
fn with_default_command(mut args: Vec<OsString>) -> Vec<OsString> {
    let reporting = ["--quiet", "-q", "--time"];
    let first = args.iter().skip(1).find(|arg| !reporting.iter().any(|flag| arg == flag));
    let Some(first) = first.map(|arg| arg.to_string_lossy()) else { return args };
    let names_a_command = Cli::command().try_get_matches_from(["nqueens", &first]).map_or_else(
        |error| {
            use clap::error::{ContextKind, ErrorKind};
            match error.kind() {
                ErrorKind::InvalidSubcommand => {
                    error.get(ContextKind::SuggestedSubcommand).is_some()
                        && !std::path::Path::new(&*first).is_file()
                }
                kind => kind != ErrorKind::UnknownArgument,
            }
        },
        |_| true,
    );
    if !names_a_command {
        args.insert(1, "list".into());
    }
    args
}
