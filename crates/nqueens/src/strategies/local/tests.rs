use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use proptest::prelude::proptest;

use super::permitted::PermittedRows;
use super::plateau::why_no_way_down;
use super::queens::Queens;
use super::search::LocalSearch::{self, Annealing, HillClimbing, MinConflicts};
use super::step::{Outcome, Step, Stuck};
use crate::board::{Base, Puzzle, Square};
use crate::check::check;
use crate::reference;
use crate::testing::{puzzles, seeded};

const SEARCHES: [LocalSearch; 4] =
    [HillClimbing { sideways: 0 }, HillClimbing { sideways: 3 }, MinConflicts, Annealing];

fn squares(rows: &[u32]) -> Vec<Square> {
    rows.iter().zip(1..).map(|(&row, column)| Square::new(row, column)).collect()
}

/// Pair by pair.
fn recount(rows: &[u32]) -> u32 {
    let queens = squares(rows);
    let attacked_by = |queen: &Square| queens.iter().filter(|other| queen.attacks(**other)).count() as u32;
    queens.iter().map(attacked_by).sum::<u32>() / 2
}

fn with_queen(rows: &[u32], queen: Square) -> Vec<u32> {
    let mut rows = rows.to_vec();
    rows[queen.column as usize - 1] = queen.row;
    rows
}

/// The boards that one move in the column leads to.
fn neighbours(puzzle: &Puzzle, rows: &[u32], column: u32) -> Vec<Vec<u32>> {
    let is_fixed = puzzle.queens().any(|queen| queen.column == column);
    let targets = (1..=puzzle.size()).map(|row| Square::new(row, column));
    let boards = targets.filter(|&to| !is_fixed && !puzzle.forbids(to)).map(|to| with_queen(rows, to));
    boards.filter(|board| board != rows).collect()
}

fn fewest_pairs(puzzle: &Puzzle, rows: &[u32], columns: impl IntoIterator<Item = u32>) -> Option<u32> {
    columns.into_iter().flat_map(|column| neighbours(puzzle, rows, column)).map(|board| recount(&board)).min()
}

fn attacked_columns(rows: &[u32]) -> Vec<u32> {
    let queens = squares(rows);
    let attacked = queens.iter().filter(|queen| queens.iter().any(|other| queen.attacks(*other)));
    attacked.map(|queen| queen.column).collect()
}

/// Every board that moves of attacked queens reach without ever adding a pair.
fn reachable(puzzle: &Puzzle, rows: &[u32]) -> BTreeSet<Vec<u32>> {
    let (mut boards, mut unvisited) = (BTreeSet::from([rows.to_vec()]), vec![rows.to_vec()]);
    while let Some(board) = unvisited.pop() {
        let next = attacked_columns(&board).into_iter().flat_map(|column| neighbours(puzzle, &board, column));
        unvisited.extend(next.filter(|next| recount(next) <= recount(&board) && boards.insert(next.clone())));
    }
    boards
}

/// The start, the steps and the outcome.
fn run(search: LocalSearch, permitted: &PermittedRows, seed: u64) -> (Vec<u32>, Vec<Step>, Outcome) {
    let (mut random, mut steps) = (Rng::with_seed(seed), Vec::new());
    let mut queens = Queens::random(permitted, &mut random);
    let start = queens.rows().to_vec();
    let outcome = search.run(&mut queens, &mut random, |step| {
        steps.push(step);
        ControlFlow::Continue(())
    });
    (start, steps, outcome.continue_value().unwrap())
}

fn check_step(search: LocalSearch, puzzle: &Puzzle, rows: &[u32], step: Step) -> Vec<u32> {
    let (candidate, column) = (step.candidate, step.candidate.column);
    let moved = with_queen(rows, Square::new(candidate.to, column));
    let (before, after) = (recount(rows), recount(&moved));
    assert_eq!((candidate.from, candidate.pairs_before), (rows[column as usize - 1], before));
    assert_eq!(candidate.pairs_after, after);
    assert!(before > 0 && (step.is_made || after > before));
    assert!(neighbours(puzzle, rows, column).contains(&moved) || search == MinConflicts && moved == rows);
    match search {
        HillClimbing { .. } => {
            assert!(after <= before && Some(after) == fewest_pairs(puzzle, rows, 1..=puzzle.size()));
        }
        MinConflicts => {
            assert!(attacked_columns(rows).contains(&column));
            assert_eq!(after, before.min(fewest_pairs(puzzle, rows, [column]).unwrap()));
        }
        Annealing => {}
    }
    let rows = if step.is_made { moved } else { rows.to_vec() };
    assert_eq!(step.attacking_pairs(), recount(&rows));
    rows
}

fn check_outcome(puzzle: &Puzzle, rows: &[u32], steps: &[Step], outcome: Outcome) {
    let (pairs, fewest) = (recount(rows), fewest_pairs(puzzle, rows, 1..=puzzle.size()));
    let Outcome::Stuck(stuck) = outcome else { return assert_eq!(check(puzzle, rows).unwrap(), None) };
    assert!(pairs > 0);
    match stuck {
        Stuck::NoMove => assert_eq!(fewest_pairs(puzzle, rows, attacked_columns(rows)), None),
        Stuck::LocalMinimum => assert!(fewest > Some(pairs)),
        Stuck::Plateau { sideways } => {
            let without_gain = steps.iter().rev().take_while(|step| !step.candidate.is_better());
            assert_eq!((fewest, without_gain.count()), (Some(pairs), sideways as usize));
        }
        Stuck::Trapped { boards } => {
            let reachable = reachable(puzzle, rows);
            assert!(reachable.len() == boards && reachable.iter().all(|board| recount(board) == pairs));
        }
        Stuck::WidePlateau { boards } => assert!(reachable(puzzle, rows).len() > boards),
        Stuck::Frozen => assert!(steps.last().unwrap().odds.unwrap().temperature < 0.06),
    }
}

/// Holds each step, and the outcome, against the board.
fn checked_outcome(search: LocalSearch, puzzle: &Puzzle, seed: u64) -> Option<Outcome> {
    let Ok(permitted) = PermittedRows::of(puzzle, Base::One) else {
        assert!(reference::solutions(puzzle).unwrap().is_empty());
        return None;
    };
    let (start, steps, outcome) = run(search, &permitted, seed);
    assert!(puzzle.queens().all(|queen| squares(&start).contains(&queen)));
    assert!(!squares(&start).into_iter().any(|queen| puzzle.forbids(queen)));
    let end = steps.iter().fold(start, |rows, &step| check_step(search, puzzle, &rows, step));
    check_outcome(puzzle, &end, &steps, outcome);
    Some(outcome)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn each_step_and_outcome_agrees_with_a_recount(puzzle in puzzles(1..=8), seed: u64) {
        for search in SEARCHES {
            checked_outcome(search, &puzzle, seed);
        }
    }
}

#[test]
fn each_way_to_end_comes_up() {
    let mut unmovable = Puzzle::new(2);
    unmovable.add_queen(Square::new(1, 1)).unwrap().block(Square::new(2, 2)).unwrap();
    let endings = |search| {
        let puzzles = [Puzzle::new(0), Puzzle::new(3), Puzzle::new(8), unmovable.clone()];
        let runs = puzzles.iter().flat_map(|puzzle| (0..50).map(move |seed| (puzzle, seed)));
        let names = runs.map(|(puzzle, seed)| match checked_outcome(search, puzzle, seed).unwrap() {
            Outcome::Solved => "solved",
            Outcome::Stuck(stuck) => stuck.into(),
        });
        Vec::from_iter(BTreeSet::from_iter(names))
    };
    assert_eq!(endings(HillClimbing { sideways: 2 }), ["local_minimum", "no_move", "plateau", "solved"]);
    assert_eq!(endings(MinConflicts), ["no_move", "solved", "trapped"]);
    assert_eq!(endings(Annealing), ["frozen", "no_move", "solved"]);
}

#[test]
fn min_conflicts_gives_up_on_a_wide_plateau() {
    // With the last row blocked, two queens always share a row, and there are many ways to do so.
    let mut puzzle = Puzzle::new(20);
    (1..=20).for_each(|column| _ = puzzle.block(Square::new(20, column)).unwrap());
    let (_, _, outcome) = run(MinConflicts, &PermittedRows::of(&puzzle, Base::One).unwrap(), 1);
    assert_eq!(outcome, Outcome::Stuck(Stuck::WidePlateau { boards: 10_000 }));
}

#[test]
fn a_plateau_is_a_trap_just_when_nothing_better_can_be_reached() {
    let puzzle = Puzzle::new(6);
    let permitted = PermittedRows::of(&puzzle, Base::One).unwrap();
    let mut traps = 0;
    for seed in 0..100 {
        let (start, steps, _) = run(HillClimbing { sideways: 0 }, &permitted, seed);
        let rows = steps.iter().fold(start, |rows, step| check_step(SEARCHES[0], &puzzle, &rows, *step));
        let is_trap = reachable(&puzzle, &rows).iter().all(|board| recount(board) == recount(&rows));
        assert_eq!(why_no_way_down(&Queens::new(&permitted, rows)).is_some(), is_trap);
        traps += u32::from(is_trap);
    }
    assert!((1..100).contains(&traps));
}

#[test]
fn annealing_takes_worse_moves_as_often_as_its_temperature_says() {
    let (_, steps, _) = run(Annealing, &PermittedRows::of(&Puzzle::new(32), Base::One).unwrap(), 1);
    let temperature = |step: &Step| step.odds.unwrap().temperature;
    assert!(steps.is_sorted_by(|one, next| temperature(one) >= temperature(next)));
    let (mut made, mut expected) = (0.0, 0.0);
    for step in steps.iter().filter(|step| step.candidate.worse_by() > 0) {
        let chance = (-f64::from(step.candidate.worse_by()) / temperature(step)).exp();
        assert!((step.odds.unwrap().chance / chance - 1.0).abs() < 1e-12);
        (made, expected) = (made + f64::from(step.is_made), expected + chance);
    }
    assert!(expected > 1000.0 && (made - expected).abs() < 4.0 * expected.sqrt(), "{made}, {expected}");
}
