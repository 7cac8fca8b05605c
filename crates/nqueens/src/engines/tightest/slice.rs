//! The search itself. One *slice* of it makes a bounded number of branchings.

use std::ops::ControlFlow;

use super::lines::LineMasks;
use super::steps::Steps;
use super::tuning::{MAX_MATCHED_SQUARES, MOST_FAILURES, PRIOR_FAILURES};
use crate::machine::Draws;
use crate::simd::{Backend, kernel};

/// A board that waits to be searched, and the part of the whole search that it stands for.
#[derive(Clone)]
pub(super) struct Branch {
    pub board: Vec<u32>,
    pub share: f64,
}

/// How often each line has been the one to run out of squares.
#[derive(Clone)]
pub(super) struct Failures(pub Vec<u32>);

/// The state of one slice of the search.
pub(super) struct SearchSlice<'a, B> {
    backend: B,
    lines: &'a LineMasks,
    /// The boards that are left, one after another. The last is the one in hand.
    stack: Vec<u32>,
    shares: Vec<f64>,
    pub failures: Failures,
    /// A line's score is its number of open squares times its weight, plus its number. The line with the smallest score
    /// is the tightest. The low bits of a weight are zero, so the score also says which line that is:
    ///
    /// ```text
    ///   bit  31   30 ……………………………………   ……………… 0
    ///      │ 0 │ open squares × weight │ line number │
    /// ```
    weights: Vec<u32>,
    numbers: Vec<u32>,
    number_mask: u32,
    /// Picks squares at random, if present.
    random: Option<fastrand::Rng>,
    /// The share of the whole search that this slice has finished.
    pub finished_share: f64,
    pub branchings: u64,
}

impl<'a, B: Backend> SearchSlice<'a, B> {
    pub fn new(
        backend: B,
        lines: &'a LineMasks,
        branch: Branch,
        failures: Failures,
        random: Option<fastrand::Rng>,
    ) -> Self {
        let mut slice = Self {
            backend,
            lines,
            stack: branch.board,
            shares: vec![branch.share],
            failures,
            weights: vec![0; lines.stride],
            numbers: (0..lines.stride as u32).collect(),
            number_mask: lines.stride.next_power_of_two() as u32 - 1,
            random,
            finished_share: 0.0,
            branchings: 0,
        };
        (0..lines.stride).for_each(|line| slice.reweigh(line));
        slice
    }

    /// Searches until no board is left, it has branched `most_branchings` times, or `visit` breaks. For each solution,
    /// `visit` gets the place of the row in each column.
    pub fn run(
        &mut self,
        most_branchings: u64,
        visit: &mut dyn FnMut(&[u16]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Unrolling the loops pays only with vector instructions.
        let search = if const { B::HAS_VECTOR_INSTRUCTIONS } {
            match (self.lines.words_per_line, self.lines.stride) {
                (1, 32) => Self::search::<32>,
                (1, 48) => Self::search::<48>,
                (1, 64) => Self::search::<64>,
                (1, 80) => Self::search::<80>,
                (1, 96) => Self::search::<96>,
                (1, 112) => Self::search::<112>,
                (1, 128) => Self::search::<128>,
                _ => Self::search::<0>,
            }
        } else {
            Self::search::<0>
        };
        let mut stack = std::mem::take(&mut self.stack);
        let flow = search(self, &mut stack, most_branchings, visit);
        self.stack = stack;
        flow
    }

    fn search<const STRIDE: usize>(
        &mut self,
        stack: &mut Vec<u32>,
        most_branchings: u64,
        visit: &mut dyn FnMut(&[u16]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let lines = self.lines;
        let mut rows = Vec::new();
        let steps = Steps::<B, STRIDE> { backend: self.backend, lines };
        kernel!(steps.backend, || {
            let len = steps.len();
            while let Some(top) =
                self.shares.len().checked_sub(1).filter(|_| self.branchings < most_branchings)
            {
                if stack.len() < (top + 2) * len {
                    stack.resize((top + 2) * len, 0);
                }
                let (board, child) = stack[top * len..][..2 * len].split_at_mut(len);
                if let Err(line) = propagate(steps, board) {
                    self.fail(line);
                    self.finish_top();
                } else if let Some(score) = steps.least_score(board, &self.weights, &self.numbers) {
                    let line = score as usize % steps.stride().next_power_of_two();
                    self.branch(steps, board, child, line, score / self.weights[line]);
                } else {
                    self.finish_top();
                    rows.clear();
                    let queens = (0..lines.width).filter_map(|column| steps.first_open_on(board, column));
                    rows.extend(queens.map(|square| lines.squares[square].pick));
                    visit(&rows)?;
                }
            }
            ControlFlow::Continue(())
        })
    }

    /// The boards that are left, from the shallowest. It drops those on which the columns cannot all get different
    /// rows.
    ///
    /// Branching alone needs exponential time to see that, and between slices the test costs little.
    pub fn unfinished(&mut self) -> Vec<Branch> {
        let lines = self.lines;
        let mut branches = Vec::new();
        for (board, &share) in self.stack.chunks_exact(lines.board_len()).zip(&self.shares) {
            if branches.len() * lines.width.pow(2) > MAX_MATCHED_SQUARES || lines.can_match(board) {
                branches.push(Branch { board: board.to_vec(), share });
            } else {
                self.finished_share += share;
            }
        }
        branches
    }

    #[inline(always)]
    fn finish_top(&mut self) {
        self.finished_share += self.shares.pop().unwrap_or(0.0);
    }

    /// Puts a queen on one of the line's squares in `child`, and closes that square on `board`.
    #[inline(always)]
    fn branch<const STRIDE: usize>(
        &mut self,
        steps: Steps<B, STRIDE>,
        board: &mut [u32],
        child: &mut [u32],
        line: usize,
        open_squares: u32,
    ) {
        let square = match &mut self.random {
            Some(random) => self.lines.open_on(board, line).nth(random.index(0..open_squares as usize)),
            None => steps.first_open_on(board, line),
        };
        let square = square.expect("the tightest line has open squares");
        child.copy_from_slice(board);
        steps.place(child, square);
        for bit in self.lines.squares[square].bits {
            board[bit.word as usize] &= !bit.mask;
        }
        let top = self.shares.len() - 1;
        let share = self.shares[top] / f64::from(open_squares);
        self.shares[top] -= share;
        self.shares.push(share);
        self.branchings += 1;
    }

    #[inline(always)]
    fn fail(&mut self, line: usize) {
        self.failures.0[line] += 1;
        self.reweigh(line);
        if self.failures.0[line] >= MOST_FAILURES {
            for line in 0..self.lines.stride {
                self.failures.0[line] /= 2;
                self.reweigh(line);
            }
        }
    }

    #[inline(always)]
    fn reweigh(&mut self, line: usize) {
        // A score has 31 bits. The open squares need 8 of them, which leaves 23 for the weight.
        let weight = (PRIOR_FAILURES << 23) / (PRIOR_FAILURES + self.failures.0[line]);
        self.weights[line] = (weight & !self.number_mask) + self.number_mask + 1;
    }
}

/// Fills the lines that have one open square, until there are none. The error is a line that has no square.
///
/// A square that attacks every open square of some line could be closed too, but finding those costs more than it
/// prunes.
#[inline(always)]
fn propagate<B: Backend, const STRIDE: usize>(
    steps: Steps<B, STRIDE>,
    board: &mut [u32],
) -> Result<(), usize> {
    loop {
        let mut any_forced = 0;
        for first in (0..steps.stride().div_ceil(64)).map(|word| 64 * word) {
            let (mut forced, dead) = steps.forced_and_dead(board, first);
            if dead != 0 {
                return Err(first + dead.trailing_zeros() as usize);
            }
            any_forced |= forced;
            while forced != 0 {
                let line = first + forced.trailing_zeros() as usize;
                forced &= forced - 1;
                // If an earlier queen of this loop filled the line, she is placed again, which spares a branch.
                steps.place(board, steps.first_open_on(board, line).ok_or(line)?);
            }
        }
        if any_forced == 0 {
            return Ok(());
        }
    }
}
