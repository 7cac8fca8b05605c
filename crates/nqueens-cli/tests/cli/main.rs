//! The program, tested as a process.

mod approximate;
mod check;
mod checkpoints;
mod count;
mod each_line;
mod gpu;
mod grading;
mod inputs;
mod list;
mod making;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod output;
mod pictures;
mod program;
mod puzzles;
#[cfg(unix)]
mod released;
mod support;
#[cfg(unix)]
mod testing;
mod trace;
