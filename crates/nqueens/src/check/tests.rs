use std::cell::Cell;

use proptest::prelude::*;

use super::fault::Fault;
use super::verdict::{check, check_large};
use crate::board::{By, Diagonal, Placement, Puzzle, Square};
use crate::error::{Error, Result};
use crate::reference;
use crate::testing::{puzzles, seeded, staircase};

#[test]
fn faults_are_named() {
    let at = Square::new;
    let fault = |size: u32, rows: &[u32]| check(size, rows).unwrap().unwrap();
    assert_eq!(fault(4, &[1, 2, 3, 4]), Fault::Attack(at(1, 1), at(2, 2)));
    assert_eq!(fault(4, &[4, 3, 2, 1]), Fault::Attack(at(4, 1), at(3, 2)));
    assert_eq!(fault(5, &[2, 4, 1, 5, 3]), Fault::Attack(at(2, 1), at(5, 4)));
    assert_eq!(fault(4, &[2, 4, 1, 4]), Fault::Attack(at(4, 2), at(4, 4)));
    assert_eq!(fault(4, &[1, 3, 0, 2]), Fault::OffBoard(at(0, 3)));
    assert_eq!(fault(5, &[2, 4, 1, 3]), Fault::WrongSize { found: 4, expected: 5 });

    let broken = |puzzle: Result<&mut Puzzle>| check(&*puzzle.unwrap(), &[2, 4, 1, 3]).unwrap().unwrap();
    assert_eq!(broken(Puzzle::new(4).block(at(1, 3))), Fault::Blocked(at(1, 3)));
    assert_eq!(broken(Puzzle::new(4).ban(Diagonal::Falling(2))), Fault::Banned(at(4, 2)));
    assert_eq!(broken(Puzzle::new(4).add_queen(at(1, 2))), Fault::MissingQueen(at(1, 2)));

    let placed = |queens: &[Square]| Placement::new(4, queens.to_vec()).check(&4.into()).unwrap().unwrap();
    assert_eq!(placed(&[at(2, 1), at(1, 3), at(3, 4)]), Fault::EmptyColumn(2));
    assert_eq!(
        placed(&[at(2, 1), at(4, 1)]).to_string(),
        "the queens on row 2, column 1 and row 4, column 1 share a column"
    );
}

#[test]
fn a_long_check_can_be_ended_at_any_point() {
    let (puzzle, rows) = (Puzzle::new(12_000), staircase(12_000));
    let with_calls = |allowed: u32| {
        let calls = Cell::new(0);
        let go_on = || if calls.replace(calls.get() + 1) < allowed { Ok(()) } else { Err(Error::Cancelled) };
        (check_large(&puzzle, &rows, go_on), calls.get())
    };
    let (verdict, calls) = with_calls(u32::MAX);
    assert!(matches!(verdict, Ok(None)) && calls >= 6);
    for allowed in 0..calls {
        assert!(matches!(with_calls(allowed).0, Err(Error::Cancelled)));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn exactly_the_solutions_pass(puzzle in puzzles(4..=6)) {
        let size = puzzle.size();
        let every_list = (0..size.pow(size)).map(|code| Vec::from_iter((0..size).rev().map(|place| code / size.pow(place) % size + 1)));
        let passed: Vec<_> = every_list.filter(|rows| check(&puzzle, rows).unwrap().is_none()).collect();
        prop_assert_eq!(passed, Vec::from_iter(reference::solutions(&puzzle).unwrap().into_iter().map(Vec::from)));
    }
}

#[test]
fn the_quick_check_of_a_placement_agrees_with_the_full_one() {
    let lists = |size: u32| {
        // Rows 0 and size + 1 are off the board.
        let digit = move |code: u32, place| code / (size + 2).pow(place) % (size + 2);
        (0..(size + 2).pow(size)).map(move |code| Vec::from_iter((0..size).map(|place| digit(code, place))))
    };
    let widest = crate::solve::solve(32).unwrap().map(Vec::from).unwrap();
    let swapped = (1..32).map(|column| {
        let mut rows = widest.clone();
        rows.swap(0, column);
        rows
    });
    for rows in (0..=5).flat_map(lists).chain(swapped).chain([widest.clone()]) {
        let size = rows.len() as u32;
        assert_eq!(Placement::from_rows(&rows).check(&size.into()).unwrap(), check(size, &rows).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn attacking_pairs_are_those_that_attack(rows in prop::collection::vec(1..=9u32, 0..12), is_by_row: bool) {
        let placement = Placement::from_list(&rows, if is_by_row { By::Row } else { By::Column });
        let queens = placement.queens();
        let pairs = queens.iter().flat_map(|one| queens.iter().filter(move |&other| one < other && one.attacks(*other)));
        prop_assert_eq!(placement.attacking_pairs(), pairs.count() as u64);
    }
}
