//! The puzzles that the lines of another file answer.

use std::ffi::OsStr;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result};
use nqueens::{By, Puzzle};

use crate::each_line::{BadLine, work_on_line};
use crate::input::{Constraints, Input, open, unless_size};
use crate::wording::name_of;

/// A file that is longer has a puzzle on each line, even if that is only one.
const LONGEST_OVER_SEVERAL_LINES: u64 = 16 << 20;

/// A puzzle and its line, or what is wrong with that line.
pub type PuzzleLine = Result<(u64, Puzzle), BadLine>;

pub enum Puzzles<'a> {
    /// It is the puzzle of every line.
    One(Puzzle),
    /// They pair up with the lines.
    Several(Box<dyn Iterator<Item = nqueens::Result<PuzzleLine>> + Send + 'a>),
}

impl<'a> Puzzles<'a> {
    pub fn open(board: &OsStr, constraints: &'a Constraints, by: By) -> Result<Self> {
        let Some(path) = unless_size(Path::new(board)).filter(|path| *path == "-" || path.exists()) else {
            return constraints.load(board, by).map(Self::One);
        };
        let (mut input, mut start) = (open(path)?, Vec::new());
        input
            .by_ref()
            .take(LONGEST_OVER_SEVERAL_LINES)
            .read_to_end(&mut start)
            .with_context(|| name_of(path))?;
        let are_lines_puzzles = || {
            let mut lines = constraints.reader(by).each_line(Box::new(&start[..]) as Input<'_>).peekable();
            lines.peek().is_some() && lines.all(|line| line.is_ok())
        };
        // A grid has several lines too, but they are not each a puzzle.
        if (start.len() as u64) < LONGEST_OVER_SEVERAL_LINES {
            match constraints.read(Box::new(&start[..]), path, by) {
                Ok(puzzle) if !are_lines_puzzles() => return Ok(Self::One(puzzle)),
                Err(error) if !start.trim_ascii().contains(&b'\n') => return Err(error),
                _ => {}
            }
        }
        let (name, input): (_, Input<'_>) = (name_of(path), Box::new(Cursor::new(start).chain(input)));
        let with_squares = move |read| {
            Ok(work_on_line(BadLine::of_read(read, &name)?, constraints, |line, puzzle| Ok((line, puzzle))))
        };
        let mut puzzles = constraints.reader(by).each_line(input).map(with_squares).peekable();
        Ok(match (puzzles.next(), puzzles.peek()) {
            (Some(Ok(Ok((_, puzzle)))), None) => Self::One(puzzle),
            (first, _) => Self::Several(Box::new(first.into_iter().chain(puzzles))),
        })
    }
}
