//! A puzzle on one line, in the syntax of CSPLib's parameter files.

use std::fmt;

use crate::board::{Diagonal, Puzzle, Square};

/// One line that [`str::parse`] turns back into the same puzzle. [`PuzzleReader`](crate::PuzzleReader) and the
/// command read it too, up to [their limit](crate::limits::MAX_PUZZLE).
///
/// The numbers follow CSPLib: `init` has the queens as `[row,column]` from 0, and `blocks` the blocked squares
/// from 1. In `diags`, `[d,1]` is the diagonal where row + column = d and `[d,0]` the one where
/// row − column + n − 1 = d, with both from 0.
///
/// ```
/// use nqueens::{Puzzle, Square};
///
/// let mut puzzle = Puzzle::new(8);
/// puzzle.add_queen(Square::new(4, 2))?.block(Square::new(1, 5))?;
/// assert_eq!(puzzle.to_string(), "n = 8; init = [[3,1]]; blocks = [[1,5]]");
/// assert_eq!(puzzle.to_string().parse::<Puzzle>()?, puzzle);
/// # Ok::<(), nqueens::Error>(())
/// ```
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = i64::from(self.size());
        let from_zero = |square: Square| [i64::from(square.row) - 1, i64::from(square.column) - 1];
        let from_one = |square: Square| [i64::from(square.row), i64::from(square.column)];
        let numbered = |diagonal| match diagonal {
            Diagonal::Falling(difference) => [difference + size - 1, 0],
            Diagonal::Rising(sum) => [sum - 2, 1],
        };
        write!(f, "n = {size}")?;
        // A size with no list after it is read as a file that was cut off.
        if self.queens().len() > 0 || self.is_unconstrained() {
            write_list(f, "init", self.queens().map(from_zero))?;
        }
        if self.blocked().len() > 0 {
            write_list(f, "blocks", self.blocked().map(from_one))?;
        }
        if self.banned().len() > 0 {
            write!(f, "; numdiags = {}", self.banned().len())?;
            write_list(f, "diags", self.banned().map(numbered))?;
        }
        Ok(())
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, name: &str, pairs: impl Iterator<Item = [i64; 2]>) -> fmt::Result {
    write!(f, "; {name} = [")?;
    for (index, [first, second]) in pairs.enumerate() {
        let separator = if index == 0 { "" } else { ", " };
        write!(f, "{separator}[{first},{second}]")?;
    }
    f.write_str("]")
}
