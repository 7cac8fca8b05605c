//! The `nqueens` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    nqueens_cli::run(std::env::args_os()).into()
}
