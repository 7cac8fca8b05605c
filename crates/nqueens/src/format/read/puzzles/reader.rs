//! Telling the puzzle formats apart.

use std::io::Read;
use std::{fmt, str::FromStr};

use super::{csplib, partial};
use crate::board::Puzzle;
use crate::error::{Error, Result, choose};
use crate::format::read::text::{Line, Text, is_filler, lines, malformed};
use crate::format::read::{fen, grid};
use crate::limits::MAX_PUZZLE;
use crate::terms::Term;

/// What `*` means in a grid. Judges differ, so it is never guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Star {
    /// A fixed queen.
    Queen,
    /// A blocked square.
    Blocked,
}

pub(crate) fn star_is_ambiguous() -> String {
    format!("`*` may be a queen or a blocked square; say which with {}", Term::Star)
}

impl fmt::Display for Star {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Queen { "queen" } else { "blocked" })
    }
}

impl FromStr for Star {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("meaning of `*`", name, [Self::Queen, Self::Blocked])
    }
}

/// Reads a puzzle from a grid, a partial solution, FEN, one of the three CSPLib formats, or a bare size.
/// The content tells which. The text is UTF-8, or UTF-16 with a byte-order mark.
///
/// ```
/// let puzzle = nqueens::PuzzleReader::new().read("8/8/8/3Q4/1Q6/8/8/8".as_bytes())?;
/// assert_eq!(nqueens::count(puzzle)?, 2);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PuzzleReader {
    star: Option<Star>,
    diagonals: Option<usize>,
}

impl PuzzleReader {
    /// A reader that refuses `*`, and applies all banned diagonals.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what `*` means in a grid.
    pub fn star(self, star: Star) -> Self {
        Self { star: Some(star), ..self }
    }

    /// Applies only this many of the file's banned diagonals, from the first.
    pub fn diagonals(self, diagonals: usize) -> Self {
        Self { diagonals: Some(diagonals), ..self }
    }

    /// Reads `input` to its end.
    ///
    /// # Errors
    /// [`Error::Malformed`] with the line, [`Error::Io`], or [`Error::Invalid`] if the file has fewer
    /// diagonals than were asked for.
    pub fn read(self, input: impl Read) -> Result<Puzzle> {
        self.read_up_to(MAX_PUZZLE, input)
    }

    /// `largest` is the limit on a size in the CSPLib syntax.
    fn read_up_to(self, largest: u32, input: impl Read) -> Result<Puzzle> {
        let text = &Text::new(input).read_all()?;
        let (mut puzzle, diagonals) = match lines(text, &["#", "%", "$", "//"]).as_slice() {
            code if code.iter().any(csplib::recognises) => csplib::read(code, largest)?,
            code => (self.without_diagonals(text, code)?, Vec::new()),
        };
        let wanted = self.diagonals.unwrap_or(diagonals.len());
        let too_few = || {
            Error::Invalid(format!(
                "the first {wanted} banned diagonals were asked for, and there are {}",
                diagonals.len()
            ))
        };
        for &diagonal in diagonals.get(..wanted).ok_or_else(too_few)? {
            puzzle.ban(diagonal)?;
        }
        Ok(puzzle)
    }

    fn without_diagonals(self, text: &str, code: &[Line<'_>]) -> Result<Puzzle> {
        let has_content = |line: &Line<'_>| !line.text.chars().all(is_filler);
        // `#` is a square in a grid, so that is read with no comments removed.
        let rows: Vec<_> = lines(text, &[]).into_iter().filter(has_content).collect();
        let code: Vec<_> = code.iter().copied().filter(has_content).collect();
        let has_rows =
            |line: &Line<'_>| line.text.contains(|mark: char| mark.is_ascii_digit() || mark == '_');
        // A single line of dots is no square grid, so it is a solution with every column empty.
        let is_all_gaps = |line: &Line<'_>| line.text.chars().all(|mark| mark == '.' || is_filler(mark));
        let is_grid = rows.len() > 1
            && rows[1..]
                .iter()
                .all(|row| row.text.chars().all(|mark| grid::is_square(mark) || is_filler(mark)));
        match code.as_slice() {
            // Its rows may all begin with `#`, and leave only its size in `code`.
            [_] if is_grid && rows[0].text.trim_matches(is_filler).parse::<u64>().is_ok() => {
                grid::read(&rows, self.star)
            }
            [line, ..] if line.text.contains('/') => fen::read(&code),
            [line] if has_rows(line) || rows.len() == 1 && is_all_gaps(&rows[0]) => partial::read(*line),
            [first, second, ..] if has_rows(first) && has_rows(second) => {
                Err(second.error("a partial solution is one line, and this is a second"))
            }
            _ if rows.is_empty() => Err(malformed(1, "there is no puzzle here")),
            _ => grid::read(&rows, self.star),
        }
    }
}

/// Reads the line that a puzzle is displayed as, of any size, or anything else that [`PuzzleReader::new`] reads.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        PuzzleReader::new().read_up_to(u32::MAX, text.as_bytes())
    }
}

/// A stated size, within the limit for a puzzle.
pub(crate) fn board(size: u64, line: u64) -> Result<Puzzle> {
    board_up_to(MAX_PUZZLE, size, line)
}

pub(crate) fn board_up_to(largest: u32, size: u64, line: u64) -> Result<Puzzle> {
    let size = u32::try_from(size).ok().filter(|&size| size <= largest);
    size.map(Puzzle::new)
        .ok_or_else(|| malformed(line, format!("n is too large; a puzzle goes up to n = {largest}")))
}
