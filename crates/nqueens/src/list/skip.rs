//! Finding where a listing is after some number of solutions, by counting subtrees instead of listing them.

use crate::board::{Masks, Puzzle, Remainder, Square, guess_solutions, members};
use crate::count::total;
use crate::error::Result;
use crate::machine::Resources;

/// Fewer solutions are listed and dropped sooner than they are counted.
pub(super) const WORTH_COUNTING: u128 = 2_000_000;

/// [`WORTH_COUNTING`] is for solutions of up to this many bytes, as a line of numbers is. Dropped solutions are encoded
/// too, so counting pays sooner for a picture.
const LINE_BYTES: usize = 64;

/// A smaller board has too few solutions to be worth counting.
pub(super) const LEAST_SIZE_TO_COUNT: usize = 13;

/// Counting stops when this many columns are left. Their solutions are listed and dropped in some milliseconds.
const UNCOUNTED_COLUMNS: usize = 15;

/// Up to this size, the classes give the whole listing sooner than a quarter of it is counted.
pub(super) const LARGEST_TO_LIST_AND_DROP: usize = 16;

/// A place after this share of a listing is soon counted from its end.
const NEAR_THE_END: f64 = 0.9;

/// A quarter of an empty board's listing, in units of [`guess_solutions`]. A position before that is best reached from
/// the start of the listing.
const WORTH_THE_TOTAL: f64 = 0.5;

/// A board has about twice its [`guess_solutions`]. None that was counted has more than this multiple, by far.
const PLAINLY_TOO_MANY: f64 = 16.0;

pub(super) fn is_worth_counting(skip: u128, solution_bytes: usize) -> bool {
    skip.saturating_mul(solution_bytes.div_ceil(LINE_BYTES) as u128) >= WORTH_COUNTING
}

/// Whether to list from the classes of an empty board just to drop so many solutions.
pub(super) fn is_dropped_from_classes(size: u32, skip: u128, solution_bytes: usize) -> bool {
    size as usize <= LARGEST_TO_LIST_AND_DROP
        && solution_bytes <= LINE_BYTES
        && (skip as f64) < NEAR_THE_END * 2.0 * guess_solutions(size)
}

/// Whether skipping so many solutions leaves none, as far as can be told without counting.
pub(super) fn is_plainly_past_the_end(remainder: &Remainder, skip: u128) -> bool {
    let orders: f64 = (1..=remainder.width()).map(|factor| factor as f64).product();
    let of_empty_board = PLAINLY_TOO_MANY * guess_solutions(remainder.puzzle().size()).max(1.0);
    skip as f64 > orders.min(of_empty_board)
}

/// A place in a listing.
#[derive(Debug)]
pub(super) struct Position {
    /// The rows, from 1, of the first columns.
    pub head: Vec<u32>,
    /// How many solutions with that head come before it, and how many there are.
    pub before: u128,
    of: u128,
}

/// Where solution number `index` is, counted from 0. `None` if there are not that many.
pub(super) fn locate(
    puzzle: &Puzzle,
    board: &Masks,
    index: u128,
    resources: &Resources,
) -> Result<Option<Position>> {
    let find =
        |board: &Masks, to_skip| Seeker { puzzle, resources, head: Vec::new(), to_skip }.find(board, false);
    if !puzzle.is_unconstrained() || (index as f64) < WORTH_THE_TOTAL * guess_solutions(puzzle.size()) {
        return find(board, index);
    }
    // An empty board's listing is its own reflection, so it can be entered at either end or in the middle. The first
    // quarter is reached from the start and the third from the middle. The fourth and the second are their reflections.
    let total = total(puzzle, false, resources)?;
    let Some(from_end) = total.checked_sub(index.saturating_add(1)) else { return Ok(None) };
    let (early, late) = (index.min(from_end), index.max(from_end));
    let (found, position) = if 4 * early < total {
        (early, find(board, early)?)
    } else {
        let middle = board.size / 2;
        let in_middle_row =
            if board.size % 2 == 1 { count(puzzle, &[middle as u32 + 1], resources)? } else { 0 };
        let mut lower_half = board.clone();
        lower_half.open[0] &= u32::MAX << middle;
        (late, find(&lower_half, late - (total - in_middle_row) / 2)?)
    };
    Ok(position.map(|position| if found == index { position } else { position.mirrored(puzzle.size()) }))
}

/// How many solutions begin with `head`.
fn count(puzzle: &Puzzle, head: &[u32], resources: &Resources) -> Result<u128> {
    let mut puzzle = puzzle.clone();
    for (&row, column) in head.iter().zip(1..) {
        puzzle.add_queen(Square::new(row, column))?;
    }
    total(&puzzle, false, resources)
}

struct Seeker<'a> {
    puzzle: &'a Puzzle,
    resources: &'a Resources,
    head: Vec<u32>,
    to_skip: u128,
}

impl Seeker<'_> {
    /// Searches below the current head, and passes over all of its solutions if the wanted one is not there.
    ///
    /// Unless that is known to be `inside`, the first subtree is entered rather than counted. So nothing much
    /// larger than what is skipped gets counted, however large the board.
    fn find(&mut self, board: &Masks, inside: bool) -> Result<Option<Position>> {
        let column = self.head.len();
        let is_last = board.size - (column + 1) <= UNCOUNTED_COLUMNS;
        for (index, row) in members(board.open[column]).enumerate() {
            let child = board.with_queen(row, column);
            self.head.push(row as u32 + 1);
            let position = if index == 0 && !inside && !is_last {
                self.find(&child, false)?
            } else {
                let solutions = count(self.puzzle, &self.head, self.resources)?;
                if let Some(rest) = self.to_skip.checked_sub(solutions) {
                    self.to_skip = rest;
                    None
                } else if is_last {
                    Some(Position { head: self.head.clone(), before: self.to_skip, of: solutions })
                } else {
                    self.find(&child, true)?
                }
            };
            self.head.pop();
            if position.is_some() {
                return Ok(position);
            }
        }
        Ok(None)
    }
}

impl Position {
    fn mirrored(self, size: u32) -> Self {
        debug_assert!(self.before < self.of);
        let head = self.head.iter().map(|row| size + 1 - row).collect();
        Self { head, before: self.of - 1 - self.before, of: self.of }
    }
}
