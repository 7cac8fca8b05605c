//! The program, tested as a process.

mod list;
#[cfg(target_os = "linux")]
mod output;
mod program;
mod support;
