use anyhow::Result;

use crate::output::print;
use crate::status::Status;

/// Print the script that counts in shards on a Slurm cluster
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nqueens slurm-script > nqueens-slurm
  bash nqueens-slurm --help")]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Status> {
        print(include_str!("../../nqueens-slurm").trim_end())?;
        Ok(Status::Answered)
    }
}
