//! Squares, diagonals, and how they are numbered for people.

use std::{fmt, str::FromStr};

use crate::error::{Error, Result};

/// Whether rows and columns are read and written from 1 or from 0. In the API they always count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Base {
    /// The first row is row 0.
    Zero,
    /// The first row is row 1.
    #[default]
    One,
}

impl Base {
    /// How much less a row or column is in this base than in the API.
    ///
    /// ```
    /// let solution = nqueens::solutions(4)?.next().unwrap();
    /// let from_zero = solution.rows().iter().map(|row| row - nqueens::Base::Zero.offset());
    /// assert!(from_zero.eq([1, 3, 0, 2]));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub const fn offset(self) -> u32 {
        match self {
            Self::Zero => 1,
            Self::One => 0,
        }
    }

    /// The number of the first row.
    pub(crate) fn first(self) -> u32 {
        1 - self.offset()
    }

    /// How a row or column that counts from 1 is written.
    pub(crate) fn write(self, line: u32) -> i64 {
        i64::from(line) - i64::from(self.offset())
    }
}

impl TryFrom<u32> for Base {
    type Error = Error;

    fn try_from(first: u32) -> Result<Self> {
        match first {
            0 => Ok(Self::Zero),
            1 => Ok(Self::One),
            _ => Err(Error::Invalid(format!("the base is 0 or 1, not {first}"))),
        }
    }
}

/// A square, counted from 1. Squares are ordered by column, then by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The column, from the left.
    pub column: u32,
    /// The row, from the top.
    pub row: u32,
}

impl Square {
    /// The square in this row and column.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// Reads a square of a board of this size: `b4` for column b and row 4, or `ROW,COLUMN` counted from `base`.
    /// Columns after z are aa, ab and so on.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the text is neither, or the square is off the board.
    pub fn parse(text: &str, base: Base, size: u32) -> Result<Self> {
        Self::parse_on(text, base, Some(size))
    }

    /// Without a `size`, any board will do.
    fn parse_on(text: &str, base: Base, size: Option<u32>) -> Result<Self> {
        let text = text.trim().to_ascii_lowercase();
        let number = |text: &str| text.trim().parse::<i64>().ok();
        let lines = if let Some((row, column)) = text.split_once(',') {
            number(row)
                .zip(number(column))
                .map(|lines| <[i64; 2]>::from(lines).map(|line| line.saturating_add(base.offset().into())))
        } else {
            let (letters, row) =
                text.split_at(text.find(|letter: char| !letter.is_ascii_lowercase()).unwrap_or(0));
            let column = letters.bytes().fold(0i64, |column, letter| {
                column.saturating_mul(26).saturating_add((letter - b'a' + 1).into())
            });
            number(row).filter(|_| column > 0).map(|row| [row, column])
        };
        let [row, column] =
            lines.ok_or_else(|| Error::Invalid("a square looks like b4 or ROW,COLUMN".into()))?;
        if [row, column].iter().all(|line| (1..=size.unwrap_or(u32::MAX).into()).contains(line)) {
            return Ok(Self::new(row as u32, column as u32));
        }
        let base = if text.contains(',') { base } else { Base::One };
        let board = size.map_or("every board".into(), |size| format!("the {size}×{size} board"));
        Err(Error::Invalid(format!(
            "that square is off {board}, where squares written so count from {}",
            base.first()
        )))
    }

    /// Whether queens on the two squares would attack each other.
    pub fn attacks(self, other: Self) -> bool {
        let (rows, columns) = (self.row.abs_diff(other.row), self.column.abs_diff(other.column));
        self != other && (rows == 0 || columns == 0 || rows == columns)
    }

    /// The rising and the falling diagonal through the square.
    pub fn diagonals(self) -> [Diagonal; 2] {
        let (row, column) = (i64::from(self.row), i64::from(self.column));
        [Diagonal::Rising(row + column), Diagonal::Falling(row - column)]
    }

    /// Its mirror image in the diagonal through row 1, column 1.
    pub(crate) fn transposed(self) -> Self {
        Self::new(self.column, self.row)
    }

    /// The square in words, as `row 4, column 2`.
    pub(crate) fn describe(self, base: Base) -> String {
        format!("row {}, column {}", base.write(self.row), base.write(self.column))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Base::One))
    }
}

/// Reads `b4` or `ROW,COLUMN`, counted from 1. [`Square::parse`] also takes a base, and the size of the board.
///
/// ```
/// assert_eq!("b4".parse::<nqueens::Square>()?, nqueens::Square::new(4, 2));
/// # Ok::<(), nqueens::Error>(())
/// ```
impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_on(text, Base::One, None)
    }
}

/// A diagonal, named by how it runs from left to right when row 1 is at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Diagonal {
    /// The squares where row + column has this value.
    Rising(i64),
    /// The squares where row − column has this value.
    Falling(i64),
}

impl Diagonal {
    /// Its squares on a board of this size, from left to right.
    pub(crate) fn squares(self, size: u32) -> impl Iterator<Item = Square> {
        std::iter::successors(self.first_square(size), move |&Square { row, column }| {
            let row = if matches!(self, Self::Rising(_)) { row - 1 } else { row + 1 };
            (column < size && (1..=size).contains(&row)).then(|| Square::new(row, column + 1))
        })
    }

    /// Its leftmost square on a board of this size, if it meets the board.
    pub(crate) fn first_square(self, size: u32) -> Option<Square> {
        let lines = 1..=i64::from(size);
        let (row, column) = match self {
            Self::Rising(sum) => {
                let column = sum.checked_sub(size.into())?.max(1);
                (sum.checked_sub(column)?, column)
            }
            Self::Falling(difference) => {
                let column = 1i64.checked_sub(difference)?.max(1);
                (difference.checked_add(column)?, column)
            }
        };
        (lines.contains(&row) && lines.contains(&column)).then(|| Square::new(row as u32, column as u32))
    }
}
