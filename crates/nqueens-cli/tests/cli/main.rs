//! The program, tested as a process.

#[cfg(unix)]
mod checkpoints;
mod count;
mod list;
#[cfg(target_os = "linux")]
mod output;
mod pictures;
mod program;
mod puzzles;
mod support;
