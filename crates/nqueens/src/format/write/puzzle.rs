//! How puzzles are written. A format refuses a puzzle that would not be read back as it is.

use crate::board::Puzzle;
use crate::error::{Error, Result, unknown_name};
use crate::limits::{MAX_AS_GRID, MAX_PUZZLE};

/// A way to write a puzzle, which a [`PuzzleReader`](crate::PuzzleReader) reads back.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum PuzzleFormat {
    /// `n = 8; init = [[3,1], [4,3]]`, as a puzzle is displayed. It holds any puzzle.
    #[default]
    Line,
    /// Rows of `.`, `Q` and `x`. It has no banned diagonals.
    Grid,
    /// `8/8/8/3Q4/1Q6/8/8/8`, with the highest row first. It has only queens.
    Fen,
}

impl PuzzleFormat {
    /// Refuses a board of this size, or with such constraints.
    pub(crate) fn check(self, size: u32, has_blocks: bool, has_diagonals: bool) -> Result<()> {
        let lacks =
            |what| Err(Error::Invalid(format!("the format {self} has no {what}, but the format line has")));
        let largest = if self == Self::Grid { MAX_AS_GRID } else { MAX_PUZZLE };
        match self {
            Self::Line => Ok(()),
            _ if has_diagonals => lacks("banned diagonals"),
            Self::Fen if has_blocks => lacks("blocked squares"),
            _ if size == 0 => lacks("board of n = 0"),
            _ if size > largest => Err(Error::TooLarge(format!(
                "the format {self} stops at n = {largest}, but the format line has no limit"
            ))),
            _ => Ok(()),
        }
    }

    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("format of a puzzle", name)
    }
}

impl Puzzle {
    /// The puzzle in this format, with no line end after it.
    ///
    /// ```
    /// use nqueens::{Puzzle, PuzzleFormat};
    ///
    /// let puzzle: Puzzle = "2 0 0 0".parse()?;
    /// assert_eq!(puzzle.to_text(PuzzleFormat::Fen)?, "4/4/Q3/4");
    /// assert_eq!(puzzle.to_text(PuzzleFormat::Grid)?, "....\nQ...\n....\n....");
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] if the format cannot hold all its constraints, and [`Error::TooLarge`] for a grid past
    /// n = 4096.
    pub fn to_text(&self, format: PuzzleFormat) -> Result<String> {
        self.check_given_size()?;
        format.check(self.size(), self.blocked().len() > 0, self.banned().len() > 0)?;
        match format {
            PuzzleFormat::Line => Ok(self.to_string()),
            PuzzleFormat::Grid => grid(self),
            PuzzleFormat::Fen => Ok(fen(self)),
        }
    }
}

fn grid(puzzle: &Puzzle) -> Result<String> {
    let mut rows = vec![vec![b'.'; puzzle.size() as usize]; puzzle.size() as usize];
    let marks =
        puzzle.blocked().map(|square| (square, b'x')).chain(puzzle.queens().map(|queen| (queen, b'Q')));
    for (square, mark) in marks {
        if std::mem::replace(&mut rows[square.row as usize - 1][square.column as usize - 1], mark) != b'.' {
            return Err(Error::Invalid(
                "the format grid has no queen on a blocked square, but the format line has".into(),
            ));
        }
    }
    Ok(rows.join(&b'\n').into_iter().map(char::from).collect())
}

fn fen(puzzle: &Puzzle) -> String {
    let gap = |squares: u32| if squares == 0 { String::new() } else { squares.to_string() };
    // The text of each row so far, and its last column.
    let mut rows = vec![(String::new(), 0); puzzle.size() as usize];
    for queen in puzzle.queens() {
        let (text, last) = &mut rows[queen.row as usize - 1];
        *text += &(gap(queen.column - 1 - *last) + "Q");
        *last = queen.column;
    }
    Vec::from_iter(rows.into_iter().rev().map(|(text, last)| text + &gap(puzzle.size() - last))).join("/")
}
