use proptest::prelude::*;

use super::read::{PlacementReader, PuzzleReader};
use super::testing::{assert_malformed, placements, puzzle};
use super::write::{Format, PuzzleFormat, write_cnf};
use crate::board::{Base, Diagonal, Placement, Puzzle, Square};
use crate::error::Error;
use crate::list::{List, solutions};
use crate::testing::{puzzles, seeded};

#[test]
fn every_text_format_reads_back() {
    for (size, format) in [1, 3, 4, 10].into_iter().flat_map(|size| {
        [Format::Jsonl, Format::Json, Format::Plain, Format::Csv, Format::Grid, Format::Boards]
            .map(|format| (size, format))
    }) {
        for base in [Base::One, Base::Zero] {
            let mut text = Vec::new();
            List::new(size).write_to(&mut text, format, base).unwrap();
            let read: Vec<_> =
                PlacementReader::new(text.as_slice(), base).map(|entry| entry.unwrap().1).collect();
            assert_eq!(
                read,
                Vec::from_iter(solutions(size).unwrap().map(|solution| Placement::from(&solution))),
                "{size} {format}"
            );
        }
    }
    assert_eq!(placements("[[]]").unwrap(), [Placement::from_rows(&[])]);
    assert_eq!(placements("1 1 1 1").unwrap(), [Placement::from_rows(&[1; 4])]);
}

#[test]
fn a_formula_has_the_solutions_as_its_models() {
    for (text, expected) in [("4", 2), ("0 4 0 0", 1), ("x...\nx...\n....\n....", 1), ("3", 0)] {
        let mut formula = Vec::new();
        write_cnf(puzzle(text).unwrap(), &mut formula).unwrap();
        let formula = String::from_utf8(formula).unwrap();
        let numbers = |line: &str| {
            Vec::from_iter(
                line.split(' ').filter_map(|word| word.parse::<i32>().ok()).filter(|&number| number != 0),
            )
        };
        let lines: Vec<_> = formula.lines().filter(|line| !line.starts_with('c')).map(numbers).collect();
        let (header, clauses) = lines.split_first().unwrap();
        assert_eq!(header[1] as usize, clauses.len());
        let holds = |model: i32, clause: &[i32]| {
            clause.iter().any(|&literal| (model >> (literal.abs() - 1) & 1 == 1) == (literal > 0))
        };
        assert_eq!(
            (0..1 << header[0]).filter(|&model| clauses.iter().all(|clause| holds(model, clause))).count(),
            expected
        );
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_makes_a_reader_panic(
        pieces in prop::collection::vec(prop::sample::select(&[
            "n", "=", "init", "diags", "[", "]", ",", " ", "\n", "0", "1", "4", "4294967295", ".", "Q", "/", "#", "é", ":", "-",
            "|", "{", "}", "(", ")", ";", "\"", "v ", "c ", "2 4 1 3", "...", "a2", "+", "♛",
        ][..]), 0..24),
    ) {
        let text = pieces.concat();
        for error in [puzzle(&text).err(), placements(&text).err()].into_iter().flatten() {
            let last_line = text.lines().count().max(1) as u64;
            prop_assert!(matches!(error, Error::Malformed { line, .. } if line <= last_line), "{error}");
        }
    }
}

#[test]
fn a_puzzle_is_displayed_on_one_line_and_parsed_back() {
    let mut diagonals = Puzzle::new(8);
    diagonals.ban(Diagonal::Falling(3)).unwrap().ban(Diagonal::Rising(2)).unwrap();
    let (last, mut largest) = (u32::MAX, Puzzle::new(u32::MAX));
    largest.add_queen(Square::new(last, 1)).unwrap().block(Square::new(1, last)).unwrap();
    largest.ban(Diagonal::Rising(2 * i64::from(last))).unwrap();
    for (puzzle, line) in [
        (Puzzle::new(0), "n = 0; init = []"),
        (Puzzle::new(8), "n = 8; init = []"),
        (diagonals, "n = 8; numdiags = 2; diags = [[0,1], [10,0]]"),
        (
            largest,
            "n = 4294967295; init = [[4294967294,0]]; blocks = [[1,4294967295]]; \
             numdiags = 1; diags = [[8589934588,1]]",
        ),
    ] {
        assert_eq!(puzzle.to_string(), line);
        assert_eq!(line.parse::<Puzzle>().unwrap(), puzzle);
    }
    assert_malformed("n = 4294967296; init = []".parse::<Puzzle>(), 1, "too large");
    assert_eq!("2 0 0 0".parse::<Puzzle>().unwrap().to_string(), "n = 4; init = [[1,0]]");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_puzzle_comes_back_from_its_line(original in puzzles(1..=12)) {
        let line = original.to_string();
        prop_assert_eq!(&line.parse::<Puzzle>().unwrap(), &original);
        prop_assert_eq!(&puzzle(line).unwrap(), &original);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_written_puzzle_is_read_back_or_was_refused(original in puzzles(1..=12), kinds in 0..3usize) {
        // Most would otherwise have something that only a line holds.
        let mut puzzle = if kinds == 2 { original.clone() } else { Puzzle::new(original.size()) };
        for square in original.queens().chain(original.blocked().filter(|_| kinds == 0)) {
            puzzle.add_queen(square).unwrap();
        }
        for square in original.blocked().filter(|_| kinds == 1) {
            puzzle.block(square).unwrap();
        }
        let (has_blocks, has_bans) = (puzzle.blocked().len() > 0, puzzle.banned().len() > 0);
        let has_blocked_queen = puzzle.queens().any(|queen| puzzle.blocked().any(|square| square == queen));
        for (format, holds_it) in [
            (PuzzleFormat::Line, true),
            (PuzzleFormat::Grid, !has_bans && !has_blocked_queen),
            (PuzzleFormat::Fen, !has_bans && !has_blocks),
        ] {
            let read = puzzle.to_text(format).map(|text| PuzzleReader::new().read(text.as_bytes()).unwrap());
            prop_assert_eq!(read.ok(), holds_it.then(|| puzzle.clone()), "{}", format);
        }
    }
}

#[test]
fn boards_that_a_format_cannot_hold_are_refused() {
    for format in [PuzzleFormat::Grid, PuzzleFormat::Fen] {
        assert!(matches!(Puzzle::new(0).to_text(format), Err(Error::Invalid(_))));
        assert!(matches!(Puzzle::new(u32::MAX).to_text(format), Err(Error::TooLarge(_))));
    }
}

#[test]
fn each_line_is_a_puzzle_of_its_own() {
    let read = |text: &str| {
        let lines = PuzzleReader::new().each_line(text.as_bytes());
        Vec::from_iter(lines.map(|line| {
            line.map_or_else(|error| error.to_string(), |(line, puzzle)| format!("{line} {puzzle}"))
        }))
    };
    assert_eq!(
        read("\u{feff}# Title\r\n4\r\n\r\n2 0 0 0 % first\r\n  // more\r\n4/4/Q3/4"),
        ["2 n = 4; init = []", "4 n = 4; init = [[1,0]]", "6 n = 4; init = [[1,0]]"]
    );
    assert!(read("").is_empty());
    let faulty = read("4\n\nn = 4; init = [[1,0]\n4\n");
    assert!(faulty.len() == 3 && faulty[1].starts_with("line 3: "), "{faulty:?}");

    let long = crate::testing::with_freed(&crate::testing::staircase(30_000), |column| column < 9);
    assert_eq!(read(&format!("{long}\n{long}\n")), [1, 2].map(|line| format!("{line} {long}")));
}

#[test]
fn a_spreadsheet_s_error_is_no_comment() {
    for text in ["2,0,0,0,#N/A,0,0,0", "#VALUE!,0,0,0", "2;0;0;0;#DIV/0!"] {
        assert!(text.parse::<Puzzle>().is_err(), "{text}");
        assert!(PuzzleReader::new().each_line(text.as_bytes()).next().unwrap().is_err(), "{text}");
    }
    assert_eq!("2,0,0,0 #Note".parse::<Puzzle>().unwrap().size(), 4);
}
