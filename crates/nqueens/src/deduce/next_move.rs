//! A hint for somebody who is solving a puzzle.

use std::fmt;

use super::grid::{BoardLine, Grid};
use crate::board::{Placement, Puzzle, Remainder, Solution, Square};
use crate::error::{Error, Result};
use crate::machine::Settings;
use crate::solve::{Answer, Proof, Solve};

/// A puzzle, and what a player has done to it.
#[derive(Clone, Debug)]
pub struct Game {
    /// It has at most 128 columns without a fixed queen.
    pub puzzle: Puzzle,
    /// The player's queens, in the order in which they were placed.
    pub queens: Vec<Square>,
    /// The squares that the player has marked as having no queen, in order too.
    pub marks: Vec<Square>,
}

/// What to do next. It is displayed as a sentence, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NextMove {
    /// The queens are a solution.
    Solved,
    /// The puzzle has no solution, whatever the player does.
    Impossible(Proof),
    /// The first queen is attacked by the second, who is fixed or was placed before her.
    RemoveAttacked(Square, Square),
    /// No solution has this queen.
    RemoveQueen(Square),
    /// No solution has this queen together with those that were placed before her.
    RemoveLaterQueen(Square),
    /// The queens can be completed, but this mark and those before it together rule out every way.
    RemoveMark(Square),
    /// This square is the last open one of the line.
    PlaceForced(Square, BoardLine),
    /// A queen on this square would leave the line no open square.
    Mark(Square, BoardLine),
    /// No rule applies, and some solution has a queen on this square.
    PlaceFromSolution(Square),
}

impl Game {
    /// A mistake to take back if there is one, and else the simplest step that leads on.
    ///
    /// # Errors
    /// If the puzzle is too wide or a square is off the board, and as [`Solve::run`].
    pub fn next_move(&self, settings: &Settings) -> Result<NextMove> {
        Remainder::check_width(&self.puzzle, "a hint")?;
        let position = self.with(&self.queens, &self.marks)?;
        match solution_of(&position, settings)? {
            Ok(solution) => Ok(step_towards(&solution, &position)),
            Err(_) => self.mistake(settings),
        }
    }

    /// Why the queens and the marks together allow no solution.
    fn mistake(&self, settings: &Settings) -> Result<NextMove> {
        if let Err(proof) = solution_of(&self.puzzle, settings)? {
            return Ok(NextMove::Impossible(proof));
        }
        let is_unsolvable = |queens: &[Square], marks: &[Square]| {
            Ok::<_, Error>(solution_of(&self.with(queens, marks)?, settings)?.is_err())
        };
        if !is_unsolvable(&self.queens, &[])? {
            let mark = first_too_many(&self.marks, |marks| is_unsolvable(&self.queens, marks))?;
            return Ok(NextMove::RemoveMark(mark));
        }
        for &queen in &self.queens {
            if is_unsolvable(&[queen], &[])? {
                return Ok(self.attack_on(queen).unwrap_or(NextMove::RemoveQueen(queen)));
            }
        }
        let queen = first_too_many(&self.queens, |queens| is_unsolvable(queens, &[]))?;
        Ok(self.attack_on(queen).unwrap_or(NextMove::RemoveLaterQueen(queen)))
    }

    /// An attack is the simplest reason why a queen must go.
    fn attack_on(&self, queen: Square) -> Option<NextMove> {
        let earlier = self.queens.iter().copied().take_while(|&other| other != queen);
        let attacker = self.puzzle.queens().chain(earlier).find(|other| other.attacks(queen))?;
        Some(NextMove::RemoveAttacked(queen, attacker))
    }

    /// The puzzle with these queens fixed, and these marks as blocked squares.
    fn with(&self, queens: &[Square], marks: &[Square]) -> Result<Puzzle> {
        let mut puzzle = self.puzzle.clone();
        queens.iter().try_for_each(|&queen| puzzle.add_queen(queen).map(drop))?;
        marks.iter().try_for_each(|&mark| puzzle.block(mark).map(drop))?;
        Ok(puzzle)
    }
}

fn solution_of(puzzle: &Puzzle, settings: &Settings) -> Result<Result<Solution, Proof>> {
    match Solve::new(puzzle).settings(settings.clone()).run()? {
        Answer::Yes(solution) => Ok(Ok(solution)),
        Answer::No(proof) => Ok(Err(proof)),
        // With no timeout, only cancelling leaves the question open.
        Answer::Unknown => Err(Error::Cancelled),
    }
}

/// Adding the `squares` one by one, the board is solvable at first and unsolvable in the end. This finds the square
/// at which that changes, by binary search.
fn first_too_many(squares: &[Square], is_unsolvable: impl Fn(&[Square]) -> Result<bool>) -> Result<Square> {
    let (mut fine, mut too_many) = (0, squares.len());
    while too_many - fine > 1 {
        let middle = fine.midpoint(too_many);
        if is_unsolvable(&squares[..middle])? {
            too_many = middle;
        } else {
            fine = middle;
        }
    }
    Ok(squares[fine])
}

fn step_towards(solution: &Solution, position: &Puzzle) -> NextMove {
    let remainder = Remainder::of(position).expect("a puzzle with a solution has no contradiction");
    let grid = Grid::of(&remainder);
    if let Some((line, place)) = grid.last_open_square() {
        return NextMove::PlaceForced(grid.square(place), grid.board_line(line));
    }
    if let Some((place, line)) = grid.dead_ends().next() {
        return NextMove::Mark(grid.square(place), grid.board_line(line));
    }
    // A queen on the tightest line is the most likely to let the rules go on.
    let Some(&tightest) = grid.tightest_lines_first().first() else { return NextMove::Solved };
    let (line, placement) = (grid.board_line(tightest), Placement::from(solution));
    let queen = placement.queens().iter().copied().find(|&queen| line.contains(queen));
    NextMove::PlaceFromSolution(queen.expect("a solution has a queen on every line"))
}

impl fmt::Display for NextMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved => write!(f, "the board is solved"),
            Self::Impossible(proof) => write!(f, "this puzzle has no solution: {proof}"),
            Self::RemoveAttacked(square, attacker) => {
                write!(f, "the queen on {square} must go: the one on {attacker} attacks her")
            }
            Self::RemoveQueen(square) => {
                write!(f, "the queen on {square} must go: no solution has a queen there")
            }
            Self::RemoveLaterQueen(square) => {
                write!(
                    f,
                    "the queen on {square} must go: no solution has her and the queens that you placed before her"
                )
            }
            Self::RemoveMark(square) => {
                write!(f, "your marks leave no solution: take back the one on {square}")
            }
            Self::PlaceForced(square, line) => {
                write!(f, "{line} has one square left: place a queen on {square}")
            }
            Self::Mark(square, line) => {
                write!(f, "a queen on {square} would leave {line} no square: mark that square")
            }
            Self::PlaceFromSolution(square) => {
                write!(f, "no simple rule helps here, but a solution has a queen on {square}")
            }
        }
    }
}
