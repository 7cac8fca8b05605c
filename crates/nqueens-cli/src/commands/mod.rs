//! A file for each command: parse, call the library, print.

mod check;
mod cnf;
mod completions;
mod count;
mod info;
mod list;
mod merge;
mod show;
mod solve;
mod trace;

use anyhow::Result;

use crate::session::Session;
use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    List(list::Args),
    Count(count::Args),
    Solve(solve::Args),
    Check(check::Args),
    Show(show::Args),
    Trace(trace::Args),
    Cnf(cnf::Args),
    Merge(merge::Args),
    Info(info::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, session: &Session) -> Result<Status> {
        match self {
            Self::List(args) => args.run(session),
            Self::Count(args) => args.run(session),
            Self::Solve(args) => args.run(session),
            Self::Check(args) => args.run(session),
            Self::Show(args) => args.run(session),
            Self::Trace(args) => args.run(session),
            Self::Cnf(args) => args.run(session),
            Self::Merge(args) => args.run(session),
            Self::Info(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
