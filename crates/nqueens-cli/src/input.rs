//! Boards and files that the user names.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use nqueens::limits::MAX_SOLVED;
use nqueens::{Base, By, PlacementReader, Puzzle, PuzzleReader, Square, Star};

use crate::arguments::one_of;
use crate::wording::{describe, name_of};

/// Every input has this one type, so that the library's readers are compiled only once.
pub type Input<'a> = Box<dyn Read + Send + 'a>;

/// A board, and the options that add to it.
#[derive(clap::Args)]
pub struct Board {
    /// A size, a puzzle file, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: OsString,

    #[command(flatten)]
    pub constraints: Constraints,
}

impl Board {
    pub fn puzzle(&self) -> Result<Puzzle> {
        self.puzzle_by(By::Column)
    }

    /// `by` says how to read a partial solution.
    pub fn puzzle_by(&self, by: By) -> Result<Puzzle> {
        self.constraints.load(&self.board, by)
    }

    /// The sizes of `A..B`, unless a file has that name.
    pub fn sizes(&self) -> Result<Option<RangeInclusive<u32>>> {
        let name = self.board.to_string_lossy();
        let is_meant =
            name.starts_with(|first: char| first.is_ascii_digit()) && !Path::new(&self.board).exists();
        (is_meant && name.contains("..")).then(|| parse_sizes(&name)).transpose()
    }

    /// The file that it names, unless it is a size.
    pub fn path(&self) -> Option<&Path> {
        unless_size(Path::new(&self.board))
    }

    /// The file that `--each-line` reads.
    pub fn file(&self) -> Result<&Path> {
        file_of_lines(Path::new(&self.board))
    }
}

/// Refuses a size where `--each-line` needs a file.
pub fn file_of_lines(path: &Path) -> Result<&Path> {
    unless_size(path).context("--each-line takes a file, or - for standard input")
}

/// A BOARD as a file. One that is all digits is a size, even if a file has that name.
pub fn unless_size(board: &Path) -> Option<&Path> {
    (!is_size(&board.to_string_lossy())).then_some(board)
}

#[derive(clap::Args)]
pub struct Constraints {
    /// Fix a queen on a square: b4 (column b, row 4) or ROW,COLUMN. Repeatable
    #[arg(long, value_name = "SQ", allow_hyphen_values = true, help_heading = "Puzzle")]
    queen: Vec<String>,

    /// Keep queens off a square. Repeatable
    #[arg(long, value_name = "SQ", allow_hyphen_values = true, help_heading = "Puzzle")]
    block: Vec<String>,

    /// Apply only the first M banned diagonals of the file
    #[arg(long, value_name = "M", allow_negative_numbers = true, help_heading = "Puzzle")]
    diagonals: Option<usize>,

    /// What * means in a grid
    #[arg(long, ignore_case = true, value_parser = one_of::<Star>(), help_heading = "Puzzle")]
    star: Option<Star>,

    /// Count from 1 or from 0 in whole and partial solutions, ROW,COLUMN squares and messages
    #[arg(long, default_value = "1", value_name = "0|1", value_parser = parse_base)]
    pub base: Base,
}

pub fn parse_base(text: &str) -> Result<Base, &'static str> {
    text.parse::<u32>().ok().and_then(|first| first.try_into().ok()).ok_or("the base is 0 or 1")
}

fn is_size(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn parse_size(digits: &str) -> Result<u32> {
    digits.parse().map_err(|_| anyhow!("n = {digits} is too large; `solve` goes furthest, to {MAX_SOLVED}"))
}

/// `8` or `4..12`.
pub fn parse_sizes(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    ensure!(is_size(first) && is_size(last), "{text:?} is no size, and no range of sizes such as 4..12");
    let sizes = parse_size(first)?..=parse_size(last)?;
    ensure!(!sizes.is_empty(), "{text} has no sizes; put the smaller one first");
    Ok(sizes)
}

impl Constraints {
    /// `board` is a size if it is all digits, and otherwise a file.
    pub fn load(&self, board: &OsStr, by: By) -> Result<Puzzle> {
        let name = board.to_string_lossy();
        if is_size(&name) {
            return self.of_size(parse_size(&name)?);
        }
        let path = Path::new(board);
        if path != "-" && !path.try_exists().unwrap_or(true) {
            bail!(
                "{name:?} is not a size, and no file has that name; BOARD is a whole number, such as 8, or a puzzle file"
            );
        }
        self.read(open(path)?, path, by)
    }

    pub fn of_size(&self, size: u32) -> Result<Puzzle> {
        ensure!(self.diagonals.unwrap_or(0) == 0, "--diagonals needs a puzzle file that bans diagonals");
        self.add_squares(Puzzle::new(size))
    }

    /// As [`Self::of_size`], for a function that the library calls.
    pub fn of_size_for_library(&self, size: u32) -> nqueens::Result<Puzzle> {
        self.of_size(size).map_err(|error| nqueens::Error::Invalid(describe(&error)))
    }

    pub fn read(&self, input: Input<'_>, path: &Path, by: By) -> Result<Puzzle> {
        self.add_squares(self.reader(by).read(input).with_context(|| name_of(path))?)
    }

    pub fn reader(&self, by: By) -> PuzzleReader {
        let mut reader = PuzzleReader::new().base(self.base).by(by);
        if let Some(star) = self.star {
            reader = reader.star(star);
        }
        if let Some(diagonals) = self.diagonals {
            reader = reader.diagonals(diagonals);
        }
        reader
    }

    /// `stated` is the puzzle that the solutions answer, if the user has named one.
    pub fn placements<'a>(
        &self,
        input: Input<'a>,
        by: By,
        stated: Option<&Puzzle>,
    ) -> PlacementReader<Input<'a>> {
        let mut reader = PlacementReader::new(input, self.base).by(by);
        if let Some(star) = self.star {
            reader = reader.star(star);
        }
        if let Some(puzzle) = stated {
            reader = reader.size(puzzle.size());
        }
        reader
    }

    pub fn add_squares(&self, mut puzzle: Puzzle) -> Result<Puzzle> {
        for text in &self.queen {
            puzzle.add_queen(self.square(text, puzzle.size()).with_context(|| format!("--queen {text}"))?)?;
        }
        for text in &self.block {
            puzzle.block(self.square(text, puzzle.size()).with_context(|| format!("--block {text}"))?)?;
        }
        Ok(puzzle)
    }

    fn square(&self, text: &str, size: u32) -> nqueens::Result<Square> {
        Square::parse(text, self.base, size)
    }
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Input<'static>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}
