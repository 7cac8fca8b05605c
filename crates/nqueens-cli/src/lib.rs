//! The `nqueens` command line. It is a library so that the Python package can ship the same program.

mod answer_file;
mod answer_lines;
mod arguments;
mod command_line;
mod commands;
mod each_line;
mod input;
mod output;
mod overwriting;
mod pipe;
mod process_tree;
mod progress;
mod puzzle_file;
mod report;
mod session;
mod signals;
mod status;
mod terminal;
mod wording;

use std::ffi::OsString;
use std::time::Instant;

use clap::CommandFactory;

use self::command_line::CommandLine;
use self::session::Session;
use self::status::Status;

/// Runs the program on `args`, whose first is the program's name, and returns its exit status.
///
/// It takes over the process's standard streams and its handling of the signals that would end it. After
/// Ctrl-C on a terminal it does not return, but dies of that signal.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let start = Instant::now();
    let line = match CommandLine::read(args.into_iter().map(Into::into).collect()) {
        Ok(line) => line,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { Status::Failed } else { Status::Answered }.code();
        }
    };
    let status = Session::run(line.quiet, line.time.then_some(start), |session| {
        let status = line.run(session)?;
        output::confirm_standard_output()?;
        Ok(status)
    });
    status.code()
}

/// The commands and their options, from which the man pages are made.
#[doc(hidden)]
pub fn options() -> clap::Command {
    CommandLine::command()
}
