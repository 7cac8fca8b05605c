use std::sync::Mutex;

use proptest::prelude::*;

use super::counter::counter;
use super::engine::Engine;
use super::keys::words;
use super::ledger::Ledger;
use super::meter::{Meter, Span};
use super::pairs::PairCounter;
use super::request::Count;
use super::run;
use super::run::fill_ledger;
use super::schedule::Schedule;
use super::shard::Shard;
use super::units::{Cut, JoinUnit, Unit, Units};
use crate::board::Solution;
use crate::error::Error;
use crate::join::{Masks, Records};
use crate::machine::{Device, MIB, Monitor, Settings};
use crate::reference;
use crate::simd::{Backend, Simd, with_backend};
use crate::testing::{every_backend, first_of_each_class, puzzles, seeded, staircase, with_freed};

/// OEIS A000170 and A002562.
const TOTALS: [u128; 17] =
    [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365_596, 2_279_184, 14_772_512];
const CLASSES: [u128; 17] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285_053, 1_846_955];

fn count_unit(unit: Unit<'_>, simd: Simd, bytes: u64) -> u128 {
    counter(simd.backend().unwrap(), bytes).count_all(&[unit], &mut Meter::new(&Monitor::new(), 0.0)).unwrap()
}

fn joined(units: &Units, settings: &Settings) -> u128 {
    let engine = Engine::new(&Device::Cpu, &settings.resolve().unwrap()).unwrap();
    run::total(units, &engine, &Monitor::new()).unwrap()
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
fn published_counts() {
    for (size, (total, classes)) in (0..).zip(TOTALS.into_iter().zip(CLASSES)) {
        for settings in every_backend() {
            let count = Count::new(size).settings(settings.threads(3));
            assert_eq!(count.run().unwrap(), total, "{count:?}");
            assert_eq!(count.unique(true).run().unwrap(), classes, "{size}");
        }
    }
}

#[test]
fn every_unit_of_a_small_board_agrees_with_the_reference() {
    for size in 4..=10 {
        let solutions = reference::solutions(&size.into()).unwrap();
        let units = Units::of(&size.into(), true).unwrap();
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
        let units = Units::of(&size.into(), false).unwrap();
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
    for size in [18, 19, 20, 21] {
        let units = Units::of(&size.into(), false).unwrap();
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
        let (whole, free) = (Units::of(&size.into(), false).unwrap(), Units::of(&puzzle, false).unwrap());
        let Unit::Join(JoinUnit { cut, .. }) = whole.get(0) else { panic!("joins come first") };
        for settings in every_backend() {
            assert_eq!(joined(&free, &settings), solutions.len() as u128);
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

#[test]
fn keys_of_every_width_are_paired_exactly() {
    use proptest::test_runner::{RngAlgorithm, TestRng};
    fn push<B: Backend>(backend: B, keys: &mut Records<2>, key: u64) {
        keys.append(1).push::<B>(words(key).map(|word| backend.splat(word)), 1);
    }
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for (bits, bytes) in [(0, MIB), (12, MIB), (30, MIB), (33, MIB), (40, 0), (62, 0), (62, MIB)] {
        let mut key = |_| {
            (0..8.min(bits))
                .map(|_| random.next_u32() % bits)
                .fold(0, |key, bit| key | 1u64 << (bit + bit / 30 * 2).min(63))
        };
        let lists: [Vec<u64>; 2] = [1500, 2700].map(|len| (0..len).map(&mut key).collect());
        let expected =
            lists[0].iter().map(|a| lists[1].iter().filter(|&b| a & b == 0).count() as u64).sum::<u64>();
        for simd in Simd::testable() {
            with_backend!(simd.backend().unwrap(), backend => {
                let mut pairs = PairCounter::new(backend, bytes, bytes);
                for &key in lists.iter().flatten() {

                    push(backend, &mut pairs.wide.records, key);
                }
                let joins = [(&(0..1500), &(1500..4200), 1)];
                let counted = pairs.count_all(&joins, Span::WHOLE, &mut Meter::new(&Monitor::new(), 0.0));
                assert_eq!(counted.unwrap(), expected, "{bits} {simd}");
            });
        }
    }
}

#[test]
fn a_count_reports_progress_within_a_unit_and_can_be_cancelled() {
    let monitor = Monitor::new();
    let count = Count::new(28).settings(Settings::new().memory(64 * MIB).monitor(monitor.clone()));
    std::thread::scope(|scope| {
        let counting = scope.spawn(|| count.run());
        while monitor.progress() == 0.0 && !counting.is_finished() {
            std::thread::yield_now();
        }
        monitor.cancel();
        assert!(matches!(counting.join().unwrap(), Err(Error::Cancelled)));
    });
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn puzzles_agree_with_the_reference(puzzle in puzzles(1..=10)) {
        let all = reference::solutions(&puzzle).unwrap();
        for (unique, expected) in [(false, all.len()), (true, first_of_each_class(&puzzle, &all).len())] {
            for settings in every_backend() {
                prop_assert_eq!(joined(&Units::of(&puzzle, unique).unwrap(), &settings), expected as u128);
                prop_assert_eq!(Count::new(&puzzle).unique(unique).settings(settings).run().unwrap(), expected as u128);
            }
        }
    }

    #[test]
    fn units_shared_at_random_add_up(size in 4..=12u32, owners in prop::collection::vec(0..3usize, 1..50)) {
        let units = Units::of(&size.into(), false).unwrap();
        let engine = Engine::new(&Device::Cpu, &Settings::new().resolve().unwrap()).unwrap();
        let part = |owner| {
            // The others' units are marked as done, with nothing found.
            let mut ledger = Ledger::default();
            let others = (0..units.len()).filter(|&unit| owners[unit as usize % owners.len()] != owner);
            others.for_each(|unit| ledger.add(unit..unit + 1, 0));
            let ledger = Mutex::new(ledger);
            fill_ledger(&units, Shard::WHOLE, &ledger, &engine, &Monitor::new()).unwrap();
            ledger.into_inner().unwrap().sum()
        };
        prop_assert_eq!((0..3).map(part).sum::<u128>(), TOTALS[size as usize]);
    }

    #[test]
    fn a_scattered_schedule_takes_each_missing_unit_once(done in prop::collection::vec(any::<bool>(), 0..700)) {
        let (mut ledger, len) = (Ledger::default(), done.len() as u64);
        (0..len).filter(|&unit| done[unit as usize]).for_each(|unit| ledger.add(unit..unit + 1, 1));
        let mut taken: Vec<_> = Schedule::scattered(&ledger.gaps(len), len, 3).flatten().collect();
        taken.sort_unstable();
        prop_assert_eq!(taken, (0..len).filter(|&unit| !done[unit as usize]).collect::<Vec<_>>());
    }
}
