use std::ops::ControlFlow;

use proptest::prelude::{prop_assert_eq, proptest};

use super::complete::CompleteSearch;
use super::event::Event;
use crate::board::{Puzzle, Solution, Square};
use crate::reference::{self, Step};
use crate::solve::solve;
use crate::testing::{puzzles, seeded, with_freed};

/// The open rows of each column without a queen, found square by square.
fn open_rows(puzzle: &Puzzle, queens: &[Square]) -> Vec<(u32, Vec<u32>)> {
    let is_open = |square| puzzle.allows(square) && !queens.iter().any(|queen| queen.attacks(square));
    let empty = (1..=puzzle.size()).filter(|&column| queens.iter().all(|queen| queen.column != column));
    let rows = |column| (1..=puzzle.size()).filter(|&row| is_open(Square::new(row, column))).collect();
    empty.map(|column| (column, rows(column))).collect()
}

/// The solutions as they are found. On the way, each event is held against the board.
fn checked_solutions(search: CompleteSearch, puzzle: &Puzzle) -> Vec<Solution> {
    let (mut queens, mut solutions) = (Vec::new(), Vec::new());
    let watch = |event: Event| {
        let open = open_rows(puzzle, &queens);
        let closed = open.iter().find(|(_, rows)| rows.is_empty()).map(|&(column, _)| column);
        let fewest = open.iter().map(|(column, rows)| (rows.len(), *column)).min().map(|(_, column)| column);
        match event {
            Event::Step(Step::Try(square)) => {
                assert!(
                    open.iter().any(|(column, rows)| *column == square.column && rows.contains(&square.row))
                );
            }
            Event::Step(Step::Place(queen)) => {
                let next = if search == CompleteSearch::Fewest { fewest } else { Some(open[0].0) };
                assert_eq!((closed, next), (None, Some(queen.column)));
                queens.push(queen);
            }
            Event::Step(Step::BackUp(queen)) => assert_eq!(queens.pop(), Some(queen)),
            Event::Step(step) => {
                assert_eq!(step, Step::Solution);
                let mut by_column = queens.clone();
                by_column.sort();
                solutions.push(Solution::new(by_column.iter().map(|queen| queen.row).collect()));
            }
            Event::Closed { column, lost } => {
                assert_eq!(Some(column), closed);
                let before = open_rows(puzzle, &queens[..queens.len().saturating_sub(1)]);
                assert!(before.contains(&(column, lost.iter().collect())));
            }
            Event::Chosen { column, open: told } => {
                assert_eq!(Some(column), fewest);
                let told = told.empty_columns().map(|column| (column, told.rows_in(column).iter().collect()));
                assert_eq!(told.collect::<Vec<_>>(), open);
            }
        }
        ControlFlow::Continue(())
    };
    search.run(puzzle, watch).unwrap();
    solutions
}

fn sorted(mut solutions: Vec<Solution>) -> Vec<Solution> {
    solutions.sort();
    solutions
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn looking_ahead_finds_the_solutions_of_the_reference(puzzle in puzzles(1..=8)) {
        let expected = reference::solutions(&puzzle).unwrap();
        prop_assert_eq!(&checked_solutions(CompleteSearch::Forward, &puzzle), &expected);
        prop_assert_eq!(sorted(checked_solutions(CompleteSearch::Fewest, &puzzle)), expected);
    }
}

#[test]
fn the_smallest_and_the_widest_board_are_searched() {
    let solution = solve(32).unwrap().unwrap();
    let widest = with_freed(solution.rows(), |column| column % 3 == 2);
    for puzzle in [Puzzle::new(0), widest] {
        let expected = reference::solutions(&puzzle).unwrap();
        assert!(!expected.is_empty());
        for search in [CompleteSearch::Forward, CompleteSearch::Fewest] {
            assert_eq!(sorted(checked_solutions(search, &puzzle)), expected);
        }
    }
}
