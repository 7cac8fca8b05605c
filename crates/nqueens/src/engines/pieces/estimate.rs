//! Estimating how many solutions a piece has, and what listing them costs.
//!
//! We fill the columns breadth first, but follow only a random sample of the partial boards:
//!
//! ```text
//! boards = [the empty board]; weight = 1
//! for each free column:
//!     boards = every way to add a queen in this column to one of the boards
//!     if there are too many: keep one in k at random, and multiply the weight by k
//! estimate = weight × the number of boards
//! ```
//!
//! The estimate is unbiased, and is usually within a factor of two of the truth. It may be 0 for a piece with few
//! solutions.

use super::piece::{Piece, SearchSize};
use super::tuning::{
    CELLS_PER_SAMPLE, COST_OF_A_CELL, COST_OF_A_HARD_SOLUTION_BY_LINES, COST_OF_A_LIST,
    COST_OF_A_PARTIAL_BOARD_BY_LINES, COST_OF_A_SOLUTION, COST_OF_A_SOLUTION_BY_LINES, COST_TO_START,
    SAMPLE_LIMITS,
};
use crate::board::{MAX_LINES, guess_solutions, members};

#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceEstimate {
    pub solutions: f64,
    /// How many boards backtracking would visit. That says how hard the solutions are to find.
    partial_boards: f64,
    size: SearchSize,
}

impl PieceEstimate {
    pub fn of(piece: &Piece) -> Self {
        let (size, [least, most]) = (SearchSize::of(&piece.rows, &piece.columns), SAMPLE_LIMITS);
        let boards = sample(piece, ((size.cells / CELLS_PER_SAMPLE) as usize).clamp(least, most));
        Self { solutions: boards[piece.width() - 1], partial_boards: boards.iter().sum(), size }
    }

    /// For the classes of an empty board. Their search takes an eighth of the cells and half of the lists, and finds an
    /// eighth of the solutions. No other search finds the classes.
    pub fn of_classes(size: usize) -> Self {
        let lines = Vec::from_iter(1..=size as u32);
        let SearchSize { cells, lists } = SearchSize::of(&lines, &lines);
        Self {
            solutions: 2.0 * guess_solutions(size as u32) / 8.0,
            partial_boards: f64::INFINITY,
            size: SearchSize { cells: cells / 8.0, lists: lists / 2.0 },
        }
    }

    /// For one of so many equal parts of the piece. A part has fewer solutions, but as many cells.
    pub fn part(self, parts: f64) -> Self {
        Self { solutions: self.solutions / parts, partial_boards: self.partial_boards / parts, ..self }
    }

    /// Whether the tightest-line search would find `wanted` solutions, even hard ones, sooner than the colours would
    /// find any. It needs no sample.
    pub fn is_too_wide(piece: &Piece, wanted: f64) -> bool {
        Self::most_cost_by_lines(wanted) < cost_of_search(SearchSize::of(&piece.rows, &piece.columns))
    }

    /// The time to find so many hard solutions with the tightest-line search, in the units of [`Self::cost`].
    pub fn most_cost_by_lines(solutions: f64) -> f64 {
        COST_OF_A_HARD_SOLUTION_BY_LINES * solutions
    }

    /// The time to find the solutions by colours, in about nanoseconds.
    pub fn cost(self) -> f64 {
        cost_of_search(self.size) + COST_OF_A_SOLUTION * self.solutions
    }

    /// Whether the search costs more than the solutions. A half of the piece then takes nearly as long as the whole.
    pub fn is_mostly_search(self) -> bool {
        cost_of_search(self.size) > COST_OF_A_SOLUTION * self.solutions
    }

    /// Whether the tightest-line search would be quicker. Unlike the colours, it can stop after `wanted` solutions.
    pub fn is_quicker_by_lines(self, wanted: f64) -> bool {
        let for_all = COST_OF_A_SOLUTION_BY_LINES * self.solutions
            + COST_OF_A_PARTIAL_BOARD_BY_LINES * self.partial_boards;
        for_all * (wanted / self.solutions).min(1.0) < self.cost()
    }
}

fn cost_of_search(size: SearchSize) -> f64 {
    COST_TO_START + COST_OF_A_LIST * size.lists + COST_OF_A_CELL * size.cells
}

/// The lines that the queens of a partial board hold.
#[derive(Clone, Copy, Default)]
struct Held {
    rows: u32,
    /// A square is on the bit `row + column`.
    rising: u64,
    /// A square is on the bit `row + MAX_LINES - column`.
    falling: u64,
}

/// About how many boards there are with one free column filled, with two, and so on. We follow `len` of them.
fn sample(piece: &Piece, len: usize) -> Vec<f64> {
    let mut columns = Vec::from_iter(piece.columns.iter().map(|&column| column as usize - 1));
    // The middle columns attack the most. Filling them first leaves fewer boards that come to nothing.
    let middle = columns[columns.len() / 2];
    columns.sort_by_key(|column| column.abs_diff(middle));
    // The same seed each time makes a listing take the same steps each time.
    let mut random = fastrand::Rng::with_seed(0);
    let (mut boards, mut longer, mut weight) = (vec![Held::default()], Vec::new(), 1.0);
    let mut estimates = Vec::with_capacity(columns.len());
    for column in columns {
        let (open, to_falling) = (piece.board.open[column], MAX_LINES - column);
        let safe =
            |held: &Held| open & !(held.rows | (held.rising >> column | held.falling >> to_falling) as u32);
        // We keep every `step`-th of the longer boards, from a random one on, and never make the others.
        let all: u32 = boards.iter().map(|held| safe(held).count_ones()).sum();
        let step = (f64::from(all) / len as f64).max(1.0);
        let (mut next_kept, mut passed) = (random.f64() * step, 0);
        longer.clear();
        for held in &boards {
            let rows = safe(held);
            while (next_kept as u32) < passed + rows.count_ones() {
                let queen =
                    members(rows).nth((next_kept as u32 - passed) as usize).map_or(0, |row| 1u64 << row);
                longer.push(Held {
                    rows: held.rows | queen as u32,
                    rising: held.rising | queen << column,
                    falling: held.falling | queen << to_falling,
                });
                next_kept += step;
            }
            passed += rows.count_ones();
        }
        std::mem::swap(&mut boards, &mut longer);
        weight *= step;
        estimates.push(weight * boards.len() as f64);
    }
    estimates
}
