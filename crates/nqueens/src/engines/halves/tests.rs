use super::counter::counter;
use super::scheme::{Cut, JoinUnit, Numbering, Unit};
use crate::board::{Masks, Solution};
use crate::engines::counting::meter::Meter;
use crate::machine::{MIB, Monitor};
use crate::reference;
use crate::simd::Simd;
use crate::testing::{staircase, with_freed};

fn count_unit(unit: Unit<'_>, simd: Simd, bytes: u64) -> u128 {
    counter(simd.backend().unwrap(), bytes).count(unit, &mut Meter::new(&Monitor::new(), 0.0)).unwrap()
}

fn joined(units: &Numbering, simd: Simd) -> u128 {
    let mut counter = counter(simd.backend().unwrap(), 64 * MIB);
    let monitor = Monitor::new();
    (0..units.len())
        .map(|index| counter.count(units.get(index), &mut Meter::new(&monitor, 0.0)).unwrap())
        .sum()
}

/// What a solution adds to a unit, straight from the definition.
fn worth(unit: Unit<'_>, solution: &Solution) -> u128 {
    let rows: Vec<_> = solution.rows().iter().map(|&row| row as usize - 1).collect();
    let last = rows.len() - 1;
    match unit {
        Unit::HalfTurn(_, first_rows) => {
            let half_turn = (0..=last).all(|column| rows[last - column] == last - rows[column]);
            let quarter_turn = (0..=last).all(|column| rows[last - rows[column]] == column);
            u128::from(rows[..2] == first_rows) * (u128::from(half_turn) + 2 * u128::from(quarter_turn))
        }
        Unit::Join(JoinUnit { cut, left_rows, weight }) => {
            let fits = (0..=last).all(|column| cut.board.open[column] >> rows[column] & 1 == 1)
                && cut.columns[0].iter().all(|&column| left_rows >> rows[column] & 1 == 1);
            let held = |side: usize| {
                cut.columns[side]
                    .iter()
                    .filter(|&&column| rows[column] == column || rows[column] == last - column)
                    .count()
            };
            let factor = match (held(0), held(1)) {
                (1, 1) if cut.weighs_long_diagonals => 2,
                (2, 0) | (0, 2) if cut.weighs_long_diagonals => 0,
                _ => 1,
            };
            u128::from(fits) * weight * factor
        }
    }
}

#[test]
fn every_unit_of_a_small_board_agrees_with_the_reference() {
    for size in 4..=10 {
        let solutions = reference::solutions(&size.into()).unwrap();
        let units = Numbering::of(&size.into(), true).unwrap();
        for unit in (0..units.len()).map(|index| units.get(index)) {
            let expected = solutions.iter().map(|solution| worth(unit, solution)).sum();
            // The small budgets split units into pieces.
            for (simd, bytes) in
                Simd::testable().into_iter().flat_map(|simd| [0, 1500, MIB].map(|bytes| (simd, bytes)))
            {
                assert_eq!(count_unit(unit, simd, bytes), expected, "{unit:?} {simd} {bytes}");
            }
        }
    }
}

#[test]
fn unit_numbers_keep_their_meaning() {
    let describe = |size: u32, index| {
        let units = Numbering::of(&size.into(), false).unwrap();
        let Unit::Join(unit) = units.get(index) else { panic!("no half turns without `unique`") };
        (units.len(), unit.cut.board.all_rows() ^ unit.cut.rows, unit.left_rows, unit.weight)
    };
    assert_eq!(describe(4, 0), (3, 0, 0b0011, 2));
    assert_eq!(describe(4, 1), (3, 0, 0b0101, 2));
    assert_eq!(describe(4, 2), (3, 0, 0b1001, 2));
    assert_eq!(describe(5, 3), (6, 0b01000, 0b00101, 8));
    assert_eq!(describe(5, 5), (6, 0b01000, 0b10100, 8));
    assert_eq!(describe(20, 0), (46_508, 0, 0x003ff, 2));
    assert_eq!(describe(20, 46_507), (46_508, 0, 0x83fc1, 2));
}

#[test]
fn large_units_are_the_same_on_every_back_end_and_budget() {
    for size in 18..=if cfg!(emulated) { 20 } else { 21 } {
        let units = Numbering::of(&size.into(), false).unwrap();
        let unit = units.get(units.len() / 7);
        let expected = count_unit(unit, Simd::Portable, 64 * MIB);
        assert!(expected > 0);
        for simd in Simd::testable() {
            assert_eq!(
                [MIB, 8 * MIB].map(|bytes| count_unit(unit, simd, bytes)),
                [expected; 2],
                "{size} {simd}"
            );
        }
    }
}

#[test]
fn slices_of_the_largest_boards_agree_with_the_reference() {
    for size in [23, 24, 28, 31, 32] {
        let mut known = staircase(size);
        if size == 32 {
            // The staircase of 31 leaves the falling long diagonal free, so a corner extends it.
            known = staircase(31).into_iter().chain([32]).collect();
        }
        // Columns all over the board stay free, so that keys use diagonals of every length.
        let puzzle = with_freed(&known, |column| column * 14 / size != (column - 1) * 14 / size);
        let solutions = reference::solutions(&puzzle).unwrap();
        let (whole, free) =
            (Numbering::of(&size.into(), false).unwrap(), Numbering::of(&puzzle, false).unwrap());
        let Unit::Join(JoinUnit { cut, .. }) = whole.get(0) else { panic!("joins come first") };
        for simd in Simd::testable() {
            assert_eq!(joined(&free, simd), solutions.len() as u128);
        }
        // The same slice, as a piece of the empty board's own unit.
        for solution in solutions.iter().take(3) {
            let row_bit = |column: &usize| 1 << (solution.rows()[*column] - 1);
            let rows = cut.columns.iter().flatten().map(row_bit).sum();
            let mut board = Masks::of(&puzzle).unwrap();
            if size % 2 == 1 {
                board = board.with_queen(solution.rows()[size as usize / 2] as usize - 1, size as usize / 2);
            }
            let cut = &Cut { board, rows, ..cut.clone() };
            let unit =
                Unit::Join(JoinUnit { cut, left_rows: cut.columns[0].iter().map(row_bit).sum(), weight: 1 });
            let expected = solutions.iter().map(|solution| worth(unit, solution)).sum();
            assert_eq!(count_unit(unit, Simd::Auto, 64 * MIB), expected, "{size}");
        }
    }
}
