//! Puzzles with exactly one solution, of which no clue can be left out.
//!
//! It takes any solution with every clue that fits it, and tries to do without each clue in a random order. A clue that
//! is needed once is needed among fewer too, so one pass is enough. A second solution would have a queen on a square
//! that the clue alone closes, and only those are searched.
//!
//! For an easy or a medium puzzle, a clue is needed if the rules of that level cannot solve the puzzle without it. A
//! puzzle that turns out easier than was asked for is thrown away, and another solution is tried.

use super::clues::{Clue, Clues, puzzle_of};
use crate::board::{Puzzle, Remainder, Square};
use crate::deduce::Level;
use crate::engines::tightest::{Exploration, LineMasks, Outcome};
use crate::error::{Error, Result};
use crate::limits::{
    MAX_MEDIUM_WITH_DIAGONALS, MAX_MINIMAL_WITH_BLOCKS, MAX_MINIMAL_WITH_DIAGONALS, MAX_MINIMAL_WITH_QUEENS,
};
use crate::machine::{Draws, Resources};

/// Not every solution makes a puzzle: it may share all its diagonals with another, or give the wrong level. It gives up
/// after this many times 2ⁿ of them. On the small boards where all fail, that has met each solution dozens of times.
const SOLUTIONS_TRIED: u64 = 16;

/// What all puzzles of one request share.
pub(super) struct Minimiser {
    size: u32,
    clues: Clues,
    level: Option<Level>,
    lines: LineMasks,
}

/// For each square, column by column, how many clues close it.
struct Closures {
    size: usize,
    counts: Vec<u8>,
}

impl Closures {
    fn of(&mut self, square: Square) -> &mut u8 {
        &mut self.counts[(square.column as usize - 1) * self.size + square.row as usize - 1]
    }

    /// For a row and a column from 0.
    fn is_open(&self, row: usize, column: usize) -> bool {
        self.counts[column * self.size + row] == 0
    }
}

impl Minimiser {
    pub fn new(size: u32, clues: Clues, level: Option<Level>, resources: &Resources) -> Result<Self> {
        let largest = match clues {
            Clues::Queens => MAX_MINIMAL_WITH_QUEENS,
            Clues::Blocks => MAX_MINIMAL_WITH_BLOCKS,
            Clues::Diagonals => MAX_MINIMAL_WITH_DIAGONALS,
        };
        if size > largest {
            return Err(Error::TooLarge(format!(
                "a minimal puzzle with {clues} goes up to n = {largest}; random ones go further"
            )));
        }
        if clues == Clues::Diagonals
            && size > MAX_MEDIUM_WITH_DIAGONALS
            && level.is_some_and(|level| level < Level::Hard)
        {
            return Err(Error::TooLarge(format!(
                "an easy or a medium puzzle with diagonals goes up to n = {MAX_MEDIUM_WITH_DIAGONALS}"
            )));
        }
        let empty = Remainder::of(&Puzzle::new(size)).expect("an empty board has no contradiction");
        Ok(Self { size, clues, level, lines: LineMasks::of_narrow(&empty, resources)? })
    }

    pub fn puzzle(&self, random: &mut fastrand::Rng, resources: &Resources) -> Result<Puzzle> {
        let size = self.size;
        for _ in 0..SOLUTIONS_TRIED.saturating_mul(2u64.saturating_pow(size)) {
            let solution = self.any_solution(random, resources)?;
            let mut clues = self.clues.all(size);
            clues.retain(|&clue| fits(clue, &solution));
            let mut closures = Closures { size: size as usize, counts: vec![0; solution.len().pow(2)] };
            for square in clues.iter().flat_map(|clue| clue.closed_squares(size)) {
                *closures.of(square) += 1;
            }
            if self.has_more_than(1, |row, column| closures.is_open(row, column), resources)? {
                continue;
            }
            random.permute(&mut clues);
            let needed = match self.level {
                None | Some(Level::Hard) => self.needed_for_one_solution(clues, closures, resources)?,
                Some(level) => self.needed_for_level(clues, level, resources)?,
            };
            let puzzle = puzzle_of(size, needed)?;
            if self.level.is_none_or(|level| Level::of(&puzzle) == level) {
                return Ok(puzzle);
            }
        }
        let clues = self.clues;
        Err(Error::Invalid(match self.level {
            None => format!("no puzzle with {clues} has exactly one solution on the {size}×{size} board"),
            Some(level) => format!("found no {level} puzzle with {clues} on the {size}×{size} board"),
        }))
    }

    fn needed_for_one_solution(
        &self,
        clues: Vec<Clue>,
        mut closures: Closures,
        resources: &Resources,
    ) -> Result<Vec<Clue>> {
        let mut needed = Vec::new();
        for clue in clues {
            if !self.try_without(clue, &mut closures, resources)? {
                needed.push(clue);
            }
        }
        Ok(needed)
    }

    /// A puzzle that the rules solve has one solution, so this needs no search.
    fn needed_for_level(
        &self,
        mut clues: Vec<Clue>,
        level: Level,
        resources: &Resources,
    ) -> Result<Vec<Clue>> {
        let mut needed = Vec::new();
        while let Some(clue) = clues.pop() {
            resources.monitor.check()?;
            if !level.suffices_for(&puzzle_of(self.size, clues.iter().chain(&needed).copied())?) {
                needed.push(clue);
            }
        }
        Ok(needed)
    }

    /// The row in each column, from 0.
    fn any_solution(&self, random: &mut fastrand::Rng, resources: &Resources) -> Result<Vec<u16>> {
        if matches!(self.size, 2 | 3) {
            return Err(Error::Invalid(format!(
                "the {0}×{0} board has no solution to make a puzzle of",
                self.size
            )));
        }
        let board = self.lines.board(|_, _| true);
        let mut exploration = Exploration::new(&self.lines, board.clone(), resources);
        loop {
            resources.monitor.check()?;
            if let Some(solution) = exploration.restart(board.clone(), random.fork()) {
                return Ok(solution);
            }
        }
    }

    /// Takes the clue away, unless that lets a second solution in. Returns whether it did.
    fn try_without(&self, clue: Clue, closures: &mut Closures, resources: &Resources) -> Result<bool> {
        let squares = clue.closed_squares(self.size);
        squares.iter().for_each(|&square| *closures.of(square) -= 1);
        let opened = Vec::from_iter(squares.iter().copied().filter(|&square| *closures.of(square) == 0));
        for in_column in opened.chunk_by(|a, b| a.column == b.column) {
            let searched = in_column[0].column as usize - 1;
            let is_open = |row: usize, column: usize| {
                closures.is_open(row, column)
                    && (column != searched || in_column.iter().any(|square| square.row as usize - 1 == row))
            };
            if self.has_more_than(0, is_open, resources)? {
                squares.iter().for_each(|&square| *closures.of(square) += 1);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn has_more_than(
        &self,
        solutions: usize,
        is_open: impl Fn(usize, usize) -> bool,
        resources: &Resources,
    ) -> Result<bool> {
        let outcome =
            Exploration::new(&self.lines, self.lines.board(is_open), resources).at_most(solutions)?;
        Ok(matches!(outcome, Outcome::TooMany(_)))
    }
}

/// Whether the solution obeys the clue.
fn fits(clue: Clue, solution: &[u16]) -> bool {
    let has_queen = |square: Square| u32::from(solution[square.column as usize - 1]) + 1 == square.row;
    match clue {
        Clue::Queen(square) => has_queen(square),
        Clue::Block(square) => !has_queen(square),
        Clue::Ban(diagonal) => !diagonal.squares(solution.len() as u32).any(has_queen),
    }
}
