use std::sync::Arc;

use proptest::prelude::*;

use super::mirror::Mirror;
use super::piece::SearchSize;
use super::{Piece, PieceEstimate, PiecePlan, PieceSolutions, piece_passes};
use crate::board::{Masks, Puzzle, Remainder, Solution, Square};
use crate::engines::listing::sort::SortSpace;
use crate::error::{Error, Result};
use crate::machine::{MIB, Monitor, Settings};
use crate::reference;
use crate::solve::{Answer, Solve};
use crate::testing::{
    every_backend, puzzles, quick_or_thorough, seeded, staircase, with_blocked, with_freed,
};

const AMPLE: PiecePlan =
    PiecePlan { finder_bytes: 16 * MIB, store_bytes: 64 * MIB, longest_partition: 1 << 20, pass_len: 500 };

fn piece(puzzle: &Puzzle) -> Option<Piece> {
    Piece::new(Masks::of(puzzle)?, Remainder::of(puzzle)?.fixed)
}

fn find(
    piece: &Piece,
    estimate: PieceEstimate,
    plan: PiecePlan,
    settings: &Settings,
) -> Result<PieceSolutions> {
    PieceSolutions::find(piece.clone(), estimate, plan, None, &settings.resolve().unwrap())
}

/// An estimate that leads to prefixes of this length, or to the shortest that the piece allows.
fn with_prefixes_of(len: usize, piece: &Piece) -> PieceEstimate {
    let mut estimate = PieceEstimate::of(piece);
    estimate.solutions = [15e3, 20e3, 200e3, 1e9][len];
    estimate
}

fn listed(piece: &Piece, estimate: PieceEstimate, plan: PiecePlan, settings: &Settings) -> Vec<Solution> {
    let found = Arc::new(find(piece, estimate, plan, settings).unwrap());
    let (mut tails, mut solutions) = (Vec::new(), Vec::new());
    for pass in piece_passes(&found, plan.pass_len) {
        for range in pass.sort(settings.resolve().unwrap().backend, &mut tails, &mut SortSpace::default()) {
            let free = Vec::from_iter(piece.rows.iter().filter(|row| !range.head.contains(row)));
            for tail in &tails[range.tails] {
                let mut places = tail.places();
                let row = |&row| if row == 0 { *free[places.next().unwrap()] } else { row };
                solutions.push(Solution::new(range.head.iter().map(row).collect()));
            }
        }
    }
    solutions
}

fn agrees_with_the_reference(puzzle: &Puzzle, prefix_len: usize, plan: PiecePlan) {
    let Some(piece) = piece(puzzle) else { return };
    let expected = reference::solutions(puzzle).unwrap();
    for (settings, threads) in every_backend().zip([1, 3].into_iter().cycle()) {
        let found =
            listed(&piece, with_prefixes_of(prefix_len, &piece), plan, &settings.clone().threads(threads));
        assert!(found == expected, "{puzzle:?} {prefix_len} {settings:?}");
    }
}

proptest! {
    #![proptest_config(seeded(quick_or_thorough(100, 400)))]

    #[test]
    fn puzzles_agree_with_the_reference(puzzle in puzzles(4..=11), prefix_len in 0..=3usize) {
        agrees_with_the_reference(&puzzle, prefix_len, AMPLE);
    }
}

#[test]
fn free_columns_all_over_a_large_board_agree_with_the_reference() {
    for (size, prefix_len) in [19, 24, 25, 31].into_iter().zip(0..) {
        let free = quick_or_thorough(13, 14);
        let puzzle =
            with_freed(&staircase(size), |column| column * free / size != (column - 1) * free / size);
        assert!(piece(&puzzle).is_some());
        agrees_with_the_reference(&puzzle, prefix_len, AMPLE);
    }
}

#[test]
fn the_widest_pieces_agree_with_the_reference() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, prefix_len) in [(17, 1), (18, 2), (18, 3)] {
        // Few open squares keep the reference quick.
        let (mut puzzle, planted) = (Puzzle::new(size), crate::solve(size).unwrap().unwrap());
        for (row, column) in (1..=size).flat_map(|row| (1..=size).map(move |column| (row, column))) {
            if random.u32(..100) < quick_or_thorough(64, 54) && planted[column as usize - 1] != row {
                puzzle.block(Square::new(row, column)).unwrap();
            }
        }
        agrees_with_the_reference(&puzzle, prefix_len, AMPLE);
    }
}

#[test]
fn a_finder_with_little_memory_cuts_its_units_and_finds_the_same() {
    let puzzle = with_blocked(11, &[(2, 1)]);
    agrees_with_the_reference(&puzzle, 1, PiecePlan { finder_bytes: 200_000, ..AMPLE });
}

#[test]
fn a_piece_with_a_mirror_image_is_searched_by_half() {
    for size in [9, 10] {
        let mut puzzles = vec![
            (with_blocked(size, &[(2, 1), (size - 1, 1)]), Some(Mirror::UpsideDown)),
            (with_blocked(size, &[(2, 1), (2, size)]), Some(Mirror::RightToLeft)),
            (with_blocked(size, &[(2, 1), (size - 1, size)]), None),
        ];
        if size == 9 {
            for (queen, mirror) in [((5, 1), Mirror::UpsideDown), ((1, 5), Mirror::RightToLeft)] {
                let mut puzzle = Puzzle::new(size);
                puzzle.add_queen(Square::new(queen.0, queen.1)).unwrap();
                puzzles.push((puzzle, Some(mirror)));
            }
        }
        for (puzzle, mirror) in puzzles {
            let piece = piece(&puzzle).unwrap();
            assert_eq!(Mirror::of(&piece), mirror);
            assert!(mirror.is_none_or(|mirror| mirror.half(&piece) != piece.board));
            agrees_with_the_reference(&puzzle, 2, AMPLE);
        }
    }
}

#[test]
fn what_does_not_fit_the_plan_is_refused() {
    let piece = piece(&Puzzle::new(12)).unwrap();
    let find = |plan| find(&piece, with_prefixes_of(0, &piece), plan, &Settings::new().threads(2));
    assert_eq!(find(AMPLE).unwrap().len, 14_200);
    for plan in [
        PiecePlan { store_bytes: 100_000, ..AMPLE },
        PiecePlan { longest_partition: 5, ..AMPLE },
        PiecePlan { finder_bytes: 10_000, ..AMPLE },
    ] {
        assert!(matches!(find(plan), Err(Error::TooLarge(_))), "{plan:?}");
    }
}

#[test]
fn a_solution_with_more_queens_on_a_lattice_than_a_path_holds_is_not_passed_over() {
    let on_the_lattice = |rows: &[u32], column: u32| column % 2 == 1 && rows[column as usize - 1] % 2 == 1;
    let solutions = (0..).map(|seed| match Solve::new(32).seed(seed).run().unwrap() {
        Answer::Yes(solution) => solution,
        other => panic!("{other:?}"),
    });
    let has_nine = |rows: &Solution| (1..=32).filter(|&column| on_the_lattice(rows, column)).count() == 9;
    let rows = solutions.take(1000).find(has_nine).unwrap();
    let piece = piece(&with_freed(&rows, |column| on_the_lattice(&rows, column))).unwrap();
    assert!(matches!(
        find(&piece, PieceEstimate::of(&piece), AMPLE, &Settings::new()),
        Err(Error::TooLarge(_))
    ));
}

#[test]
fn a_search_moves_the_progress_and_can_be_cancelled() {
    let (piece, monitor) = (piece(&Puzzle::new(10)).unwrap(), Monitor::new());
    let settings = Settings::new().monitor(monitor.clone());
    find(&piece, PieceEstimate::of(&piece), AMPLE, &settings).unwrap();
    assert_eq!(monitor.progress(), 1.0);
    monitor.cancel();
    assert!(matches!(find(&piece, PieceEstimate::of(&piece), AMPLE, &settings), Err(Error::Cancelled)));
}

#[test]
fn estimates_are_near_the_published_counts() {
    for (size, count) in [(6, 4.0), (12, 14_200.0), (15, 2_279_184.0), (18, 666_090_624.0)] {
        let estimate = PieceEstimate::of(&piece(&Puzzle::new(size)).unwrap());
        assert!((0.6..1.6).contains(&(estimate.solutions / count)), "{size} {estimate:?}");
    }
}

#[test]
fn cells_are_the_choices_of_lines() {
    // With k queens on even rows and even columns, each of the four kinds of line has 3 choose k choices.
    let lines = [1, 2, 3, 4, 5, 6];
    let (cells, lists) = (1.0 + 81.0 + 81.0 + 1.0, 4.0 * (1.0 + 9.0 + 9.0 + 1.0));
    assert_eq!(SearchSize::of(&lines, &lines), SearchSize { cells, lists });
    assert_eq!(SearchSize::of(&[1, 3], &[2, 4]).cells, 1.0);
}

#[test]
fn a_piece_whose_free_rows_have_one_parity_is_left_to_the_lines() {
    let rows = staircase(24);
    let puzzle = with_freed(&rows, |column| {
        rows[column as usize - 1].is_multiple_of(2) || rows[column as usize - 1] < 5
    });
    assert!(PieceEstimate::of(&piece(&puzzle).unwrap()).is_quicker_by_lines(f64::INFINITY));
    assert!(!PieceEstimate::of(&piece(&Puzzle::new(14)).unwrap()).is_quicker_by_lines(f64::INFINITY));
}
