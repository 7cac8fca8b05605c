//! Telling the puzzle formats apart.

use std::io::{Empty, Read};
use std::str::FromStr;

use super::line::{Line, board_up_to, lines};
use super::whole_text::{self, WholeText};
use super::{csplib, partial, picture, unknown};
use crate::advice::Advice;
use crate::board::{Base, By, Puzzle};
use crate::error::{Error, Result};
use crate::format::read::grid::Grid;
use crate::format::read::marks::Star;
use crate::format::read::runs::{Kind, Runs};
use crate::format::read::text::{line_ends, malformed, malformed_advising};
use crate::format::read::{comments, fen};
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
        let bytes = line_ends(text) * BYTES_PER_LINE + text.len() as u64 * BYTES_PER_BYTE;
        ensure_room(bytes, "reading the puzzle")?;
        let (mut puzzle, diagonals) = match lines(text, &comments::IN_PUZZLES).as_slice() {
            code if code.iter().any(csplib::recognises) => csplib::read(code, largest)?,
            code => (self.without_diagonals(text, code)?, Vec::new()),
        };
        let (wanted, all) = (self.diagonals.unwrap_or(diagonals.len()), diagonals.len());
        let too_few = || {
            Error::Invalid(format!("the first {wanted} banned diagonals were asked for, and there are {all}"))
        };
        for &diagonal in diagonals.get(..wanted).ok_or_else(too_few)? {
            puzzle.ban(diagonal)?;
        }
        Ok(puzzle)
    }

    /// `code` is the text without its comments.
    fn without_diagonals(self, text: &str, code: &[Line<'_>]) -> Result<Puzzle> {
        // `#` is a square in a grid, so that has no comments.
        let all = if text.contains('#') { lines(text, &[]) } else { Vec::new() };
        let lines = if picture::is_grid_despite_hashes(&all) { &all } else { code };
        let Some(&first) = lines.first() else { return Err(malformed(1, "there is no puzzle here")) };
        let word = first.text.split_whitespace().next().unwrap_or("").trim_matches(['"', '\'', ',', ';']);
        let is_fen = word.contains('/') && word.contains(|mark: char| mark == 'Q' || mark.is_numeric());
        match (lines, first.text.trim().parse()) {
            _ if is_fen && !word.contains('#') => return read_fen(word, lines),
            ([_], Ok(size)) => return Ok(Puzzle::new(size)),
            ([_], _) => unknown::refuse_unclear_line(first)?,
            _ => {}
        }
        let mut runs = Runs::of_lines(lines.iter().map(|line| (line.number, line.text)))?;
        let size = take_size(&mut runs);
        let rest = Vec::from_iter(runs.all_at_hand().filter(|run| run.kind != Kind::Decoration));
        unknown::refuse_other_formats(&rest, size, first.number)?;
        match rest[..] {
            [list]
                if let Some(grid) = Grid::of_flat(list)
                    .filter(|grid| size.is_none_or(|size| size as usize == grid.width)) =>
            {
                picture::puzzle_on(&grid, self.star)
            }
            [list] if partial::is_list(list) && size != Some(1) => {
                partial::read(list, size, self.base, self.by)
            }
            [list, second, ..] if partial::is_no_row(list) && second.gap.ends_line() => {
                let problem = "a partial solution is one line, and this is a second";
                Err(malformed_advising(second.line, problem, Advice::ReadEachLine))
            }
            _ => picture::read(&mut runs, size, self.star),
        }
    }
}

/// Judges put the size on a line above the puzzle. `1000` may also be the first row of a matrix.
fn take_size(runs: &mut Runs<Empty>) -> Option<u32> {
    while runs.at_hand(0)?.kind == Kind::Decoration {
        runs.take();
    }
    let (first, next) = (runs.at_hand(0)?, runs.at_hand(1)?);
    let size = first.lone_number().filter(|_| first.words.is_empty() && next.line > first.line)?;
    (size < 1000 || next.cells.len() != size.to_string().len()).then(|| runs.take().lone_number())?
}

/// The position is the first word of the lines.
fn read_fen(position: &str, lines: &[Line<'_>]) -> Result<Puzzle> {
    let has_more = lines[0].text.matches('/').count() > position.matches('/').count();
    if let Some(second) = lines.get(usize::from(!has_more)) {
        let problem = "a puzzle in FEN is one position, and this is a second";
        return Err(malformed_advising(second.number, problem, Advice::ReadEachLine));
    }
    let position = fen::read(position, lines[0].number)?;
    let mut puzzle = board_up_to(MAX_PUZZLE, position.size().into(), lines[0].number)?;
    position.queens().iter().try_for_each(|&queen| puzzle.add_queen(queen).map(drop))?;
    Ok(puzzle)
}

/// Reads the line that a puzzle is displayed as, of any size, or anything else that [`PuzzleReader::new`] reads.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        PuzzleReader::new().read_up_to(u32::MAX, text.as_bytes())
    }
}
