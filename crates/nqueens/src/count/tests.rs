use std::sync::Mutex;

use proptest::prelude::*;

use super::finished::FinishedUnits;
use super::request::Count;
use super::run::{count_missing_units, total};
use super::schedule::Schedule;
use super::shard::Shard;
use super::testing::{FaultyEngine, sound_engine};
use crate::board::Square;
use crate::engines::counting::units::Scheme;
use crate::error::Error;
use crate::machine::{MIB, Monitor, Settings};
use crate::reference;
use crate::testing::{
    every_backend, first_of_each_class, puzzles, quick_or_thorough, seeded, staircase, with_freed,
};

const SCHEMES: [Scheme; 2] = [Scheme::Colours1, Scheme::Halves1];

/// OEIS A000170 and A002562.
const TOTALS: [u128; 18] =
    [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365_596, 2_279_184, 14_772_512, 95_815_104];
const CLASSES: [u128; 18] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285_053, 1_846_955, 11_977_939];

#[test]
fn published_counts() {
    for (size, (solutions, classes)) in
        (0..=if cfg!(emulated) { 15 } else { quick_or_thorough(15, 17) }).zip(TOTALS.into_iter().zip(CLASSES))
    {
        // The join takes seconds on the largest of these.
        for scheme in SCHEMES.into_iter().filter(|&scheme| size < 17 || scheme == Scheme::Colours1) {
            for settings in every_backend() {
                let count = Count::new(size).scheme(scheme).settings(settings.threads(3));
                assert_eq!(count.run().unwrap(), solutions, "{count:?}");
                assert_eq!(count.unique(true).run().unwrap(), classes, "{size}");
            }
        }
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs threads")]
fn a_count_reports_progress_within_a_unit_and_can_be_cancelled() {
    for scheme in SCHEMES {
        let monitor = Monitor::new();
        let size = if scheme == Scheme::Halves1 { 28 } else { 24 };
        let count = Count::new(size)
            .scheme(scheme)
            .settings(Settings::new().memory(64 * MIB).monitor(monitor.clone()));
        std::thread::scope(|scope| {
            let counting = scope.spawn(|| count.run());
            while monitor.progress() == 0.0 && !counting.is_finished() {
                std::thread::yield_now();
            }
            monitor.cancel();
            assert!(matches!(counting.join().unwrap(), Err(Error::Cancelled)));
        });
    }
}

#[test]
fn an_engine_that_fails_the_self_check_gives_no_count() {
    let count_if_wrong_on = |wrong_size| {
        let one_too_many = |size, sum| Ok(sum + u128::from(size == wrong_size));
        total(&FaultyEngine::new(&one_too_many), &10.into(), false, &Monitor::new())
    };
    assert_eq!(count_if_wrong_on(0).unwrap(), TOTALS[10]);
    for size in [8, 9] {
        let error = count_if_wrong_on(size).unwrap_err();
        assert!(
            matches!(&error, Error::Miscounted(text) if text.contains(&format!("n = {size};"))),
            "{error}"
        );
    }
}

#[test]
fn a_long_count_on_the_processor_asks_for_the_self_check() {
    for scheme in SCHEMES {
        assert!(sound_engine(scheme, &Settings::new()).units(&20.into(), false).pace.wants_self_check);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn puzzles_agree_with_the_reference(puzzle in puzzles(1..=10)) {
        let all = reference::solutions(&puzzle).unwrap();
        for (unique, expected) in [(false, all.len()), (true, first_of_each_class(&puzzle, &all).len())] {
            for settings in every_backend() {
                let count = Count::new(&puzzle).unique(unique).settings(settings);
                prop_assert_eq!(count.run().unwrap(), expected as u128);
                for scheme in SCHEMES {
                    prop_assert_eq!(count.clone().scheme(scheme).run().unwrap(), expected as u128, "{}", scheme);
                }
            }
        }
    }

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn the_schemes_agree_on_larger_puzzles(size in prop::sample::select(vec![13, 16, 19, 24, 29, 31]), seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let width = random.usize(9..=13);
        let freed = random.choose_multiple(1..=size, width);
        let mut puzzle = with_freed(&staircase(size), |column| freed.contains(&column));
        for &column in &freed[..random.usize(..width)] {
            puzzle.block(Square::new(random.u32(1..=size), column)).unwrap();
        }
        let [colours, halves] = SCHEMES.map(|scheme| Count::new(&puzzle).scheme(scheme).run().unwrap());
        prop_assert_eq!(colours, halves);
    }

    #[test]
    fn units_shared_at_random_add_up(
        size in 4..=12u32,
        scheme in prop::sample::select(&SCHEMES),
        owners in prop::collection::vec(0..3usize, 1..50),
    ) {
        let engine = sound_engine(scheme, &Settings::new());
        let units = engine.units(&size.into(), false);
        let part = |owner| {
            // The others' units are marked as done, with nothing found.
            let mut finished = FinishedUnits::default();
            let others = (0..units.len).filter(|&unit| owners[unit as usize % owners.len()] != owner);
            others.for_each(|unit| finished.add(unit..unit + 1, 0));
            let finished = Mutex::new(finished);
            count_missing_units(&*engine, &units, Shard::WHOLE, &finished, &Monitor::new()).unwrap();
            finished.into_inner().unwrap().sum()
        };
        prop_assert_eq!((0..3).map(part).sum::<u128>(), TOTALS[size as usize] * units.divisor);
    }

    #[test]
    fn a_scattered_schedule_takes_each_missing_unit_once(done in prop::collection::vec(any::<bool>(), 0..700), batch in 1..9u64) {
        let (mut finished, len) = (FinishedUnits::default(), done.len() as u64);
        (0..len).filter(|&unit| done[unit as usize]).for_each(|unit| finished.add(unit..unit + 1, 1));
        let mut taken: Vec<_> = Schedule::scattered(&finished.gaps(len), len, batch).flatten().collect();
        taken.sort_unstable();
        prop_assert_eq!(taken, (0..len).filter(|&unit| !done[unit as usize]).collect::<Vec<_>>());
    }
}
