//! A file for each command: parse, call the library, print.

mod completions;
mod count;
mod info;
mod list;

use anyhow::Result;

use crate::session::Session;
use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    List(list::Args),
    Count(count::Args),
    Info(info::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, session: &Session) -> Result<Status> {
        match self {
            Self::List(args) => args.run(session),
            Self::Count(args) => args.run(session),
            Self::Info(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
