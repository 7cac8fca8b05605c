use anyhow::Result;

use crate::input::Board;
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;

/// Print the puzzle as DIMACS CNF, for a SAT solver
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nqueens cnf 8 --queen b4 | cadical")]
pub struct Args {
    #[command(flatten)]
    board: Board,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        self.output.protect_inputs(self.board.path())?;
        let puzzle = self.board.puzzle()?;
        self.output.compare_name("DIMACS", session);
        self.output.open(session)?.write(|out| nqueens::write_cnf(puzzle, out))?;
        Ok(Status::Answered)
    }
}
