//! Cutting a listing into jobs, in order, by walking through the first columns.

use std::sync::Arc;

use super::job::{ListJob, Work};
use super::sparse;
use crate::board::{Group, Masks, Remainder, Square};
use crate::engines::listing::tail::TailTask;
use crate::engines::tightest::{Exploration, LineMasks};
use crate::error::Result;
use crate::machine::Resources;

/// A board up to this size is a single job, done sooner than a thread could start.
pub(super) const ONE_JOB: usize = 12;

/// At each node, a trial search looks for all solutions below it. If it finds more than this many, it gives up, and the
/// walk goes on to the next column. The limit starts small, so that the first solutions come soon. On a board that is
/// too large for tails, it grows with the listing.
const FIRST_TRIAL: usize = 32;
const LARGEST_TRIAL: usize = 4096;

/// A board with queens in its first free columns.
#[derive(Clone)]
struct WalkNode {
    /// The open rows of every free column, by their place.
    open: Vec<u128>,
    /// The rows of the next column that the walk has yet to try.
    untried: u128,
    /// The part of the listing that lies before the next try, and the part that each try stands for.
    progress: f64,
    share: f64,
}

pub(super) struct Walk {
    remainder: Arc<Remainder>,
    group: Group,
    resources: Resources,
    masks: Option<Masks>,
    /// How many columns come before the tail.
    pub head_len: usize,
    /// For the trial searches, which spare the walk the subtrees that have no solutions on a tight or large board.
    lines: Option<LineMasks>,
    trial_size: usize,
    /// The root, then the node after each queen of the current prefix.
    path: Vec<WalkNode>,
    /// Whether the last node of the path is yet to be looked at.
    fresh: bool,
}

/// How many columns come before the tail. The join is fastest on jobs of some 100,000 solutions: longer
/// tails outgrow the cache, and shorter ones leave its vectors half empty.
pub(super) fn head_len(size: usize) -> usize {
    match size {
        ..=ONE_JOB => 0,
        13..=15 => 1,
        16 => 2,
        _ => size - 15,
    }
}

impl Walk {
    pub fn new(remainder: Arc<Remainder>, group: Group, resources: Resources) -> Result<Self> {
        let root = WalkNode::new(remainder.open_rows(), 0, 0.0, 1.0);
        let masks = Masks::of(remainder.puzzle());
        let size = remainder.fixed.len();
        let has_trials =
            size > ONE_JOB && (size >= sparse::FROM_SIZE || !remainder.puzzle().is_unconstrained());
        let lines = has_trials.then(|| LineMasks::of_narrow(&remainder, &resources)).transpose()?;
        Ok(Self {
            remainder,
            group,
            resources,
            masks,
            head_len: head_len(size),
            lines,
            trial_size: FIRST_TRIAL,
            path: vec![root],
            fresh: true,
        })
    }

    /// Moves a new walk on to the job with this head, which must have a solution.
    pub fn jump_to(&mut self, head: &[u32]) {
        debug_assert!(self.path.len() == 1 && self.fresh);
        let remainder = self.remainder.clone();
        for row in remainder.columns.iter().map_while(|&column| head.get(column as usize - 1)) {
            self.descend(remainder.rows.partition_point(|free| free < row));
        }
    }

    pub fn next_job(&mut self) -> Result<Option<ListJob>> {
        while let Some(node) = self.path.last() {
            self.resources.monitor.check()?;
            let untried = node.untried;
            if std::mem::take(&mut self.fresh)
                && let Some(work) = self.work()?
            {
                self.path.pop();
                return Ok(Some(ListJob {
                    work,
                    progress: self.path.last().map_or(1.0, |parent| parent.progress),
                }));
            } else if untried == 0 {
                self.path.pop();
            } else {
                self.descend(untried.trailing_zeros() as usize);
            }
        }
        Ok(None)
    }

    /// Puts a queen on `row` of the next column, passing over the rows before it.
    fn descend(&mut self, row: usize) {
        let column = self.path.len() - 1;
        let parent = &mut self.path[column];
        debug_assert!(parent.untried >> row & 1 == 1);
        let passed = parent.untried & (u128::MAX >> (127 - row));
        parent.untried ^= passed;
        parent.progress += parent.share * f64::from(passed.count_ones());
        let mut open = parent.open.clone();
        let end = parent.progress;
        let share = parent.share;
        self.remainder.place(&mut open, row, column);
        if column == 0 {
            self.close_earlier_images(&mut open, row);
        }
        self.fresh = !open.contains(&0);
        if self.fresh {
            self.path.push(WalkNode::new(open, column + 1, end - share, share));
        }
    }

    /// For a listing of classes. If some image of a solution had a higher queen in column 1, that image would come
    /// first. So we close every square that a symmetry maps to a higher row of column 1.
    fn close_earlier_images(&self, open: &mut [u128], first_row: usize) {
        let Remainder { rows, columns, fixed, .. } = &*self.remainder;
        if columns[0] != 1 {
            return;
        }
        for symmetry in self.group.besides_identity() {
            for &row in &rows[..first_row] {
                let image = symmetry.apply(Square::new(row, 1), fixed.len() as u32);
                if let (Ok(row), Ok(column)) =
                    (rows.binary_search(&image.row), columns.binary_search(&image.column))
                {
                    open[column] &= !(1 << row);
                }
            }
        }
    }

    /// All of the last node's subtree as one job, if it can be.
    fn work(&mut self) -> Result<Option<Work>> {
        if let Some(task) = self.task() {
            return Ok(Some(Work::Tail(task)));
        }
        let (Some(lines), Some(node)) = (&self.lines, self.path.last()) else { return Ok(None) };
        let board = lines.board(|row, column| node.open[column] >> row & 1 == 1);
        // A tight puzzle is searched far faster whole than column by column, so its root gets every chance.
        let is_whole_puzzle = self.path.len() == 1 && !self.remainder.puzzle().is_unconstrained();
        let most = if is_whole_puzzle { LARGEST_TRIAL } else { self.trial_size };
        let found = Exploration::new(lines, board, &self.resources).at_most(most)?;
        if let (Some(found), None) = (&found, &self.masks) {
            self.trial_size = (self.trial_size + found.len()).min(LARGEST_TRIAL);
        }
        Ok(found.map(Work::Found))
    }

    /// The last node as a task, if only the tail is left.
    fn task(&self) -> Option<TailTask> {
        let mut board = self.masks.clone()?;
        let open = &self.path.last()?.open;
        let head_len = self.head_len;
        if self.remainder.columns.get(self.path.len() - 1).is_some_and(|&next| next as usize <= head_len) {
            return None;
        }
        for (open, &column) in open.iter().zip(&self.remainder.columns) {
            let rows = self.remainder.rows.iter().enumerate().filter(|(place, _)| open >> place & 1 == 1);
            board.open[column as usize - 1] = rows.map(|(_, row)| 1 << (row - 1)).sum();
        }
        let head = board.open[..head_len].iter().map(|open| open.trailing_zeros() + 1).collect();
        Some(TailTask { board, head })
    }
}

impl WalkNode {
    fn new(open: Vec<u128>, column: usize, progress: f64, whole_share: f64) -> Self {
        let untried = open.get(column).copied().unwrap_or(0);
        Self { open, untried, progress, share: whole_share / f64::from(untried.count_ones().max(1)) }
    }
}
