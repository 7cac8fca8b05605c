//! Whether a file is to be shown as solutions or as a puzzle.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use nqueens::front_end::{Hint, message};
use nqueens::limits::MAX_DRAWN;
use nqueens::{Base, By, Placement, Puzzle, Shape, Square};

use crate::input::{Constraints, open};
use crate::wording::{describe, flags_for, name_of};

/// Far more bytes than any puzzle has that is small enough to draw.
const LONGEST_PUZZLE: usize = 16 << 20;

pub enum Content {
    /// Each with its line.
    Solutions(Vec<(u64, Placement)>),
    Puzzle(Puzzle),
}

pub struct Source<'a> {
    pub file: &'a Path,
    pub constraints: &'a Constraints,
    pub by: By,
    /// The puzzle that the file answers, if the user has named one.
    pub stated: Option<&'a Puzzle>,
}

impl Source<'_> {
    /// Solutions come first, up to `most` of them. What may not be any gets a second reading, as a puzzle.
    pub fn read(&self, most: usize) -> Result<Content> {
        if self.file != "-" && !self.file.exists() {
            let board = self.constraints.load(self.file.as_os_str(), self.by)?;
            ensure!(
                self.stated.is_none(),
                "--puzzle goes with a file of solutions, and {} is a size",
                board.size()
            );
            return Ok(Content::Puzzle(board));
        }
        let mut input = Recorder { input: open(self.file)?, seen: Vec::new() };
        let mut reader = self.constraints.placements(Box::new(&mut input), self.by, self.stated);
        let solutions = up_to_one_too_large(reader.by_ref().take(most));
        let shape = reader.reading().shape;
        drop(reader);
        if let (Ok([(_, first), ..]), Some(Shape::Lists)) = (solutions.as_deref(), shape) {
            self.refuse_unclear_zero(first)?;
        }
        if self.stated.is_none()
            && input.has_all()
            && !solutions.as_deref().is_ok_and(|read| self.are_surely_solutions(read, shape))
        {
            let puzzle =
                self.constraints.read(Box::new(input.seen.as_slice().chain(input.input)), self.file, self.by);
            if let Some(puzzle) = prefer_puzzle(puzzle, solutions.as_deref(), shape)? {
                return Ok(Content::Puzzle(puzzle));
            }
        }
        let solutions = solutions.with_context(|| name_of(self.file))?;
        ensure!(!solutions.is_empty(), "{}: there are no solutions to show", name_of(self.file));
        Ok(Content::Solutions(solutions))
    }

    /// A list that has each number from 0 once may be a solution, or a partial one.
    fn refuse_unclear_zero(&self, list: &Placement) -> Result<()> {
        let entry = |queen: &Square| if self.by == By::Column { queen.row } else { queen.column };
        let mut entries: Vec<_> = list.queens().iter().map(entry).collect();
        entries.sort_unstable();
        if self.constraints.base == Base::One && entries.len() > 1 && entries.into_iter().eq(0..list.size()) {
            bail!(
                "{}: if these rows count from 0, pass --base 0; if a 0 is an empty column, write _",
                name_of(self.file)
            );
        }
        Ok(())
    }

    fn are_surely_solutions(&self, read: &[(u64, Placement)], shape: Option<Shape>) -> bool {
        let [(_, only)] = read else { return read.len() > 1 };
        let has_other_base =
            only.size() > 1 && Hint::about_base(only, self.constraints.base) == Some(Hint::Base(Base::One));
        shape == Some(Shape::Lists) && (is_full(only) || has_other_base)
    }
}

/// A board that is too large to draw is an error, so those after it need no memory.
fn up_to_one_too_large(
    solutions: impl Iterator<Item = nqueens::Result<(u64, Placement)>>,
) -> nqueens::Result<Vec<(u64, Placement)>> {
    let mut read = Vec::new();
    for solution in solutions {
        read.push(solution?);
        if read.last().is_some_and(|(_, last)| last.size() > MAX_DRAWN) {
            break;
        }
    }
    Ok(read)
}

/// The puzzle, unless the file is better shown as the solution that it was read as.
fn prefer_puzzle(
    puzzle: Result<Puzzle>,
    solutions: Result<&[(u64, Placement)], &nqueens::Error>,
    shape: Option<Shape>,
) -> Result<Option<Puzzle>> {
    match (puzzle, solutions) {
        (Ok(puzzle), Ok([(_, board)])) if shape == Some(Shape::Boards) && is_full(board) => {
            // What passed for its queens may be the `x` of blocked squares.
            let has_the_queens = puzzle.queens().eq(board.queens().iter().copied());
            Ok((!has_the_queens).then_some(puzzle))
        }
        (Ok(puzzle), _) => Ok(Some(puzzle)),
        (Err(error), Err(first)) => {
            bail!("{} (as a puzzle); {} (as solutions)", describe(&error), message(first, flags_for))
        }
        (Err(error), Ok([])) => Err(error.context("there are no solutions to show")),
        (Err(_), Ok(_)) => Ok(None),
    }
}

/// Whether it has as many queens on the board as columns.
fn is_full(placement: &Placement) -> bool {
    let lines = 1..=placement.size();
    let is_on_board = |queen: &&Square| lines.contains(&queen.row) && lines.contains(&queen.column);
    placement.queens().iter().filter(is_on_board).count() == placement.size() as usize
}

/// Keeps what it reads, since a pipe cannot be read twice. It stops when that is too long for a puzzle.
struct Recorder<R> {
    input: R,
    seen: Vec<u8>,
}

impl<R> Recorder<R> {
    fn has_all(&self) -> bool {
        self.seen.len() <= LONGEST_PUZZLE
    }
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.input.read(buffer)?;
        if self.has_all() {
            self.seen.extend_from_slice(&buffer[..len]);
        }
        Ok(len)
    }
}
