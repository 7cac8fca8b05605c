//! Telling the puzzle formats apart.

use std::io::Read;
use std::str::FromStr;

use super::line::{COMMENTS, Line, lines};
use super::whole_text::{self, WholeText};
use super::{csplib, partial, picture, unknown};
use crate::board::{Base, By, Puzzle};
use crate::error::{Error, Result};
use crate::format::read::fen;
use crate::format::read::grid::Star;
use crate::format::read::text::{line_ends, malformed};
use crate::format::read::words::{has_digits, is_digits, is_filler, words};
use crate::limits::MAX_PUZZLE;
use crate::machine::ensure_room;

/// A generous guess at what parsing takes: several lists of the lines, and 24 bytes for a pair such as `[1,1],` in a
/// list that may double.
const BYTES_PER_LINE: u64 = 100;
const BYTES_PER_BYTE: u64 = 10;

/// Reads a puzzle from a grid, a 0/1 matrix, a partial solution, FEN, one of the three CSPLib formats, or a bare
/// size. The content tells which. The text is UTF-8, or UTF-16 with a byte-order mark.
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
    base: Base,
    by: By,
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

    /// Says what a partial solution counts from. From 1, which is the default, a column without a queen is `.`, `_` or
    /// 0; from 0 it is `.`, `_` or -1. Every other format has a base of its own.
    pub fn base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// Says whether a partial solution goes through the columns, which is the default, or through the rows.
    pub fn by(self, by: By) -> Self {
        Self { by, ..self }
    }

    /// Applies only this many of the file's banned diagonals, from the first.
    pub fn diagonals(self, diagonals: usize) -> Self {
        Self { diagonals: Some(diagonals), ..self }
    }

    /// Reads `input` to its end, or until it is past the [limits](crate::limits::MAX_PUZZLE_BYTES) of a puzzle.
    ///
    /// # Errors
    /// [`Error::Malformed`] with the line, [`Error::Io`], or [`Error::Invalid`] if the file has fewer
    /// diagonals than were asked for.
    pub fn read(self, input: impl Read) -> Result<Puzzle> {
        self.read_up_to(MAX_PUZZLE, input)
    }

    /// `largest` is the limit on a size in the CSPLib syntax.
    fn read_up_to(self, largest: u32, input: impl Read) -> Result<Puzzle> {
        let WholeText { text, cut_off } = whole_text::read(input)?;
        let puzzle = self.read_text(largest, &text)?;
        cut_off.map_or(Ok(puzzle), Err)
    }

    pub(super) fn read_text(self, largest: u32, text: &str) -> Result<Puzzle> {
        ensure_room(
            line_ends(text) * BYTES_PER_LINE + text.len() as u64 * BYTES_PER_BYTE,
            "reading the puzzle",
        )?;
        let (mut puzzle, diagonals) = match lines(text, &COMMENTS).as_slice() {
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
        if let Some(rows) = picture::rows_in_nested_brackets(text) {
            unknown::refuse_other_formats(&rows)?;
            return picture::read(&rows, self.star);
        }
        let has_content = |line: &Line<'_>| !line.text.chars().all(is_filler);
        // `#` is a square in a grid, so that is read with no comments removed.
        let all: Vec<_> = lines(text, &[]).into_iter().filter(has_content).collect();
        let code: Vec<_> = code.iter().copied().filter(has_content).flat_map(picture::rows_in).collect();
        unknown::refuse_other_formats(&code)?;
        // Under its size, `_ _ _ 2` resembles the first row of a grid.
        let is_sized_partial =
            matches!(all[..], [_, line] if has_digits(line.text) && words(line.text).all(partial::is_entry));
        match code[..] {
            _ if !is_sized_partial && picture::is_grid_despite_hashes(&all) => picture::read(&all, self.star),
            [first, ..] if is_fen(first) => read_fen(first, code.get(1)),
            [line] if is_list(line, all.len()) => partial::read(line, self.base, self.by),
            [size, line] if size.lone_number().is_some_and(|size| size > 1) && is_list(line, 1) => {
                self.sized_partial(size, line)
            }
            [first, second, ..]
                if is_partial(first) && is_partial(second) && !(first.is_row() && second.is_row()) =>
            {
                Err(second.error("a partial solution is one line, and this is a second"))
            }
            _ if all.is_empty() => Err(malformed(1, "there is no puzzle here")),
            _ => picture::read(&all, self.star),
        }
    }

    fn sized_partial(self, size: Line<'_>, line: Line<'_>) -> Result<Puzzle> {
        let entries = words(line.text).count() as u64;
        if size.lone_number() != Some(entries) {
            return Err(
                line.error(format!("line {} gives the size, and this is not a list so long", size.number))
            );
        }
        partial::read(line, self.base, self.by)
    }
}

/// Whether it is meant as a size or a partial solution, in a file of so many lines.
fn is_list(line: Line<'_>, lines: usize) -> bool {
    // A single line of dots is no square grid, so it is a solution with every column empty.
    let is_all_gaps = line.text.chars().all(|mark| mark == '.' || is_filler(mark));
    line.text.contains(|mark: char| mark.is_ascii_digit() || mark == '_') || is_all_gaps && lines == 1
}

/// Whether it is several entries of a partial solution. An axis is too, but not a numbered row, which has dots.
fn is_partial(line: Line<'_>) -> bool {
    let numbers = words(line.text).filter(|word| is_digits(word)).count();
    numbers > 1 && words(line.text).all(|word| partial::is_entry(word) && word != ".")
}

fn is_fen(line: Line<'_>) -> bool {
    words(line.text)
        .next()
        .is_some_and(|position| position.contains('/') && (has_digits(position) || position.contains('Q')))
}

fn read_fen(line: Line<'_>, next: Option<&Line<'_>>) -> Result<Puzzle> {
    if let Some(second) = next {
        return Err(second.error("a FEN puzzle is one line, and this is a second"));
    }
    let position = fen::read(line.text, line.number)?;
    let mut puzzle = line.board(position.size().into())?;
    for &queen in position.queens() {
        puzzle.add_queen(queen)?;
    }
    Ok(puzzle)
}

/// Reads the line that a puzzle is displayed as, of any size, or anything else that [`PuzzleReader::new`] reads.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        PuzzleReader::new().read_up_to(u32::MAX, text.as_bytes())
    }
}
