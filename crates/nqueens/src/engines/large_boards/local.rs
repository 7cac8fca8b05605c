//! Local search for wide boards, after Sosič and Gu. It finds solutions, but cannot prove that there is none.
//!
//! ```text
//! give each column a different random row
//! while some queen is attacked:
//!     swap her row with that of a random column
//!     undo the swap if it made more clashes
//! ```
//!
//! The optimisations:
//!
//! 1. Start well. Each column tries a few random rows, and takes the first that is safe.
//! 2. Count the queens on each diagonal, so that a swap takes constant time.
//! 3. Keep a list of the columns that may be attacked, so that we never look for one.
//!
//! The constants below affect the speed, and which solution a seed gives. They were chosen on an AMD EPYC (Zen 3).

use crate::board::{Occupancy, Remainder, Square, in_chunks};
use crate::error::Result;
use crate::machine::{Draws, Monitor};

/// Random rows that a column tries at the start, before it settles for a clash.
const FIRST_ATTEMPTS: usize = 100;

/// A column tries only among this many of the shuffled rows, so that those stay in the processor's cache.
const CANDIDATES: usize = 1024;

/// One swap in this many is made even if it adds a clash, to get out of dead ends.
const NOISE: u32 = 4096;

/// Steps between looks at the monitor.
const STEPS_PER_CHECK: u64 = 1 << 12;

pub(crate) struct LocalSearch<'a> {
    remainder: &'a Remainder,
    /// The row of each free column.
    rows: Vec<u32>,
    /// Queens on each rising diagonal, then on each falling one. No count comes near `u16::MAX`.
    queens_on: Vec<u16>,
    /// Columns that may be in a clash. Every clash involves one of them.
    suspects: Vec<usize>,
    random: fastrand::Rng,
}

impl<'a> LocalSearch<'a> {
    pub fn new(remainder: &'a Remainder, random: fastrand::Rng, monitor: &Monitor) -> Result<Self> {
        let mut rows = Vec::with_capacity(remainder.width());
        for_each_place(remainder, monitor, |place| rows.push(remainder.rows[place]))?;
        let queens_on = vec![0; 4 * remainder.fixed.len() + 1];
        let mut search = Self { remainder, rows, queens_on, suspects: Vec::new(), random };
        search.place_greedily(monitor)?;
        for queen in remainder.puzzle().queens() {
            search.mark(queen.row, queen.column, 1);
        }
        for_each_place(remainder, monitor, |place| {
            search.mark(search.rows[place], remainder.columns[place], 1);
        })?;
        Ok(search)
    }

    /// Goes on for about `steps` swaps, and returns the whole board's rows if no clash is left.
    pub fn run(&mut self, steps: u64, monitor: &Monitor) -> Result<Option<Vec<u32>>> {
        for step in 0..steps {
            if step % STEPS_PER_CHECK == 0 {
                monitor.check()?;
            }
            if self.suspects.is_empty() {
                return self.whole_board(monitor).map(Some);
            }
            self.try_swap();
        }
        Ok(None)
    }

    fn whole_board(&self, monitor: &Monitor) -> Result<Vec<u32>> {
        let Self { remainder, rows, .. } = self;
        let mut board = vec![0; remainder.fixed.len()];
        remainder.puzzle().queens().for_each(|queen| board[queen.column as usize - 1] = queen.row);
        for_each_place(remainder, monitor, |place| {
            board[remainder.columns[place] as usize - 1] = rows[place];
        })?;
        Ok(board)
    }

    /// The attempts use a bit for each diagonal, because on a large board the counters would not fit the processor's
    /// cache.
    fn place_greedily(&mut self, monitor: &Monitor) -> Result<()> {
        let Self { remainder, rows, random, suspects, .. } = self;
        for_each_place(remainder, monitor, |place| rows.swap(place, random.index(0..place + 1)))?;
        let mut taken = Occupancy::new(remainder.puzzle().size());
        remainder.puzzle().queens().for_each(|queen| taken.add_diagonals(queen));
        for_each_place(remainder, monitor, |place| {
            let column = remainder.columns[place];
            let candidates = place..rows.len().min(place + CANDIDATES);
            let is_safe = (0..FIRST_ATTEMPTS).any(|_| {
                rows.swap(place, random.index(candidates.clone()));
                let square = Square::new(rows[place], column);
                !taken.attacks_diagonally(square) && !remainder.puzzle().forbids(square)
            });
            if !is_safe {
                suspects.push(place);
            }
            taken.add_diagonals(Square::new(rows[place], column));
        })
    }

    fn try_swap(&mut self) {
        let entry = self.random.index(0..self.suspects.len());
        let first = self.suspects[entry];
        let second = self.random.index(0..self.rows.len());
        let first_clashes = self.lift(first);
        if first_clashes == 0 || first == second {
            self.put(first);
            if first_clashes == 0 {
                self.suspects.swap_remove(entry);
            }
            return;
        }
        let before = first_clashes + self.lift(second);
        self.rows.swap(first, second);
        let after = self.put(first) + self.put(second);
        if after <= before + u32::from(self.random.u32(..NOISE) == 0) {
            if after > 0 && !self.suspects.contains(&second) {
                self.suspects.push(second);
            }
            return;
        }
        self.lift(first);
        self.lift(second);
        self.rows.swap(first, second);
        self.put(first);
        self.put(second);
    }

    /// Takes a column's queen off the board, and returns the clashes that she was in.
    fn lift(&mut self, place: usize) -> u32 {
        let (row, column) = (self.rows[place], self.remainder.columns[place]);
        self.mark(row, column, -1);
        self.clashes(row, column)
    }

    /// Puts a column's queen on the board, and returns the clashes that she adds.
    fn put(&mut self, place: usize) -> u32 {
        let (row, column) = (self.rows[place], self.remainder.columns[place]);
        let clashes = self.clashes(row, column);
        self.mark(row, column, 1);
        clashes
    }

    fn diagonals(&self, row: u32, column: u32) -> [usize; 2] {
        let row = row as usize;
        let column = column as usize;
        let size = self.remainder.fixed.len();
        [row + column - 2, 3 * size + row - column]
    }

    fn mark(&mut self, row: u32, column: u32, change: i16) {
        for diagonal in self.diagonals(row, column) {
            self.queens_on[diagonal] = self.queens_on[diagonal].wrapping_add_signed(change);
        }
    }

    fn clashes(&self, row: u32, column: u32) -> u32 {
        let queens: u32 =
            self.diagonals(row, column).into_iter().map(|diagonal| u32::from(self.queens_on[diagonal])).sum();
        queens + u32::from(self.remainder.puzzle().forbids(Square::new(row, column)))
    }
}

fn for_each_place(remainder: &Remainder, monitor: &Monitor, mut step: impl FnMut(usize)) -> Result<()> {
    in_chunks(remainder.width(), || monitor.check(), |places| places.for_each(&mut step))
}
