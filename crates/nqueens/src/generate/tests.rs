use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::clues::{Clue, puzzle_of};
use super::{Clues, Generate, generate};
use crate::board::{Diagonal, Puzzle, Remainder, Square};
use crate::deduce::Level;
use crate::error::Error;
use crate::format::{PuzzleFormat, PuzzleReader};
use crate::machine::Settings;
use crate::reference;
use crate::testing::{every_backend, quick_or_thorough};

const KINDS: [Clues; 3] = [Clues::Queens, Clues::Blocks, Clues::Diagonals];

fn clues_of(puzzle: &Puzzle) -> Vec<Clue> {
    let squares = puzzle.queens().map(Clue::Queen).chain(puzzle.blocked().map(Clue::Block));
    squares.chain(puzzle.banned().map(Clue::Ban)).collect()
}

fn counts(puzzle: &Puzzle) -> [usize; 3] {
    [puzzle.queens().len(), puzzle.blocked().len(), puzzle.banned().len()]
}

fn refusal(request: Generate) -> String {
    request.run().unwrap_err().to_string()
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn the_reference_finds_one_solution_and_more_without_any_clue() {
    for (place, clues) in KINDS.into_iter().enumerate() {
        for size in [0, 1, 4, 5, 6, 7, 8, 9, 10]
            .into_iter()
            .filter(|size| clues != Clues::Diagonals || !(4..=7).contains(size))
        {
            for puzzle in Generate::new(size).with(clues).limit(6).seed(size.into()).run().unwrap() {
                let all = clues_of(&puzzle);
                assert_eq!((puzzle.size(), counts(&puzzle)[place]), (size, all.len()));
                assert_eq!(reference::solutions(&puzzle).unwrap().len(), 1, "{puzzle}");
                for left_out in 0..all.len() {
                    let fewer = puzzle_of(size, [&all[..left_out], &all[left_out + 1..]].concat()).unwrap();
                    assert!(
                        reference::solutions(&fewer).unwrap().len() > 1,
                        "{puzzle} without {:?}",
                        all[left_out]
                    );
                }
            }
        }
    }
}

/// Every set of a solution's queens that leaves one solution, and more without any of them.
fn all_minimal_puzzles(size: u32) -> HashSet<Puzzle> {
    let mut solutions_with = BTreeMap::<Vec<Square>, u32>::new();
    for solution in reference::solutions(&size.into()).unwrap() {
        for columns in 0..1u32 << size {
            let queens = solution.rows().iter().zip(1..).map(|(&row, column)| Square::new(row, column));
            let kept = queens.filter(|queen| columns >> (queen.column - 1) & 1 == 1);
            *solutions_with.entry(kept.collect()).or_default() += 1;
        }
    }
    let is_needed =
        |queens: &[Square], at: usize| solutions_with[&[&queens[..at], &queens[at + 1..]].concat()] > 1;
    let minimal = solutions_with
        .iter()
        .filter(|&(queens, &solutions)| solutions == 1 && (0..queens.len()).all(|at| is_needed(queens, at)));
    minimal.map(|(queens, _)| puzzle_of(size, queens.iter().copied().map(Clue::Queen)).unwrap()).collect()
}

/// The same for a puzzle and its images. It goes by the squares that each clue touches, and knows no `Symmetry`.
fn class_of(puzzle: &Puzzle) -> BTreeSet<BTreeSet<Square>> {
    let size = puzzle.size();
    let mut clues = Vec::from_iter(puzzle.queens().chain(puzzle.blocked()).map(|square| vec![square]));
    clues.extend(puzzle.banned().map(|diagonal| diagonal.squares(size).collect()));
    let images = (0..8).map(|step| {
        // Transposing and flipping by turns goes through all eight.
        for square in clues.iter_mut().flatten() {
            *square = if step % 2 == 0 {
                square.transposed()
            } else {
                Square::new(size + 1 - square.row, square.column)
            };
        }
        clues.iter().map(|squares| squares.iter().copied().collect()).collect()
    });
    images.min().unwrap()
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn a_small_board_gives_each_of_its_minimal_puzzles_once() {
    for size in [0, 1].into_iter().chain(4..=quick_or_thorough(7, 8)) {
        let (expected, request) = (all_minimal_puzzles(size), Generate::new(size).limit(u64::MAX).seed(1));
        let made = request.run().unwrap();
        assert!(made.len() == expected.len() && HashSet::from_iter(made) == expected, "{size}");

        let classes = BTreeSet::from_iter(expected.iter().map(class_of));
        let made = request.unique(true).run().unwrap();
        assert!(
            made.len() == classes.len() && BTreeSet::from_iter(made.iter().map(class_of)) == classes,
            "{size}"
        );
    }
}

#[test]
fn random_puzzles_differ_only_if_they_are_to_be_unique() {
    // The 3×3 board has corners, edges and a centre, and diagonals of three lengths.
    for clues in KINDS {
        let request = Generate::new(3).with(clues).random(1).limit(50).seed(1);
        assert_eq!(request.run().unwrap().len(), 50);
        let made = request.unique(true).run().unwrap();
        assert_eq!((made.len(), BTreeSet::from_iter(made.iter().map(class_of)).len()), (3, 3), "{clues}");
    }
}

#[test]
fn repeats_do_not_change_what_a_seed_gives() {
    let request = Generate::new(6).seed(1);
    let expected = request.clone().limit(1000).settings(Settings::new().threads(1)).run().unwrap();
    for limit in 0..=expected.len() {
        let made = request.clone().limit(limit as u64).settings(Settings::new().threads(3)).run().unwrap();
        assert_eq!(made, expected[..limit]);
    }
}

#[test]
fn diagonals_are_refused_on_just_the_boards_where_every_solution_has_a_twin() {
    for size in 4..=8 {
        let mut with_diagonals = BTreeMap::<Vec<Diagonal>, u32>::new();
        for solution in reference::solutions(&size.into()).unwrap() {
            let queens = solution.into_iter().zip(1..).map(|(row, column)| Square::new(row, column));
            let mut diagonals = Vec::from_iter(queens.flat_map(Square::diagonals));
            diagonals.sort();
            *with_diagonals.entry(diagonals).or_default() += 1;
        }
        let made = Generate::new(size).with(Clues::Diagonals).limit(20).seed(1).run();
        assert_eq!(made.is_ok(), with_diagonals.values().any(|&solutions| solutions == 1), "{size}");
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_under_any_settings() {
    for clues in KINDS {
        for request in [Generate::new(11), Generate::new(11).random(5)] {
            let request = request.with(clues).seed(3).limit(6);
            let expected = request.clone().settings(Settings::new().threads(1)).run().unwrap();
            for settings in every_backend() {
                assert_eq!(
                    request.clone().limit(4).settings(settings.threads(3)).run().unwrap(),
                    expected[..4]
                );
            }
            assert_ne!(request.seed(4).run().unwrap(), expected);
        }
    }
    assert_ne!(generate(12, 3).unwrap(), generate(12, 3).unwrap());
}

#[test]
fn random_puzzles_have_as_many_clues_as_were_asked_for() {
    let cases = [
        (0, 0, 0),
        (0, 3, 2),
        (0, 8, 8),
        (0, 30, 26),
        (0, 5000, 4000),
        (1, 6, 36),
        (1, 9, 40),
        (2, 4, 14),
        (2, 21, 19),
    ];
    for (place, size, count) in cases {
        for puzzle in Generate::new(size).with(KINDS[place]).random(count).limit(3).seed(1).run().unwrap() {
            assert_eq!((counts(&puzzle)[place], clues_of(&puzzle).len()), (count as usize, count as usize));
            assert!(Remainder::of(&puzzle).is_some(), "the queens of {puzzle} attack each other");
        }
    }
}

#[test]
fn random_clues_leave_each_line_its_open_squares() {
    for (clues, count) in [(Clues::Blocks, 58), (Clues::Diagonals, 15)] {
        for puzzle in Generate::new(10).with(clues).random(count).min_open(4).limit(20).seed(1).run().unwrap()
        {
            let open = |square: fn(u32, u32) -> Square, line| {
                (1..=10).filter(|&at| puzzle.allows(square(line, at))).count()
            };
            let fewest = (1..=10)
                .map(|line| open(Square::new, line).min(open(|column, row| Square::new(row, column), line)))
                .min();
            assert_eq!((fewest, clues_of(&puzzle).len() as u64), (Some(4), count), "{puzzle}");
        }
    }
}

/// The first queen is on any square, and the second on any that is safe from her.
#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn random_queens_have_the_chances_of_their_model() {
    const PUZZLES: u64 = 20_000;
    let squares = || (1..=4).flat_map(|column| (1..=4).map(move |row| Square::new(row, column)));
    let safe_from =
        |queen: Square| squares().filter(|&other| other != queen && !queen.attacks(other)).count() as f64;
    let mut seen = BTreeMap::<Vec<Square>, f64>::new();
    for puzzle in Generate::new(4).random(2).limit(PUZZLES).seed(1).run().unwrap() {
        *seen.entry(puzzle.queens().collect()).or_default() += 1.0;
    }
    let excess = |(queens, seen): (&Vec<Square>, &f64)| {
        let expected = PUZZLES as f64 / 16.0 * (1.0 / safe_from(queens[0]) + 1.0 / safe_from(queens[1]));
        (seen - expected).powi(2) / expected
    };
    let chi_squared: f64 = seen.iter().map(excess).sum();
    // With 43 degrees of freedom, once in a thousand.
    assert!(seen.len() == 44 && chi_squared < 77.4, "{} {chi_squared}", seen.len());
}

#[test]
fn what_cannot_be_made_is_refused() {
    for clues in KINDS {
        assert!([2, 3].iter().all(|&size| refusal(Generate::new(size).with(clues)).contains("no solution")));
        assert!(matches!(Generate::new(129).with(clues).run(), Err(Error::TooLarge(_))));
        assert!(matches!(Generate::new(u32::MAX).with(clues).random(1).run(), Err(Error::TooLarge(_))));
        assert!(refusal(Generate::new(5).with(clues).random(u64::MAX)).contains("at most"));
        assert!(refusal(Generate::new(8).with(clues).min_open(1)).contains("leave out `Generate::min_open`"));
    }
    assert!(refusal(Generate::new(3).random(3)).contains("at most 2 queens"));
    assert!(refusal(Generate::new(8).random(3).min_open(1)).contains("leave out `Generate::min_open`"));
    assert!(refusal(Generate::new(8).with(Clues::Blocks).random(33).min_open(4)).contains("at most 32"));
    assert!(refusal(Generate::new(8).with(Clues::Blocks).random(0).min_open(9)).contains("a row has only 8"));
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn what_chance_cannot_find_is_given_up() {
    for request in
        [Generate::new(2000).random(2000), Generate::new(30).with(Clues::Diagonals).random(110).min_open(9)]
    {
        assert!(refusal(request.seed(1)).contains("hardly ever"));
    }
}

#[test]
fn what_is_written_is_read_back() {
    let written = |request: &Generate, format| {
        let mut text = Vec::new();
        request.write_to(&mut text, format).map(|()| String::from_utf8(text).unwrap())
    };
    let request = Generate::new(8).limit(3).seed(1);
    for format in [PuzzleFormat::Line, PuzzleFormat::Fen] {
        let text = written(&request, format).unwrap();
        let read = PuzzleReader::new().each_line(text.as_bytes()).map(|line| line.unwrap().1);
        assert_eq!(Vec::from_iter(read), request.run().unwrap());
    }
    let request = request.with(Clues::Blocks);
    let grids = written(&request, PuzzleFormat::Grid).unwrap();
    assert_eq!(
        Vec::from_iter(grids.split("\n\n").map(|grid| grid.parse::<Puzzle>().unwrap())),
        request.run().unwrap()
    );
    assert!(written(&request, PuzzleFormat::Fen).unwrap_err().to_string().contains("no blocked squares"));
}

/// It also runs as WebAssembly, where a `usize` has 32 bits.
#[test]
fn a_seed_gives_the_same_puzzles_on_any_machine() {
    let first = |request: Generate| request.seed(1).run().unwrap()[0].to_string();
    assert_eq!(first(Generate::new(8)), "n = 8; init = [[0,3], [7,5], [1,6]]");
    assert_eq!(first(Generate::new(8).random(3)), "n = 8; init = [[3,4], [0,5], [7,7]]");
    assert_eq!(first(Generate::new(8).with(Clues::Blocks).random(2)), "n = 8; blocks = [[8,5], [2,7]]");
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn a_puzzle_has_its_level_and_needs_each_clue_for_that() {
    for (clues, level) in KINDS
        .into_iter()
        .flat_map(|clues| [Level::Easy, Level::Medium, Level::Hard].map(|level| (clues, level)))
    {
        for puzzle in Generate::new(9).with(clues).level(level).limit(4).seed(1).run().unwrap() {
            assert_eq!(
                (reference::solutions(&puzzle).unwrap().len(), Level::of(&puzzle)),
                (1, level),
                "{puzzle}"
            );
            let all = clues_of(&puzzle);
            for left_out in 0..all.len() {
                let fewer = puzzle_of(9, [&all[..left_out], &all[left_out + 1..]].concat()).unwrap();
                assert!(
                    Level::of(&fewer) > level || reference::solutions(&fewer).unwrap().len() > 1,
                    "{puzzle}"
                );
            }
        }
    }
    assert!(refusal(Generate::new(15).with(Clues::Diagonals).level(Level::Medium)).contains("up to n = 14"));
    assert!(refusal(Generate::new(4).level(Level::Hard)).contains("found no hard puzzle"));
    assert!(refusal(Generate::new(8).level(Level::Easy).random(2)).contains("not for random ones"));
}
