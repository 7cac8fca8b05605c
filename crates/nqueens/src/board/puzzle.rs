//! A board and its constraints.

use std::collections::BTreeSet;

use super::square::{Diagonal, Square};
use crate::error::{Error, Result};

/// A board with fixed queens, blocked squares and banned diagonals. An empty board is a puzzle with none,
/// and a plain size converts into one.
///
/// The constraints may contradict each other; the puzzle then has no solution.
///
/// ```
/// use nqueens::{Puzzle, Square};
///
/// let mut puzzle = Puzzle::new(8);
/// puzzle.add_queen(Square::new(4, 2))?.add_queen(Square::new(5, 4))?;
/// assert_eq!(nqueens::solutions(puzzle)?.next().unwrap(), [6, 4, 1, 5, 8, 2, 7, 3]);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Puzzle {
    size: u32,
    /// The number that was given for the size, if it is negative or does not fit `size`.
    impossible_size: Option<i128>,
    queens: BTreeSet<Square>,
    blocked: BTreeSet<Square>,
    banned: BTreeSet<Diagonal>,
}

impl Puzzle {
    /// An empty board with `size` rows and columns.
    pub fn new(size: u32) -> Self {
        Self { size, ..Self::default() }
    }

    /// Requires a queen on the square.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the square is off the board.
    pub fn add_queen(&mut self, square: Square) -> Result<&mut Self> {
        self.queens.insert(self.on_board(square)?);
        Ok(self)
    }

    /// Forbids a queen on the square. Other queens still attack across it.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the square is off the board.
    pub fn block(&mut self, square: Square) -> Result<&mut Self> {
        self.blocked.insert(self.on_board(square)?);
        Ok(self)
    }

    /// Forbids a queen anywhere on the diagonal.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the diagonal misses the board.
    pub fn ban(&mut self, diagonal: Diagonal) -> Result<&mut Self> {
        if diagonal.first_square(self.size).is_none() {
            return Err(Error::Invalid(format!(
                "the diagonal {diagonal:?} misses the {0}×{0} board",
                self.size
            )));
        }
        self.banned.insert(diagonal);
        Ok(self)
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The fixed queens, in order.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> + Clone + '_ {
        self.queens.iter().copied()
    }

    /// The blocked squares, in order.
    pub fn blocked(&self) -> impl ExactSizeIterator<Item = Square> + '_ {
        self.blocked.iter().copied()
    }

    /// The banned diagonals, in order.
    pub fn banned(&self) -> impl ExactSizeIterator<Item = Diagonal> + '_ {
        self.banned.iter().copied()
    }

    /// Whether this is an empty board, with no constraint.
    pub fn is_unconstrained(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty() && self.banned.is_empty()
    }

    /// Whether the square is on the board, is not blocked or banned, and is attacked by no fixed queen.
    pub fn allows(&self, square: Square) -> bool {
        self.contains(square) && !self.forbids(square) && !self.queens().any(|queen| queen.attacks(square))
    }

    /// The puzzle with rows and columns swapped. Its solutions by column are this one's by row.
    pub(crate) fn transposed(&self) -> Self {
        let transposed = |diagonal| match diagonal {
            Diagonal::Falling(difference) => Diagonal::Falling(-difference),
            rising @ Diagonal::Rising(_) => rising,
        };
        self.moved(&Square::transposed, &transposed)
    }

    /// The puzzle with each constraint in another place on the board.
    pub(super) fn moved(
        &self,
        square: &dyn Fn(Square) -> Square,
        diagonal: &dyn Fn(Diagonal) -> Diagonal,
    ) -> Self {
        let mut moved = Self { impossible_size: self.impossible_size, ..Self::new(self.size) };
        moved.queens.extend(self.queens().map(square));
        moved.blocked.extend(self.blocked().map(square));
        moved.banned.extend(self.banned().map(diagonal));
        moved
    }

    /// A conversion cannot fail, so a number that is no size is refused only when the puzzle is used.
    fn of_any_size(size: i128) -> Self {
        u32::try_from(size).map_or(Self { impossible_size: Some(size), ..Self::new(u32::MAX) }, Self::new)
    }

    /// Refuses a puzzle that was converted from a number that is no size.
    pub(crate) fn check_given_size(&self) -> Result<()> {
        match self.impossible_size {
            None => Ok(()),
            Some(size @ ..0) => Err(Error::Invalid(format!("n = {size} is negative"))),
            Some(size) => Err(Error::TooLarge(format!("n = {size} is too large for any board"))),
        }
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        (1..=self.size).contains(&square.row) && (1..=self.size).contains(&square.column)
    }

    /// Whether the square is blocked or on a banned diagonal.
    #[inline]
    pub(crate) fn forbids(&self, square: Square) -> bool {
        self.blocked.contains(&square)
            || square.diagonals().iter().any(|diagonal| self.banned.contains(diagonal))
    }

    /// Every square that is blocked or on a banned diagonal. This looks at the whole board.
    pub(crate) fn closed_squares(&self) -> impl Iterator<Item = Square> {
        let all = (1..=self.size).flat_map(|row| (1..=self.size).map(move |column| Square::new(row, column)));
        all.filter(|&square| self.forbids(square))
    }

    fn on_board(&self, square: Square) -> Result<Square> {
        self.check_given_size()?;
        if self.contains(square) {
            Ok(square)
        } else {
            Err(Error::Invalid(format!("{square} is off the {0}×{0} board", self.size)))
        }
    }
}

impl From<u32> for Puzzle {
    fn from(size: u32) -> Self {
        Self::new(size)
    }
}

/// Every call refuses a size past [`u32::MAX`], with [`Error::TooLarge`].
impl From<usize> for Puzzle {
    fn from(size: usize) -> Self {
        Self::of_any_size(size as i128)
    }
}

/// This is the type of a plain literal, as in `count(8)`. Every call refuses a negative size, with [`Error::Invalid`].
impl From<i32> for Puzzle {
    fn from(size: i32) -> Self {
        Self::of_any_size(size.into())
    }
}

impl From<&Self> for Puzzle {
    fn from(puzzle: &Self) -> Self {
        puzzle.clone()
    }
}
