//! Tails with few solutions, as at the start of a large board's listing. The join takes milliseconds however
//! few it finds, and the tightest-line search only microseconds for each.

use crate::board::members;
use crate::engines::listing::tail::{Tail, TailSearch, TailTask};
use crate::engines::tightest::{Exploration, LineMasks};
use crate::machine::Resources;

/// Smaller boards have enough solutions in nearly every tail.
pub(super) const FROM_SIZE: usize = 20;

/// About where the two searches take equally long.
const FEW_SOLUTIONS: usize = 1000;

/// Hands a task to `dense` if it, or the task before it, turns out to have many solutions.
pub(super) struct SparseFirst {
    dense: Box<dyn TailSearch>,
    resources: Resources,
    expects_few: bool,
}

impl SparseFirst {
    pub fn new(dense: Box<dyn TailSearch>, resources: &Resources) -> Self {
        Self { dense, resources: Resources { threads: 1, ..resources.clone() }, expects_few: true }
    }

    fn few(&self, task: &TailTask) -> Option<Vec<Vec<u16>>> {
        let rows: Vec<_> = members(task.free_rows()).map(|row| row as u32).collect();
        let columns: Vec<_> = (task.head.len() as u32..task.board.size as u32).collect();
        let lines = LineMasks::new(&rows, &columns, |row, column| {
            task.board.open[columns[column] as usize] >> rows[row] & 1 == 1
        })?;
        // If this is cancelled, the join still completes the job.
        Exploration::new(&lines, lines.board(|_, _| true), &self.resources).at_most(FEW_SOLUTIONS).ok()?
    }
}

impl TailSearch for SparseFirst {
    fn search(&mut self, task: &TailTask, tails: &mut Vec<Tail>) {
        if let Some(solutions) = self.expects_few.then(|| self.few(task)).flatten() {
            let pack = |picks: &Vec<u16>| Tail::from_places(picks.iter().map(|&pick| pick.into()));
            tails.clear();
            tails.extend(solutions.iter().map(pack));
            tails.sort_unstable();
        } else {
            self.dense.search(task, tails);
        }
        self.expects_few = tails.len() <= FEW_SOLUTIONS;
    }
}
