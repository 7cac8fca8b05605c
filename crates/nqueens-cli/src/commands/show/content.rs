//! Whether a file is to be shown as solutions or as puzzles.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use nqueens::front_end::{Hint, message};
use nqueens::limits::MAX_DRAWN;
use nqueens::{Base, By, Placement, Puzzle, Shape, Square};

use super::items::{Item, answers_of_lines, puzzles_of_lines, puzzles_of_paragraphs};
use crate::answer_file::AnswerFile;
use crate::input::{Constraints, Input, open};
use crate::puzzle_file::Puzzles;
use crate::wording::{describe, flags_for, name_of};

/// Far more bytes than any puzzle has that is small enough to draw.
const LONGEST_PUZZLE: usize = 16 << 20;

pub struct Source<'a> {
    pub file: &'a Path,
    pub constraints: &'a Constraints,
    pub by: By,
    /// The puzzle that the file answers, if the user has named one.
    pub stated: Option<&'a Puzzle>,
    /// How many items are wanted.
    pub most: usize,
}

impl Source<'_> {
    /// Solutions come first. What may not be any gets further readings: as puzzles, and as a batch with gaps.
    pub fn read(&self) -> Result<Vec<Item>> {
        let Self { file, constraints, by, stated, most } = *self;
        if file != "-" && !file.exists() {
            let board = constraints.load(file.as_os_str(), by)?;
            ensure!(
                stated.is_none(),
                "--puzzle goes with a file of solutions, and {} is a size",
                board.size()
            );
            return Ok(vec![Item::Puzzle(None, board)]);
        }
        let mut input = Recorder { input: open(file)?, seen: Vec::new() };
        let mut reader = constraints.placements(Box::new(&mut input), by, stated);
        let solutions = up_to_one_too_large(reader.by_ref().take(most));
        let shape = reader.reading().shape;
        drop(reader);
        if let (Ok([(_, first), ..]), Some(Shape::Lists)) = (solutions.as_deref(), shape) {
            self.refuse_unclear_zero(first)?;
        }
        if input.has_all()
            && !solutions.as_deref().is_ok_and(|read| self.are_surely_solutions(read, shape, &input.seen))
        {
            io::copy(&mut input.by_ref().take(LONGEST_PUZZLE as u64), &mut io::sink())
                .with_context(|| name_of(file))?;
            let text = &input.seen[..];
            let one = stated.is_none().then(|| constraints.read(Box::new(text.chain(input.input)), file, by));
            let error = match one.map(|puzzle| prefer_puzzle(puzzle, solutions.as_deref(), shape)) {
                Some(Ok(Some(puzzle))) => return Ok(vec![Item::Puzzle(None, puzzle)]),
                other => other.and_then(Result::err),
            };
            if let Some(items) = self.several(text, !solutions.as_ref().is_ok_and(|read| !read.is_empty()))? {
                return Ok(items);
            }
            error.map_or(Ok(()), Err)?;
        }
        let solutions = solutions.with_context(|| name_of(file))?;
        ensure!(!solutions.is_empty(), "{}: there are no solutions to show", name_of(file));
        Ok(solutions
            .into_iter()
            .map(|(line, queens)| Item::Solution(line, queens, stated.cloned()))
            .collect())
    }

    /// What `generate` or `solve --each-line` has written, if the text is that. `may_be_batch` says that it could not
    /// be read as the solutions of one board.
    fn several(&self, text: &[u8], may_be_batch: bool) -> Result<Option<Vec<Item>>> {
        let Self { file, constraints, by, stated, most } = *self;
        let input = || Box::new(text) as Input<'_>;
        let is_good =
            |items: &[Item]| !items.is_empty() && !items.iter().any(|item| matches!(item, Item::Bad(_)));
        if may_be_batch {
            let answers = AnswerFile::new(input(), file, stated.cloned().map(Puzzles::One));
            let answers = answers_of_lines(answers, constraints, by, most)?;
            let has_gap = answers.iter().any(|item| matches!(item, Item::Gap(..)));
            let are_full =
                answers.iter().all(|item| matches!(item, Item::Solution(_, queens, _) if is_full(queens)));
            if is_good(&answers) && (has_gap || are_full) {
                return Ok(Some(answers));
            }
        }
        if stated.is_some() {
            return Ok(None);
        }
        let lines = puzzles_of_lines(input(), &name_of(file), constraints, by, most)?;
        let mut readings = puzzles_of_paragraphs(text, constraints, by, most).into_iter().chain([lines]);
        Ok(readings.find(|items| items.len() > 1 && is_good(items)))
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

    fn are_surely_solutions(&self, read: &[(u64, Placement)], shape: Option<Shape>, text: &[u8]) -> bool {
        let [(_, only)] = read else {
            // What passes for queens may be the `x` of blocked squares, or the fixed queens of puzzles.
            let is_valid = |board: &Placement| matches!(board.check(&board.size().into()), Ok(None));
            let is_solution = |(_, board): &(u64, Placement)| {
                if text.contains(&b'x') { is_valid(board) } else { is_full(board) }
            };
            let may_be_puzzles =
                matches!(shape, Some(Shape::Boards | Shape::Fen)) && !read.iter().any(is_solution);
            return !read.is_empty() && !may_be_puzzles;
        };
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
