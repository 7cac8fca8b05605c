use std::ops::Range;
use std::sync::Arc;

use super::counter::{Budget, CpuCounter};
use super::job::Job;
use super::lattices::{EVEN, MAX_QUEENS, ODD};
use super::processor::ColourSum;
use super::scheme::{BlackRows, BundleUnit, Numbering, Unit};
use super::worker::JobCounter;
use crate::board::{Puzzle, Square, members};
use crate::engines::counting::meter::{Meter, Span};
use crate::limits::MAX_EMPTY_BOARD;
use crate::machine::{MIB, Monitor};
use crate::reference;
use crate::simd::{Simd, with_byte_backend};
use crate::testing::{quick_or_thorough, staircase, with_freed};

fn numbering(size: u32) -> Arc<Numbering> {
    Numbering::of(&size.into(), false).unwrap().into()
}

fn bundle(numbering: &Numbering, index: u64) -> BundleUnit<'_> {
    let Unit::Colours(bundle) = numbering.get(index) else { panic!("no half turns without `unique`") };
    bundle
}

fn count(numbering: &Arc<Numbering>, job: &Job<'_>, odd: usize, simd: Simd, budget: Budget) -> u128 {
    let monitor = Monitor::new();
    with_byte_backend!(simd.backend().unwrap(), backend => {
        let mut counter = CpuCounter::new(backend, numbering.clone(), budget);
        counter.count(job, &[odd], 1.0, Span::WHOLE, &mut Meter::new(&monitor, 0.0)).unwrap()
    })
}

fn count_unit(numbering: &Arc<Numbering>, index: u64, simd: Simd, budget: Budget) -> u128 {
    let BundleUnit { family, evens, odd } = bundle(numbering, index);
    count(numbering, &Job::whole(family, evens), odd, simd, budget)
}

/// The lines of an empty board that are in an even set and an odd one.
fn lines(size: usize, [even, odd]: [u32; 2]) -> u32 {
    let odd_line = |place| if size.is_multiple_of(2) { size - 1 - 2 * place } else { 2 * place + 1 };
    members(even).map(|place| 2 * place).chain(members(odd).map(odd_line)).map(|line| 1 << line).sum()
}

/// Plain backtracking: the ways to put queens of one colour on exactly these rows and columns.
fn placements(colour: usize, rows: u32, columns: u32, rising: u64, falling: u64) -> u128 {
    let Some(row) = members(rows).next() else { return 1 };
    let of_colour = 0x5555_5555 << ((row + colour) % 2);
    let open = columns & of_colour & !((rising >> row | falling >> (31 - row)) as u32);
    let place = |column: usize| {
        let (rising, falling) = (rising | 1 << (row + column), falling | 1 << (31 - row + column));
        placements(colour, rows ^ 1 << row, columns ^ 1 << column, rising, falling)
    };
    members(open).map(place).sum()
}

/// What a job of an empty board is worth, by plain backtracking.
fn worth(size: usize, job: &Job<'_>, odd: usize) -> u128 {
    let all = ((1u64 << size) - 1) as u32;
    let mut total = 0;
    for unit in
        job.layers().map(|even| BlackRows { family: job.family, even, odd }).filter(|unit| unit.has_weight())
    {
        let [evens, odds] = job.columns_of(unit.even);
        for places in evens.flat_map(|even| odds.clone().map(move |odd| [even, odd])) {
            let black = unit.sets(places);
            let (rows, columns) = (lines(size, black.rows), lines(size, black.columns));
            let solutions =
                placements(0, rows, columns, 0, 0) * placements(1, all ^ rows, all ^ columns, 0, 0);
            total += u128::from(unit.weight(places)) * solutions;
        }
    }
    total
}

fn in_tries(budget: Budget) -> Budget {
    Budget { tree: 0, trie: 1 << 22, ..budget }
}

/// From ample to so little that every cell is counted by backtracking, and with widths so narrow that they overflow.
fn budgets() -> [Budget; 8] {
    let usual = Budget::within(64 * MIB);
    // Small boards would not take the sparse kernel otherwise.
    let ample = Budget { least_sparse_queens: 0, ..usual };
    [
        usual,
        ample,
        Budget { cells: 256, tree: 30, probes: 9, part: 0, cached: 0, ..ample },
        Budget { probes: 2, ..ample },
        in_tries(ample),
        Budget { tree: 0, trie: 12, leaf: 2, probes: 5, ..ample },
        Budget::within(0),
        Budget { octet_ceiling: 8, cell_ceiling: 2, ..ample },
    ]
}

#[test]
fn every_unit_of_a_small_board_agrees_with_backtracking() {
    for size in 4..=if cfg!(emulated) { 9 } else { quick_or_thorough(11, 12) } {
        let numbering = numbering(size);
        let mut total = 0;
        for index in 0..numbering.len() {
            let BundleUnit { family, evens, odd } = bundle(&numbering, index);
            let expected = worth(size as usize, &Job::whole(family, evens), odd);
            for (simd, budget) in
                Simd::testable().into_iter().flat_map(|simd| budgets().map(|budget| (simd, budget)))
            {
                assert_eq!(
                    count_unit(&numbering, index, simd, budget),
                    expected,
                    "{size} {index} {simd} {budget:?}"
                );
            }
            total += expected;
        }
        let solutions = reference::solutions(&size.into()).unwrap().len() as u128;
        assert_eq!(total, solutions * numbering.divisor(), "{size}");
    }
}

#[test]
fn large_units_are_the_same_on_every_back_end_and_budget() {
    let ample = Budget::within(256 * MIB);
    // Both kernels, on even and odd boards, with trees several levels deep.
    for (size, percent) in [(18, 40), (18, 90), (19, 30), (19, 85), (20, 60)] {
        let numbering = numbering(size);
        let index = numbering.len() * percent / 100;
        let BundleUnit { family, evens, odd } = bundle(&numbering, index);
        // Lists this short make no tree to speak of.
        let expected =
            count(&numbering, &Job::whole(family, evens), odd, Simd::Auto, Budget { tree: 600, ..ample });
        assert!(expected > 0, "{size} {percent}");
        for simd in Simd::testable() {
            for budget in [ample, Budget::within(MIB), Budget { octet_ceiling: 8, ..ample }, in_tries(ample)]
            {
                assert_eq!(count_unit(&numbering, index, simd, budget), expected, "{size} {simd} {budget:?}");
            }
        }
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn rectangles_of_the_largest_boards_agree_with_backtracking() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, queens, sides) in [
        (23, 6, [3, 18]),
        (23, 5, [3, 3]),
        (24, 6, [18, 3]),
        (24, 8, [2, 2]),
        (28, 7, [2, 3]),
        (28, 9, [1, 1]),
        (29, 8, [2, 2]),
        (32, 8, [1, 2]),
    ] {
        let numbering = numbering(size);
        let family =
            numbering.families.iter().find(|family| family.rows[EVEN][0].count_ones() == queens).unwrap();
        // A colour with far more queens finds room only near the edges.
        let tries = 1 + 10 * (4 * queens).saturating_sub(size + 3);
        let mut place = |parity: usize, places: Range<usize>| {
            let spread = |place: &usize| {
                let set = family.rows[parity][*place];
                let lines = lines(size as usize, if parity == EVEN { [set, 0] } else { [0, set] });
                members(lines).map(|line| (2 * line + 1).abs_diff(size as usize).pow(2)).sum::<usize>()
            };
            (0..tries).map(|_| random.usize(places.clone())).max_by_key(spread).unwrap()
        };
        let some_job = |_| {
            let sets = family.rows[EVEN].len();
            let even = family.counted(place(EVEN, sets / 2..sets - 1)..sets).next().unwrap();
            let odd = place(ODD, 0..family.odd_row_sets(&(even..even + 1)));
            let ends = family.column_sets(even);
            let columns = [EVEN, ODD].map(|parity| {
                let end = place(parity, sides[parity]..ends[parity]) + 1;
                end - sides[parity]..end
            });
            (Job::new(family, even..even + 1, columns), odd)
        };
        let has_solutions = |(job, odd): &(Job<'_>, usize)| {
            count(&numbering, job, *odd, Simd::Auto, Budget::within(32 * MIB)) > 0
        };
        let (job, odd) = (0..100).map(some_job).find(has_solutions).expect("some rectangle has solutions");
        let expected = worth(size as usize, &job, odd);
        let ample = Budget::within(32 * MIB);
        for simd in Simd::testable() {
            for budget in [ample, Budget { leaf: 100, ..in_tries(ample) }] {
                assert_eq!(count(&numbering, &job, odd, simd, budget), expected, "{size} {queens} {simd}");
            }
        }
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn tries_and_trees_agree_on_more_than_a_band_of_a_large_board() {
    let numbering = numbering(26);
    let trees = Budget::within(512 * MIB);
    assert!(trees.with_tries().trie > trees.tree);
    for family in &numbering.families[..2] {
        let even = family.rows[EVEN].len() / 2;
        let job = Job::new(family, even..even + 1, [10..310, 3..290]);
        let [in_tree, in_trie] =
            [trees, in_tries(trees)].map(|budget| count(&numbering, &job, even - 50, Simd::Auto, budget));
        assert!(in_tree > 0);
        assert_eq!(in_trie, in_tree);
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn a_unit_with_more_rows_than_a_tree_can_number_is_halved() {
    // All sixteen even columns stay free, and every square is closed but those of the solution.
    let rows = Vec::from_iter(staircase(31).into_iter().chain([32]));
    let mut puzzle = with_freed(&rows, |column| column % 4 != 0);
    for (&queen, column) in rows.iter().zip(1..) {
        for row in (1..=32).filter(|&row| row != queen) {
            puzzle.block(Square::new(row, column)).unwrap();
        }
    }
    let numbering = Arc::new(Numbering::of(&puzzle, false).unwrap());
    let family = numbering.families.iter().find(|family| family.columns[EVEN].len() == 12870).unwrap();
    let evens = family.get(0).evens;
    assert!(evens.len() * 12870 > u16::MAX.into());
    let job = Job::whole(family, evens);
    assert!(job.is_larger_than(usize::MAX) && !job.halves(EVEN).unwrap()[0].is_larger_than(usize::MAX));
    let [ample, small] =
        [512, 8].map(|mib| count(&numbering, &job, 0, Simd::Auto, Budget::within(mib * MIB)));
    assert_eq!(ample, small);
}

/// Measured from the centre, the squares of a queen's two diagonals add up to twice those of her row and column.
/// Many queens of one colour need diagonals that lie further out than any rows and columns allow.
#[test]
fn no_lattice_of_any_board_takes_more_queens_than_the_limit() {
    let may_fit = |size: i64, colour: i64, queens: usize| {
        let squares = |offsets: &mut dyn Iterator<Item = i64>| {
            let mut squares = Vec::from_iter(offsets.map(|offset| offset * offset));
            squares.sort_unstable();
            squares
        };
        // The offsets of lines are doubled, which makes them whole. Rows and columns give as much.
        let lines = squares(&mut (0..size).map(|line| 2 * line + 1 - size));
        let rising =
            squares(&mut (0..2 * size - 1).filter(|sum| sum % 2 == colour).map(|sum| sum + 1 - size));
        let falling = squares(&mut (1 - size..size).filter(|difference| difference.rem_euclid(2) == colour));
        let least: i64 = rising.iter().take(queens).chain(falling.iter().take(queens)).sum();
        least <= lines.iter().rev().take(queens).sum()
    };
    for size in 2 * MAX_QUEENS as i64 + 1..=MAX_EMPTY_BOARD.into() {
        for colour in [0, 1] {
            // A colour's two lattices have as many queens, but black has one fewer on the odd rows of an odd board.
            let totals = (MAX_QUEENS + 1..).map(|most| 2 * most - usize::from(size % 2 == 1 && colour == 0));
            let mut totals = totals.take_while(|&total| total as i64 <= size);
            assert!(totals.all(|total| !may_fit(size, colour, total)), "{size} {colour}");
        }
    }
    assert!(may_fit(32, 0, 2 * MAX_QUEENS), "the limit is no higher than this proof needs");
}

#[test]
fn wide_and_open_puzzles_are_counted_by_colours() {
    let beats_halves = |size: u32, blocked: u32| {
        let mut puzzle = Puzzle::from(size);
        for square in 0..blocked {
            puzzle.block(Square::new(square / size + 1, square % size + 1)).unwrap();
        }
        ColourSum::beats_halves(&puzzle)
    };
    assert!(beats_halves(8, 0) && beats_halves(13, 1) && beats_halves(20, 160));
    assert!(!beats_halves(12, 1) && !beats_halves(20, 161));
}

#[test]
fn unit_numbers_keep_their_meaning() {
    let describe = |size, index| {
        let numbering = numbering(size);
        let BundleUnit { family, evens, odd } = bundle(&numbering, index);
        let layers = Vec::from_iter(family.counted(evens).map(|even| family.rows[EVEN][even]));
        (numbering.len(), layers, family.rows[ODD][odd])
    };
    assert_eq!(describe(4, 0), (3, vec![1], 1));
    assert_eq!(describe(8, 3), (11, vec![3, 5, 9], 10));
    assert_eq!(describe(8, 10), (11, vec![15], 15));
    assert_eq!(describe(9, 9), (16, vec![7, 11, 13, 14, 19, 21], 10));
    assert_eq!(describe(20, 300), (6334, vec![299, 301, 307, 309, 313, 327, 331, 333], 740));
    assert_eq!(describe(20, 3000), (6334, vec![636, 655, 663, 667, 669, 670, 679, 683], 492));
    assert_eq!(describe(23, 9000), (86121, vec![302, 307, 309, 310, 313, 314, 316, 327], 1416));
    assert_eq!(describe(24, 9000), (86214, vec![2163, 2165, 2169, 2191, 2199, 2203, 2205, 2215], 3846));
    assert_eq!(describe(25, 900_000), (2_633_424, vec![3143], 1417));
    assert_eq!(describe(28, 9_000_000), (10_034_104, vec![15439], 7083));
    assert_eq!(describe(32, 90_000_000), (150_289_699, vec![58086], 54458));
}

#[test]
fn the_matrices_in_the_manual_are_right() {
    let (rows, all) = (0b11_0011, 0b11_1111);
    let matrix_row = |colour: usize, [a, b]: [u32; 2]| {
        let cells = [[3, 5], [1, 5], [1, 3]].map(|[c, d]| {
            let columns = 1 << a | 1 << b | 1 << c | 1 << d;
            let flip = if colour == 0 { 0 } else { all };
            format!("{:5}", placements(colour, rows ^ flip, columns ^ flip, 0, 0))
        });
        format!("{a},{b}{}", cells.concat())
    };
    for even_columns in [[0, 2], [0, 4], [2, 4]] {
        let line = format!("{}{:>31}", matrix_row(0, even_columns), matrix_row(1, even_columns));
        assert!(include_str!("../../../../../docs/internals/colours.md").contains(&line), "{line}");
    }
}
