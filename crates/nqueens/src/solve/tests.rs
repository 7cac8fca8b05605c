use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;

use super::answer::{Answer, Proof};
use super::request::Solve;
use crate::board::{Base, By, Diagonal, Placement, Puzzle, Remainder, Solution, Square, Symmetry, members};
use crate::check::{Fault, check};
use crate::count::count;
use crate::engines::large_boards::forced::forced_queens;
use crate::engines::large_boards::tight_lines::TightLines;
use crate::engines::tightest::{Exploration, LineMasks, find_squeeze};
use crate::format::Format;
use crate::generate::{Clues, Generate};
use crate::list::List;
use crate::machine::{Monitor, Settings};
use crate::reference;
use crate::testing::{
    every_backend, puzzles, quick_or_thorough, seeded, staircase, with_blocked, with_freed,
    with_tight_columns,
};

/// A board on which about `open` squares of each column are not blocked, around a solution if `planted`.
fn blocked_board(size: u32, open: u32, planted: bool, seed: u64) -> Puzzle {
    let (mut random, mut puzzle) = (fastrand::Rng::with_seed(seed), Puzzle::new(size));
    let solution = solved(Solve::new(size).seed(seed));
    for (&kept, column) in solution.rows().iter().zip(1..) {
        for row in (1..=size).filter(|&row| random.u32(..size) >= open && !(planted && row == kept)) {
            puzzle.block(Square::new(row, column)).unwrap();
        }
    }
    puzzle
}

#[track_caller]
fn solved(solve: Solve) -> Solution {
    let Answer::Yes(solution) = solve.run().unwrap() else { panic!("there is a solution") };
    assert_eq!(check(&solve.puzzle, solution.rows()).unwrap(), None);
    solution
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn the_construction_is_right_for_every_size() {
    for size in (0..=quick_or_thorough(3000, 10_000)).filter(|size| !matches!(size, 2 | 3)) {
        solved(Solve::new(size));
    }
    for size in [2, 3] {
        assert_eq!(Solve::new(size).run().unwrap(), Answer::No(Proof::Exhausted));
        assert_eq!(Solve::new(size).seed(1).run().unwrap(), Answer::No(Proof::Exhausted));
    }
}

#[test]
fn by_row_the_queens_stand_on_the_same_squares() {
    let empty = (0..200).filter(|size| !matches!(size, 2 | 3)).map(Solve::new);
    for solve in empty.chain([Solve::new(50).seed(1), Solve::new(blocked_board(12, 4, true, 1))]) {
        let Answer::Yes(columns) = solve.clone().by(By::Row).run().unwrap() else { panic!("there is one") };
        assert_eq!(Placement::from_list(columns.rows(), By::Row), Placement::from(&solved(solve)));
    }
}

#[test]
fn a_seed_fixes_the_solution_and_seeds_differ() {
    let boards =
        [0, 1, 4, 6, 33, 65, 129, 5000].map(Puzzle::new).into_iter().chain([blocked_board(44, 7, true, 3)]);
    for puzzle in boards {
        let with = |seed, settings| solved(Solve::new(&puzzle).seed(seed).settings(settings));
        let first = with(1, Settings::new().threads(1));
        for settings in every_backend() {
            assert_eq!(with(1, settings.threads(5)), first);
        }
        assert!(
            puzzle.size() < 4
                || !puzzle.is_unconstrained()
                || (2..12).any(|seed| with(seed, Settings::new()) != first)
        );
    }
}

#[test]
fn tight_boards_of_every_width_agree_with_the_reference() {
    for (size, open, seed) in
        [(20, 5, 1), (24, 5, 2), (28, 4, 3), (33, 4, 4), (40, 3, 5), (52, 2, 7), (60, 2, 8), (65, 2, 6)]
    {
        // The reference is slow on these, and one open square fewer makes it quick.
        let open = if size > 24 { quick_or_thorough(open - 1, open) } else { open };
        for planted in [false, true] {
            let puzzle = blocked_board(size, open, planted, seed);
            let expected = reference::solutions(&puzzle).unwrap();
            assert!(!planted || !expected.is_empty());
            for settings in every_backend() {
                let listed: Vec<_> =
                    List::new(&puzzle).settings(settings.clone()).solutions().unwrap().collect();
                assert_eq!(listed, expected, "{size}");
                let answer = Solve::new(&puzzle).settings(settings).run().unwrap();
                assert_eq!(matches!(answer, Answer::Yes(_)), !expected.is_empty());
            }
            assert_eq!(count(puzzle).unwrap(), expected.len() as u128);
        }
    }
}

#[test]
fn lines_longer_than_a_plane_are_searched_in_full() {
    // The first columns are wide open, and the planted queens close them only during the search.
    for size in [34, 70, 100] {
        let (known, mut puzzle) = (staircase(size), Puzzle::new(size));
        for (&kept, column) in known.iter().zip(1..).filter(|(_, column)| column % (size / 9) != 0) {
            (1..=size)
                .filter(|&row| row != kept)
                .for_each(|row| _ = puzzle.block(Square::new(row, column)).unwrap());
        }
        let expected = reference::solutions(&with_freed(&known, |column| column % (size / 9) == 0)).unwrap();
        for settings in every_backend() {
            assert_eq!(
                List::new(&puzzle).settings(settings).solutions().unwrap().collect::<Vec<_>>(),
                expected
            );
        }
    }
}

fn count_all(exploration: &mut Exploration<'_>) -> u64 {
    let mut total = 0;
    while !exploration.is_done() {
        let counts = exploration.round(|count: &mut u64, _| {
            *count += 1;
            ControlFlow::Continue(())
        });
        total += counts.unwrap().iter().sum::<u64>();
    }
    total
}

#[test]
fn a_search_of_many_rounds_visits_each_solution_once() {
    let remainder = Remainder::of(&13.into()).unwrap();
    for settings in every_backend() {
        let resources = settings.threads(3).resolve().unwrap();
        let lines = LineMasks::of(&remainder).unwrap().unwrap();
        let mut exploration = Exploration::new(&lines, lines.board(|_, _| true), &resources);
        assert_eq!(count_all(&mut exploration), 73712);
        assert!((exploration.progress - 1.0).abs() < 1e-6);
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn large_boards_list_in_order() {
    let first = |size| List::new(size).limit(1).solutions().unwrap().next().unwrap();
    assert_eq!(first(32).rows()[..12], [1, 3, 5, 2, 4, 9, 11, 13, 15, 6, 18, 24]);
    assert_eq!(first(33).rows()[..5], [1, 3, 5, 2, 4]);
    // More solutions than a probe takes, on a board too large for the join.
    let puzzle = with_freed(&staircase(34), |column| column > 14);
    let listed: Vec<_> = List::new(&puzzle).solutions().unwrap().collect();
    assert!(listed.len() > 100 && listed.is_sorted_by(|a, b| a < b), "{}", listed.len());
    assert!(listed.iter().all(|solution| check(&puzzle, solution.rows()).unwrap().is_none()));
    assert_eq!(count(puzzle).unwrap(), listed.len() as u128);
}

#[test]
fn wide_puzzles_are_completed() {
    let known = solved(Solve::new(20_000).seed(7));
    let mut few_fixed = with_freed(known.rows(), |column| column % 50 != 0);
    few_fixed.ban(Diagonal::Rising(3)).unwrap();
    for puzzle in
        [few_fixed, with_freed(known.rows(), |column| column % 2000 == 0), blocked_board(200, 3, true, 1)]
    {
        solved(Solve::new(puzzle));
    }
}

#[test]
fn every_no_has_its_reason() {
    let refuted = |size, queens: &[(u32, u32)], blocked: &dyn Fn(u32, u32) -> bool| {
        let mut puzzle = Puzzle::new(size);
        queens.iter().for_each(|&(row, column)| _ = puzzle.add_queen(Square::new(row, column)).unwrap());
        for (row, column) in (1..=size).flat_map(|row| (1..=size).map(move |column| (row, column))) {
            if blocked(row, column) {
                puzzle.block(Square::new(row, column)).unwrap();
            }
        }
        let Answer::No(proof) = Solve::new(puzzle).run().unwrap() else { panic!("there is no solution") };
        proof
    };
    let attack = Fault::Attack(Square::new(1, 1), Square::new(3, 3));
    assert_eq!(refuted(8, &[(3, 3), (1, 1)], &|_, _| false), Proof::Contradiction(attack));
    assert_eq!(
        refuted(8, &[(1, 1)], &|row, _| row == 1),
        Proof::Contradiction(Fault::Blocked(Square::new(1, 1)))
    );
    assert_eq!(refuted(4, &[(1, 1)], &|_, _| false), Proof::Exhausted);
    for size in [60, 500] {
        assert_eq!(refuted(size, &[], &|row, _| row == 7), Proof::ClosedRow(7));
        assert_eq!(refuted(size, &[], &|_, column| column == 7), Proof::Squeezed(vec![7]));
        let squeezed = refuted(size, &[], &|row, column| column <= 25 && row > 24);
        assert_eq!(squeezed, Proof::Squeezed((1..=25).collect()));
    }
}

#[test]
fn forced_queens_are_placed_at_any_width() {
    for size in [129, 3000] {
        // Each queen closes one of the two squares of the column before hers, and the last has none left.
        let chain = with_tight_columns(size, &[(70, &[10]), (60, &[20, 50]), (55, &[55, 99]), (54, &[98])]);
        for puzzle in [chain.transposed(), chain] {
            let Answer::No(Proof::Forced { queens, then }) = Solve::new(&puzzle).run().unwrap() else {
                panic!("the forced queens refute it")
            };
            assert!(queens.len() == 3 && matches!(*then, Proof::Squeezed(_) | Proof::ClosedRow(_)));
        }
        solved(Solve::new(with_tight_columns(size, &[(70, &[10]), (60, &[20, 50]), (55, &[55, 99])])));
    }
    let Answer::No(proof) = Solve::new(with_tight_columns(129, &[(65, &[6]), (66, &[7])])).run().unwrap()
    else {
        panic!("the two queens share a diagonal")
    };
    assert_eq!(
        proof.to_string(),
        "a queen must stand on row 6, column 65, and then column 66 has no open square"
    );
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn a_few_tight_lines_are_filled_at_any_width() {
    solved(Solve::new(with_tight_columns(100_000, &[(1, &[777, 5000])])));
    let rows = Vec::from_iter((1..=50).map(|row| 60 * row + 1));
    let puzzle = with_tight_columns(
        3001,
        &[(9, &[1, 2, 3, 4]), (10, &[1, 2, 3, 4]), (11, &[1, 2, 3, 4]), (12, &[1, 2, 3, 4]), (2000, &rows)],
    );
    for puzzle in [puzzle.transposed(), puzzle] {
        assert_ne!(solved(Solve::new(&puzzle).seed(1)), solved(Solve::new(&puzzle).seed(2)));
    }
}

#[test]
fn tight_lines_that_cannot_be_filled_are_a_proof() {
    let refuted = |puzzle: &Puzzle| match Solve::new(puzzle).run().unwrap() {
        Answer::No(proof) => proof.to_string(),
        other => panic!("{other:?}"),
    };
    for size in [129, 3000] {
        let puzzle = with_tight_columns(size, &[(1, &[1, 2]), (2, &[1, 2])]);
        assert_eq!(refuted(&puzzle), "a complete search found no way to put a queen in each of columns 1, 2");
        assert_eq!(
            refuted(&puzzle.transposed()),
            "a complete search found no way to put a queen in each of rows 1, 2"
        );
    }
    // Each square of the row shares a diagonal with each square of the column.
    let mut crossing = with_tight_columns(200, &[(50, &[40, 60])]);
    (1..=200)
        .filter(|column| ![40, 60].contains(column))
        .for_each(|column| _ = crossing.block(Square::new(50, column)).unwrap());
    assert_eq!(
        refuted(&crossing),
        "a complete search found no way to put a queen in each of row 50 and column 50"
    );
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn half_of_the_formulas_solution_is_completed_in_each_direction() {
    for size in [400, 404, 405] {
        let half = with_freed(&solved(Solve::new(size)), |column| column > size / 2);
        for puzzle in Symmetry::all().map(|symmetry| symmetry.apply_to_puzzle(&half)) {
            solved(Solve::new(&puzzle));
            solved(Solve::new(puzzle).seed(1));
        }
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn a_seed_does_not_settle_for_the_formula_on_an_open_board() {
    // On boards this large, the local search needs more than its first turn.
    for puzzle in [Puzzle::new(3_000_000), with_blocked(1_000_000, &[(1, 1)])] {
        assert!(solved(Solve::new(&puzzle).seed(1)) != solved(Solve::new(puzzle)));
    }
}

#[test]
fn a_solution_is_written_whole_after_a_look_at_it() {
    let Answer::Yes(mut rows) = Solve::new(4).stream().unwrap() else { panic!("there is a solution") };
    assert_eq!(rows.next(), Some(2));
    let mut text = Vec::new();
    rows.write_to(&mut text, Format::Plain, Base::One).unwrap();
    assert_eq!(text, b"2 4 1 3\n");
}

/// By trying each of the `squares` with a queen and without.
fn ways_to_fill(tight: &TightLines, squares: &[Square], queens: &mut Vec<Square>) -> u64 {
    let Some((&square, rest)) = squares.split_first() else {
        let has_rows = tight.rows.iter().all(|&row| queens.iter().any(|queen| queen.row == row));
        return u64::from(
            has_rows && tight.columns.iter().all(|&column| queens.iter().any(|queen| queen.column == column)),
        );
    };
    let mut ways = ways_to_fill(tight, rest, queens);
    if !queens.iter().any(|queen| queen.attacks(square)) {
        queens.push(square);
        ways += ways_to_fill(tight, rest, queens);
        queens.pop();
    }
    ways
}

#[test]
fn a_diagonal_off_the_board_is_refused() {
    for (size, value) in [(0, i64::MIN), (0, 2), (4, i64::MIN), (4, i64::MAX), (4, 9)] {
        for diagonal in [Diagonal::Rising(value), Diagonal::Falling(value)] {
            assert!(Puzzle::new(size).ban(diagonal).is_err());
        }
    }
}

#[test]
fn time_can_run_out() {
    let solve = Solve::new(blocked_board(100, 8, false, 1)).timeout(Duration::ZERO);
    assert_eq!(solve.run().unwrap(), Answer::Unknown);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn verdicts_agree_with_the_reference(puzzle in puzzles(1..=9), seed: Option<u64>) {
        let all = reference::solutions(&puzzle).unwrap();
        for settings in every_backend() {
            let mut solve = Solve::new(&puzzle).settings(settings);
            if let Some(seed) = seed {
                solve = solve.seed(seed);
            }
            match solve.run().unwrap() {
                Answer::Yes(solution) => prop_assert!(all.contains(&solution)),
                answer => prop_assert!(all.is_empty() && matches!(answer, Answer::No(_))),
            }
        }
    }

    #[test]
    fn forced_queens_are_in_every_solution_and_none_is_left(size in 4..=10u32, open in 1..5u32, planted: bool, seed: u64) {
        let mut puzzle = blocked_board(size, open, planted, seed);
        let all = reference::solutions(&puzzle).unwrap();
        for queen in forced_queens(&Remainder::of(&puzzle).unwrap(), &Monitor::new()).unwrap() {
            puzzle.add_queen(queen).unwrap();
        }
        prop_assert_eq!(reference::solutions(&puzzle).unwrap(), all);
        let left = Remainder::of(&puzzle).unwrap();
        let places = || 0..left.width();
        let in_rows = places().map(|row| places().filter(|&column| left.is_open(row, column)).count());
        let in_columns = places().map(|column| places().filter(|&row| left.is_open(row, column)).count());
        prop_assert_ne!(in_rows.chain(in_columns).min(), Some(1));
    }

    #[test]
    fn the_search_of_the_tight_lines_finds_each_way_to_fill_them(
        size in 4..=8u32, open in 1..4u32, most_open in 1..4usize, seed: u64
    ) {
        let remainder = Remainder::of(&blocked_board(size, open, true, seed)).unwrap();
        let tight = TightLines::of(&remainder, most_open, &Monitor::new()).unwrap();
        let lines = LineMasks::of_lines(&tight.rows, &tight.columns, &tight.squares).unwrap().unwrap();
        for settings in every_backend() {
            let resources = settings.resolve().unwrap();
            let found = count_all(&mut Exploration::new(&lines, lines.board(|_, _| true), &resources));
            prop_assert_eq!(found, ways_to_fill(&tight, &tight.squares, &mut Vec::new()));
        }
    }

    #[test]
    fn a_squeeze_is_found_exactly_when_there_is_one(words in prop::collection::vec(any::<[u8; 2]>(), 0..=8)) {
        let width = words.len();
        let open: Vec<_> = words.iter().map(|[a, b]| u32::from(a & b | b >> 5) % (1 << width)).collect();
        let is_squeezed = |columns: &[usize]| columns.iter().fold(0, |rows, &column| rows | open[column]).count_ones() < columns.len() as u32;
        match find_squeeze(width, |row, column| open[column] >> row & 1 == 1, || Ok(())).unwrap() {
            Some(columns) => prop_assert!(is_squeezed(&columns)),
            None => prop_assert!((0..1 << width).all(|set| !is_squeezed(&Vec::from_iter(members(set))))),
        }
    }
}

#[test]
fn rows_are_written_whole_after_the_last_was_taken() {
    for solve in [Solve::new(4), Solve::new(40), Solve::new(40).seed(1)] {
        let Answer::Yes(mut rows) = solve.stream().unwrap() else { panic!("there is a solution") };
        let taken: Vec<_> = rows.by_ref().collect();
        let mut text = Vec::new();
        rows.write_to(&mut text, Format::Jsonl, Base::One).unwrap();
        assert_eq!(String::from_utf8(text).unwrap(), format!("{taken:?}\n"));
    }
}

#[test]
fn the_nodes_do_not_depend_on_the_settings() {
    let nodes = |puzzle: &Puzzle, settings| Solve::new(puzzle).settings(settings).report().unwrap().nodes;
    assert_eq!(nodes(&1000.into(), Settings::new()), 0);
    for blocks in [1300, 1360] {
        let puzzle =
            Generate::new(40).with(Clues::Blocks).random(blocks).min_open(4).seed(1).run().unwrap().remove(0);
        let expected = nodes(&puzzle, Settings::new().threads(1));
        assert!(expected > 100, "{expected}");
        assert!(every_backend().all(|settings| nodes(&puzzle, settings.threads(3)) == expected));
    }
}

/// It also runs as WebAssembly, where a `usize` has 32 bits.
#[test]
fn a_seed_gives_the_same_solution_on_any_machine() {
    for (size, start) in [(10, [7, 5, 8, 1]), (300, [207, 220, 175, 248])] {
        let answer = Solve::new(size).seed(1).run().unwrap();
        assert!(matches!(&answer, Answer::Yes(solution) if solution.rows()[..4] == start), "{answer:?}");
    }
}
