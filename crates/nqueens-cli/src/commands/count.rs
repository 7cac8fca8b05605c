use anyhow::Result;
use nqueens::Count;
use serde_json::json;

use crate::arguments::Machine;
use crate::input::Board;
use crate::output::print;
use crate::session::Session;
use crate::status::Status;

/// Print the number of solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens count 16          14772512
  nqueens count 8 --unique  12")]
pub struct Args {
    #[command(flatten)]
    board: Board,

    /// Count classes of solutions under rotation and reflection
    #[arg(long)]
    unique: bool,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    machine: Machine,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let puzzle = self.board.puzzle()?;
        session.show_progress();
        let total = Count::new(&puzzle).unique(self.unique).settings(self.machine.settings(session)).run()?;
        session.hide_progress();
        if self.json {
            print(json!({ "n": puzzle.size(), "unique": self.unique, "count": total.to_string() }))?;
        } else {
            print(total)?;
        }
        Ok(Status::Answered)
    }
}
