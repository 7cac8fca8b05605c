//! A file for each command: parse, call the library, print.

pub mod check;
pub mod cnf;
pub mod completions;
pub mod count;
pub mod generate;
pub mod info;
pub mod list;
pub mod merge;
pub mod sample;
pub mod show;
pub mod slurm_script;
pub mod solve;
pub mod test;
pub mod trace;
