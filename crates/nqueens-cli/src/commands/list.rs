use anyhow::Result;
use nqueens::List;
use nqueens::front_end::{check_request, read_at_the_end};
use nqueens::limits::{MAX_EMPTY_BOARD, MAX_FREE_COLUMNS};

use crate::arguments::{ByOption, FormatOption, Machine};
use crate::input::Board;
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;

/// Print every solution, in order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens list 4 --format json            [[2, 4, 1, 3], [3, 1, 4, 2]]
  nqueens list 8 --format grid --limit 1  The first solution, as a board
  nqueens list 16 --output all.jsonl      14,772,512 solutions, into a file")]
pub struct Args {
    #[command(flatten)]
    board: Board,

    #[command(flatten)]
    format: FormatOption,

    #[command(flatten)]
    by: ByOption,

    /// Print at most K solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Leave out the first K solutions
    #[arg(long, value_name = "K", default_value_t = 0, allow_negative_numbers = true)]
    skip: u128,

    /// Print only the first solution of each class under rotation and reflection
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    machine: Machine,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        self.output.protect_inputs(self.board.path())?;
        let puzzle = self.board.puzzle_by(self.by.by)?;
        let format = self.format.choose(&self.output, session);
        let mut list = List::new(&puzzle)
            .by(self.by.by)
            .skip(self.skip)
            .unique(self.unique)
            .settings(self.machine.settings(session));
        if let Some(limit) = self.limit {
            list = list.limit(limit);
        }
        if self.output.appears_at_the_end() {
            list = read_at_the_end(list);
        }
        check_request::to_list(&list)?;
        let needs_a_limit = (MAX_EMPTY_BOARD + 1..=MAX_FREE_COLUMNS).contains(&puzzle.size());
        if puzzle.is_unconstrained() && needs_a_limit && self.limit.is_some() {
            session.warn("the first solutions in order can take very long here; `nqueens solve` is the quick way to any one");
        }
        let written = self
            .output
            .open_for_streaming(session)?
            .write(|out| list.write_to(out, format, self.board.constraints.base))?;
        session.hide_progress();
        if written == 0 && self.limit != Some(0) {
            let board = if puzzle.is_unconstrained() {
                format!("the {0}×{0} board", puzzle.size())
            } else {
                "this puzzle".into()
            };
            let after = if self.skip > 0 { format!(" after the first {}", self.skip) } else { String::new() };
            session.hint(format_args!("{board} has no solution{after}"));
        }
        Ok(Status::Answered)
    }
}
