//! What is to be drawn.

use std::collections::{BTreeSet, HashMap};
use std::num::NonZero;

use crate::board::{Base, Placement, Puzzle, Square};
use crate::check::Fault;
use crate::error::{Error, Result};
use crate::limits::MAX_DRAWN;

/// Boards side by side, as text or as SVG.
///
/// Fixed queens and closed squares look different from the rest, and a line joins queens that attack each other.
/// A key under the boards explains those marks. Several boards are numbered, from 1.
///
/// ```
/// use nqueens::{Placement, Sheet};
///
/// let mut sheet = Sheet::new();
/// sheet.add(&4.into(), Some(&Placement::from_rows(&[2, 4, 1, 3])))?;
/// assert_eq!(sheet.to_text(80), "  1 2 3 4\n1 . . Q .\n2 Q . . .\n3 . . . Q\n4 . Q . .\n");
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sheet {
    pub(super) boards: Vec<DrawnBoard>,
    /// How many numbers have been given to boards, or skipped.
    numbers: usize,
    pub(super) base: Base,
    pub(super) chess: bool,
    pub(super) columns: Option<NonZero<usize>>,
    caption: Option<String>,
    footnote: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct DrawnBoard {
    pub(super) number: usize,
    pub(super) puzzle: Puzzle,
    /// The fixed queens and the others.
    pub(super) queens: BTreeSet<Square>,
    /// Neighbours on a row, a column or a diagonal.
    pub(super) attacks: Vec<[Square; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Queen {
    Placed,
    Fixed,
    /// She is attacked, or stands on a closed square.
    Wrong,
}

#[derive(Clone, Copy)]
pub(super) enum KeyEntry {
    Queen(Queen),
    Closed,
}

impl KeyEntry {
    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Queen(Queen::Placed) => "queen",
            Self::Queen(Queen::Fixed) => "fixed queen",
            Self::Queen(Queen::Wrong) => "queen that breaks a rule",
            Self::Closed => "blocked",
        }
    }
}

impl Sheet {
    /// A sheet with no board, on which row 1 is at the top.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what the axes count from.
    pub fn base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// Puts row 1 at the bottom and letters on the columns. Rows then count from 1, whatever the base.
    pub fn chess(self, chess: bool) -> Self {
        Self { chess, ..self }
    }

    /// Puts so many boards in a row. With 0, the default, text has as many as fit, and SVG a grid that is a little
    /// wider than high.
    pub fn columns(self, boards: usize) -> Self {
        Self { columns: NonZero::new(boards), ..self }
    }

    /// Sets a line of plain text under the boards. Tabs and line breaks become spaces, and other control characters
    /// are left out.
    pub fn caption(self, text: &str) -> Self {
        let spaced = text.replace(|character: char| character.is_ascii_whitespace(), " ");
        Self { caption: Some(printable(&spaced)), ..self }
    }

    /// Adds a line of plain text under the boards and their caption.
    pub fn footnote(self, text: &str) -> Self {
        Self { footnote: Some(printable(text)), ..self }
    }

    /// Adds a puzzle, with or without an answer to it.
    ///
    /// # Errors
    /// [`Error::TooLarge`] past n = 200, and [`Error::Invalid`] if the queens do not fit the board.
    pub fn add(&mut self, puzzle: &Puzzle, answer: Option<&Placement>) -> Result<&mut Self> {
        puzzle.check_given_size()?;
        if puzzle.size() > MAX_DRAWN {
            return Err(Error::TooLarge(format!(
                "a picture goes up to n = {MAX_DRAWN}; `check` takes larger boards"
            )));
        }
        if let Some(answer) = answer
            && let Some(fault @ (Fault::WrongSize { .. } | Fault::OffBoard(_))) = answer.check(puzzle)?
        {
            return Err(Error::Invalid(fault.describe(self.base)));
        }
        let mut queens = BTreeSet::new();
        queens.extend(puzzle.queens());
        queens.extend(answer.map_or(&[][..], Placement::queens));
        let mut last_on_line = HashMap::new();
        let mut attacks = Vec::new();
        for &queen in &queens {
            let (row, column) = (i64::from(queen.row), i64::from(queen.column));
            for line in [row, column, row + column, row - column].into_iter().enumerate() {
                attacks.extend(last_on_line.insert(line, queen).map(|neighbour| [neighbour, queen]));
            }
        }
        self.numbers += 1;
        self.boards.push(DrawnBoard { number: self.numbers, puzzle: puzzle.clone(), queens, attacks });
        Ok(self)
    }

    /// Leaves the next number unused, so that the answers on a sheet keep the numbers of their puzzles.
    pub fn skip(&mut self) -> &mut Self {
        self.numbers += 1;
        self
    }

    pub(super) fn is_numbered(&self) -> bool {
        self.numbers > 1
    }

    /// The marks that the boards have and that need explaining.
    pub(super) fn key(&self) -> Vec<KeyEntry> {
        let has = |entry: &KeyEntry| {
            self.boards.iter().any(|board| match *entry {
                KeyEntry::Queen(kind) => {
                    board.queens.iter().any(|&queen| board.queen_on(queen) == Some(kind))
                }
                KeyEntry::Closed => board.puzzle.closed_squares().next().is_some(),
            })
        };
        [KeyEntry::Queen(Queen::Fixed), KeyEntry::Closed, KeyEntry::Queen(Queen::Wrong)]
            .into_iter()
            .filter(has)
            .collect()
    }

    /// The size of the largest board, which sets the spacing.
    pub(super) fn largest(&self) -> u32 {
        self.boards.iter().map(|board| board.puzzle.size()).max().unwrap_or(0)
    }

    pub(super) fn lines_below(&self) -> impl Iterator<Item = &str> {
        [&self.caption, &self.footnote].into_iter().flatten().map(String::as_str)
    }

    /// How many rows lie above this one in the picture.
    pub(super) fn rows_above(&self, row: u32, size: u32) -> u32 {
        if self.chess { size - row } else { row - 1 }
    }

    /// The number of a row or a column on this sheet.
    pub(super) fn number(&self, line: u32) -> i64 {
        if self.chess { line.into() } else { self.base.write(line) }
    }

    pub(super) fn row_label(&self, row: u32) -> String {
        self.number(row).to_string()
    }

    pub(super) fn column_label(&self, column: u32) -> String {
        if !self.chess {
            return self.number(column).to_string();
        }
        let letter = |place: u32| char::from(b'a' + ((place - 1) % 26) as u8);
        (column > 26).then(|| letter((column - 1) / 26)).into_iter().chain([letter(column)]).collect()
    }
}

impl DrawnBoard {
    pub(super) fn queen_on(&self, square: Square) -> Option<Queen> {
        self.queens.contains(&square).then(|| {
            if self.puzzle.forbids(square) || self.attacks.as_flattened().contains(&square) {
                Queen::Wrong
            } else if self.puzzle.queens().any(|fixed| fixed == square) {
                Queen::Fixed
            } else {
                Queen::Placed
            }
        })
    }
}

/// The text without orders to a terminal, and without what XML forbids.
fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), "")
}
