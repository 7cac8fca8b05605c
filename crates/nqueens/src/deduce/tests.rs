use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{BoardLine, Game, Level, NextMove};
use crate::board::{Puzzle, Solution, Square, Symmetry};
use crate::generate::{Clues, Generate};
use crate::machine::Settings;
use crate::reference;
use crate::testing::{puzzles, seeded};

fn squares(size: u32) -> impl Iterator<Item = Square> {
    (1..=size).flat_map(move |row| (1..=size).map(move |column| Square::new(row, column)))
}

fn lines(size: u32) -> impl Iterator<Item = BoardLine> {
    (1..=size).flat_map(|line| [BoardLine::Row(line), BoardLine::Column(line)])
}

fn open_on(puzzle: &Puzzle, line: BoardLine) -> Vec<Square> {
    squares(puzzle.size()).filter(|&square| line.contains(square) && puzzle.allows(square)).collect()
}

fn with(puzzle: &Puzzle, queens: &[Square], marks: &[Square]) -> Puzzle {
    let mut puzzle = puzzle.clone();
    queens.iter().for_each(|&queen| _ = puzzle.add_queen(queen).unwrap());
    marks.iter().for_each(|&mark| _ = puzzle.block(mark).unwrap());
    puzzle
}

fn has_queen(solution: &Solution, square: Square) -> bool {
    solution.rows()[square.column as usize - 1] == square.row
}

/// The two rules as the manual words them, one step at a time, with no bit masks.
fn level_by_the_book(puzzle: &Puzzle) -> Level {
    let (size, mut puzzle, mut level) = (puzzle.size(), puzzle.clone(), Level::Easy);
    while puzzle.queens().len() < size as usize {
        let is_free = |line: &BoardLine| !puzzle.queens().any(|queen| line.contains(queen));
        let forced =
            lines(size).filter(is_free).map(|line| open_on(&puzzle, line)).find(|open| open.len() == 1);
        let closes_a_line = |&square: &Square| {
            puzzle.allows(square)
                && lines(size).any(|line| open_on(&with(&puzzle, &[square], &[]), line).is_empty())
        };
        if let Some(queen) = forced {
            puzzle = with(&puzzle, &queen, &[]);
        } else if let Some(square) = squares(size).find(closes_a_line) {
            (puzzle, level) = (with(&puzzle, &[], &[square]), Level::Medium);
        } else {
            return Level::Hard;
        }
    }
    level
}

fn minimal_puzzles() -> impl Iterator<Item = Puzzle> {
    let kinds = [(Clues::Queens, 8), (Clues::Queens, 11), (Clues::Blocks, 7), (Clues::Diagonals, 9)];
    kinds
        .into_iter()
        .flat_map(|(clues, size)| Generate::new(size).with(clues).limit(15).seed(1).run().unwrap())
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn the_level_follows_the_rules_and_is_that_of_each_mirror_image() {
    let mut seen = BTreeSet::new();
    for puzzle in minimal_puzzles() {
        let level = level_by_the_book(&puzzle);
        for symmetry in Symmetry::all() {
            assert_eq!(Level::of(&symmetry.apply_to_puzzle(&puzzle)), level, "{puzzle}");
        }
        seen.insert(level);
    }
    assert_eq!(seen.len(), 3);
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn following_the_hints_solves_a_puzzle_with_just_the_rules_of_its_level() {
    for puzzle in minimal_puzzles() {
        let (mut game, mut needed) = (Game { puzzle, queens: vec![], marks: vec![] }, Level::Easy);
        loop {
            let (list, square, level) = match game.next_move(&Settings::new()).unwrap() {
                NextMove::Solved => break,
                NextMove::PlaceForced(square, _) => (&mut game.queens, square, Level::Easy),
                NextMove::Mark(square, _) => (&mut game.marks, square, Level::Medium),
                NextMove::PlaceFromSolution(square) => (&mut game.queens, square, Level::Hard),
                other => panic!("{other} in {game:?}"),
            };
            assert!(!list.contains(&square));
            list.push(square);
            needed = needed.max(level);
        }
        assert_eq!(needed, Level::of(&game.puzzle), "{game:?}");
        assert_eq!(game.queens.len() + game.puzzle.queens().len(), game.puzzle.size() as usize);
    }
}

fn games() -> impl Strategy<Value = Game> {
    prop_oneof![puzzles(4..=8), (4..=8u32).prop_map(Puzzle::new)].prop_flat_map(|puzzle| {
        let size = puzzle.size();
        let some = |most| {
            prop::collection::vec(
                (1..=size, 1..=size).prop_map(|(row, column)| Square::new(row, column)),
                0..most,
            )
        };
        (some(4), some(12)).prop_map(move |(queens, marks)| Game { puzzle: puzzle.clone(), queens, marks })
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn every_hint_is_true(game in games()) {
        let Game { puzzle, queens, marks } = &game;
        let solutions = |queens: &[Square], marks: &[Square]| reference::solutions(&with(puzzle, queens, marks)).unwrap();
        let through = |list: &[Square], square| list.iter().position(|&other| other == square).unwrap();
        let (position, left) = (with(puzzle, queens, marks), solutions(queens, marks));
        match game.next_move(&Settings::new()).unwrap() {
            NextMove::Solved => prop_assert!(left.len() == 1 && position.queens().len() == puzzle.size() as usize),
            NextMove::Impossible(_) => prop_assert!(solutions(&[], &[]).is_empty()),
            NextMove::RemoveAttacked(queen, attacker) => {
                let before = with(puzzle, &queens[..through(queens, queen)], &[]);
                prop_assert!(attacker.attacks(queen) && before.queens().any(|other| other == attacker));
            }
            NextMove::RemoveQueen(queen) => {
                prop_assert!(queens.contains(&queen) && solutions(&[queen], &[]).is_empty() && !solutions(&[], &[]).is_empty());
            }
            NextMove::RemoveLaterQueen(queen) => {
                let at = through(queens, queen);
                prop_assert!(!solutions(&queens[..at], &[]).is_empty() && solutions(&queens[..=at], &[]).is_empty());
            }
            NextMove::RemoveMark(mark) => {
                let at = through(marks, mark);
                prop_assert!(!solutions(queens, &marks[..at]).is_empty() && solutions(queens, &marks[..=at]).is_empty());
            }
            NextMove::PlaceForced(square, line) => prop_assert!(!left.is_empty() && open_on(&position, line) == [square]),
            NextMove::Mark(square, line) => {
                prop_assert!(!left.is_empty() && position.allows(square));
                prop_assert!(open_on(&with(&position, &[square], &[]), line).is_empty());
            }
            NextMove::PlaceFromSolution(square) => prop_assert!(left.iter().any(|solution| has_queen(solution, square))),
        }
    }
}

#[test]
fn a_hint_gives_its_reason() {
    let hint = |queens: &[&str]| {
        let queens = queens.iter().map(|queen| queen.parse().unwrap()).collect();
        Game { puzzle: Puzzle::new(4), queens, marks: vec![] }
            .next_move(&Settings::new())
            .unwrap()
            .to_string()
    };
    assert_eq!(hint(&["a2"]), "column 2 has one square left: place a queen on row 4, column 2");
    assert_eq!(hint(&["a2", "d4"]), "the queen on row 4, column 4 must go: no solution has a queen there");
    assert_eq!(
        hint(&["a2", "d2"]),
        "the queen on row 2, column 4 must go: the one on row 2, column 1 attacks her"
    );
    assert_eq!(hint(&["a2", "b4", "c1", "d3"]), "the board is solved");
}
