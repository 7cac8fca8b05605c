//! The textbook search: fill the columns from left to right, and back up when stuck.
//!
//! It is slow and plainly right. Read it first: every fast engine is tested against it.
//!
//! ```
//! let solutions = nqueens::reference::solutions(&4.into())?;
//! assert_eq!(solutions, [[2, 4, 1, 3], [3, 1, 4, 2]]);
//! # Ok::<(), nqueens::Error>(())
//! ```

use std::ops::ControlFlow;

use crate::board::{Puzzle, Solution, Square};
use crate::error::{Error, Result};
use crate::limits::MAX_REFERENCE;

/// One thing that the search does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Step {
    /// It looks at a square.
    Try(Square),
    /// It refuses the first square, which the queen on the second attacks.
    Attacked(Square, Square),
    /// It refuses a square that the puzzle rules out.
    Forbidden(Square),
    /// It puts a queen on the square.
    Place(Square),
    /// Every column has its queen.
    Solution,
    /// It takes the queen off the square again.
    BackUp(Square),
}

/// Searches the puzzle, and tells `watch` each step and the rows of the queens after it.
/// The search ends early when `watch` breaks.
///
/// # Errors
/// [`Error::TooLarge`] past a size of 1000.
pub fn search(puzzle: &Puzzle, mut watch: impl FnMut(Step, &[u32]) -> ControlFlow<()>) -> Result<()> {
    puzzle.check_given_size()?;
    if puzzle.size() > MAX_REFERENCE {
        return Err(Error::TooLarge(format!(
            "the reference search stops at n = {MAX_REFERENCE}; `solve` goes further"
        )));
    }
    let _ = fill_next_column(puzzle, &mut Vec::new(), &mut watch);
    Ok(())
}

fn fill_next_column(
    puzzle: &Puzzle,
    rows: &mut Vec<u32>,
    watch: &mut impl FnMut(Step, &[u32]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let column = rows.len() as u32 + 1;
    if column > puzzle.size() {
        return watch(Step::Solution, rows);
    }
    for row in 1..=puzzle.size() {
        let square = Square::new(row, column);
        watch(Step::Try(square), rows)?;
        if let Some(queen) = attacker(rows, square) {
            watch(Step::Attacked(square, queen), rows)?;
        } else if !puzzle.allows(square) {
            watch(Step::Forbidden(square), rows)?;
        } else {
            rows.push(row);
            watch(Step::Place(square), rows)?;
            fill_next_column(puzzle, rows, watch)?;
            rows.pop();
            watch(Step::BackUp(square), rows)?;
        }
    }
    ControlFlow::Continue(())
}

/// The leftmost placed queen that attacks the square.
fn attacker(rows: &[u32], square: Square) -> Option<Square> {
    rows.iter().zip(1..).map(|(&row, column)| Square::new(row, column)).find(|queen| queen.attacks(square))
}

/// Every solution of the puzzle, in order.
///
/// # Errors
/// As [`search`].
pub fn solutions(puzzle: &Puzzle) -> Result<Vec<Solution>> {
    let mut solutions = Vec::new();
    search(puzzle, |step, rows| {
        if step == Step::Solution {
            solutions.push(Solution::new(rows.to_vec()));
        }
        ControlFlow::Continue(())
    })?;
    Ok(solutions)
}
