//! Finding what is wrong with queens, in linear time.

use super::fault::Fault;
use crate::board::{LINES_PER_CHECK, Occupancy, Placement, Puzzle, Square};
use crate::error::{Error, Result};
use crate::limits::{MAX_CHECKED, MAX_EMPTY_BOARD};

/// What is wrong with `rows` as a solution of a board, or `None` if nothing is. It takes linear time.
///
/// ```
/// assert_eq!(nqueens::check(4, &[2, 4, 1, 3])?, None);
/// let fault = nqueens::check(4, &[1, 3, 2, 4])?.unwrap();
/// assert_eq!(fault.to_string(), "the queens on row 3, column 2 and row 2, column 3 share a diagonal");
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// [`Error::TooLarge`] past n = 100,000,000.
pub fn check(board: impl Into<Puzzle>, rows: &[u32]) -> Result<Option<Fault>> {
    check_large(&board.into(), rows, || Ok(()))
}

/// As [`check`], but it calls `go_on` now and then. Once that fails, it must go on failing.
pub(crate) fn check_large(
    puzzle: &Puzzle,
    rows: &[u32],
    go_on: impl Fn() -> Result<()>,
) -> Result<Option<Fault>> {
    let queens = rows.iter().zip(1..).map(|(&row, column)| Square::new(row, column));
    let is_wanted =
        |queen: &Square| !(queen.column as usize).is_multiple_of(LINES_PER_CHECK) || go_on().is_ok();
    let fault = find_fault(puzzle, rows.len(), queens.take_while(is_wanted))?;
    // Queens that were cut short seem to leave a column empty.
    if fault.is_some() {
        go_on()?;
    }
    Ok(fault)
}

impl Placement {
    /// What is wrong with these queens as a solution of the puzzle, or `None` if nothing is.
    ///
    /// # Errors
    /// As [`check`].
    pub fn check(&self, puzzle: &Puzzle) -> Result<Option<Fault>> {
        if self.size() == puzzle.size() && puzzle.is_unconstrained() && solves_small_board(self) {
            return Ok(None);
        }
        find_fault(puzzle, self.size() as usize, self.queens().iter().copied())
    }
}

/// The quick answer for the millions of lines of a listing. Where it is no, [`find_fault`] decides.
fn solves_small_board(placement: &Placement) -> bool {
    let size = placement.size();
    if size > MAX_EMPTY_BOARD || placement.queens().len() != size as usize {
        return false;
    }
    // The rows of the current column that earlier queens attack, along each of the three directions.
    let [mut rows, mut rising, mut falling] = [0u64; 3];
    for (queen, column) in placement.queens().iter().zip(1..) {
        let row = queen.row.wrapping_sub(1);
        if row >= size || queen.column != column || (rows | rising | falling) & (1 << row) != 0 {
            return false;
        }
        rows |= 1 << row;
        rising = (rising | 1 << row) << 1;
        falling = (falling | 1 << row) >> 1;
    }
    true
}

/// What is wrong with a puzzle's own queens.
pub(crate) fn contradiction(puzzle: &Puzzle) -> Option<Fault> {
    first_offence(puzzle, puzzle.queens())
}

/// `queens` are in order.
fn find_fault(
    puzzle: &Puzzle,
    columns: usize,
    queens: impl Iterator<Item = Square> + Clone,
) -> Result<Option<Fault>> {
    debug_assert!(queens.clone().is_sorted());
    puzzle.check_given_size()?;
    let size = puzzle.size();
    if size > MAX_CHECKED {
        return Err(Error::TooLarge(format!("`check` goes up to n = {MAX_CHECKED}, not {size}")));
    }
    if columns != size as usize {
        return Ok(Some(Fault::WrongSize { found: columns, expected: size }));
    }
    if let Some(queen) = queens.clone().find(|&queen| !puzzle.contains(queen)) {
        return Ok(Some(Fault::OffBoard(queen)));
    }
    if let Some(fault) = first_offence(puzzle, queens.clone()) {
        return Ok(Some(fault));
    }
    // No two queens share a column now, so the i-th stands in column i until one is empty.
    let mut queens = queens;
    let mut fixed = puzzle.queens().peekable();
    Ok((1..=size).find_map(|column| {
        let Some(queen) = queens.next().filter(|queen| queen.column == column) else {
            return Some(Fault::EmptyColumn(column));
        };
        fixed.next_if_eq(&queen);
        fixed.next_if(|fixed| fixed.column == column).map(Fault::MissingQueen)
    }))
}

/// The first queen that an earlier one attacks, or that stands where none may.
fn first_offence(puzzle: &Puzzle, queens: impl Iterator<Item = Square> + Clone) -> Option<Fault> {
    let mut occupancy = Occupancy::new(puzzle.size());
    let offender = queens.clone().find(|&queen| !occupancy.add(queen) || puzzle.forbids(queen))?;
    let attacker = queens.take_while(|&queen| queen < offender).find(|queen| queen.attacks(offender));
    Some(match attacker {
        Some(attacker) => Fault::Attack(attacker, offender),
        None if puzzle.blocked().any(|blocked| blocked == offender) => Fault::Blocked(offender),
        None => Fault::Banned(offender),
    })
}
