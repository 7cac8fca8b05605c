use std::time::Duration;

use super::{ApproximateCount, Approximation};
use crate::board::{Diagonal, Puzzle, Square};
use crate::count::{Count, count};
use crate::error::Error;
use crate::machine::{MIB, Monitor, Settings};
use crate::testing::{every_backend, quick_or_thorough, staircase, with_freed, with_tight_columns};

/// The error alone ends it, so that a slow machine gets the same estimate.
fn to_error(board: impl Into<Puzzle>, percent: f64) -> ApproximateCount {
    ApproximateCount::new(board).error(percent).timeout(Duration::MAX).seed(1)
}

/// With fixed queens, with blocked squares, and with banned diagonals.
fn three_puzzles() -> [Puzzle; 3] {
    let (mut queens, mut blocks, mut diagonals) = (Puzzle::new(20), Puzzle::new(16), Puzzle::new(16));
    for (row, column) in [(3, 2), (17, 7), (10, 11), (6, 19), (14, 16)] {
        queens.add_queen(Square::new(row, column)).unwrap();
    }
    let mut random = fastrand::Rng::with_seed(1);
    (0..70).for_each(|_| _ = blocks.block(Square::new(random.u32(1..=16), random.u32(1..=16))).unwrap());
    for (sum, difference) in [(9, -7), (17, 0), (25, 3)] {
        diagonals.ban(Diagonal::Rising(sum)).unwrap().ban(Diagonal::Falling(difference)).unwrap();
    }
    [queens, blocks, diagonals]
}

/// The share of the estimates that are within two standard errors of the count.
fn coverage(estimates: &[Approximation], count: f64) -> f64 {
    let covers =
        |found: &&Approximation| (count / 10f64.powf(found.log10) - 1.0).abs() <= 2.0 * found.relative_error;
    estimates.iter().filter(covers).count() as f64 / estimates.len() as f64
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn the_error_bar_is_honest_and_a_planted_bias_is_found() {
    let (seeds, percent, honest) = quick_or_thorough((50, 2.5, 0.85..=1.0), (200, 2.0, 0.9..=0.99));
    // From OEIS A000170 and, for the first board that has two stages, from peterallenwebb/pnqueens.
    let published =
        [(12, 14_200), (20, 39_029_188_884), (27, 234_907_967_154_122_528), (29, 28_898_919_943_828_158_328)];
    let counted = three_puzzles().map(|puzzle| (puzzle.clone(), count(puzzle).unwrap()));
    for (puzzle, count) in
        published.map(|(size, count)| (Puzzle::new(size), count)).into_iter().chain(counted)
    {
        let estimates =
            Vec::from_iter((0..seeds).map(|seed| to_error(&puzzle, percent).seed(seed).run().unwrap()));
        let [fair, too_high, too_low] =
            [1.0, 1.05, 0.95].map(|bias| coverage(&estimates, count as f64 / bias));
        assert!(honest.contains(&fair), "{puzzle}: {fair}");
        assert!(too_high.max(too_low) < *honest.start(), "{puzzle}: {too_high}, {too_low}");
    }
}

#[test]
fn a_seed_gives_the_same_estimate_under_any_settings() {
    let request = to_error(24, 2.0);
    let expected = request.clone().settings(Settings::new().threads(1)).by_square().unwrap();
    assert!(expected.0.relative_error <= 0.02 && expected.0.runs > 64, "{:?}", expected.0);
    for settings in
        every_backend().map(|settings| settings.threads(5)).chain([Settings::new().memory(13 * MIB)])
    {
        assert_eq!(request.clone().settings(settings).by_square().unwrap(), expected);
    }
    assert_eq!(request.run().unwrap(), expected.0);
    assert_ne!(request.seed(2).run().unwrap(), expected.0);
    let fresh = ApproximateCount::new(24).error(5.0);
    assert_ne!(fresh.run().unwrap(), fresh.run().unwrap());
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn the_shares_agree_with_the_exact_counts_by_square() {
    let [queens, ..] = three_puzzles();
    for puzzle in [0.into(), 1.into(), 12.into(), queens, with_tight_columns(11, &[(11, &[4, 5])])] {
        let exact = Count::new(&puzzle).by_square().unwrap();
        let (total, (_, shares)) =
            (count(&puzzle).unwrap() as f64, to_error(&puzzle, 0.3).by_square().unwrap());
        assert_eq!(shares.len(), exact.len());
        for (&share, &count) in shares.iter().flatten().zip(exact.iter().flatten()) {
            // Five standard errors of a share, if its solutions were drawn one by one.
            let (expected, tolerance) = (count as f64 / total, 5.0 * 0.003 * (count as f64 / total).sqrt());
            assert!((share - expected).abs() <= tolerance, "{puzzle}: {share}, not {expected}");
        }
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn a_wide_board_is_near_the_known_growth() {
    // The count is ((1 ± o(1)) n / eᵃ)ⁿ with a = 1.944 (OEIS A359441), so this is a little too low.
    let limit = 900.0 * (900f64.ln() - 1.944) / std::f64::consts::LN_10;
    let found = to_error(900, 50.0).run().unwrap();
    assert!((1.5..3.0).contains(&(found.log10 - limit)), "{found}");
}

#[test]
fn finding_nothing_is_never_an_estimate_of_zero() {
    let is_unknown = |request: ApproximateCount, why| matches!(request.run(), Err(Error::Inconclusive(text)) if text.contains(why));
    assert!(is_unknown(to_error(3, 1.0), "no solution"));
    assert!(is_unknown(to_error(with_freed(&[1, 2, 3, 4], |column| column > 2), 1.0), "no solution"));
    assert!(is_unknown(to_error(100, 1.0).timeout(Duration::ZERO), "enough runs"));
    // The budget has no room for the complete search, so the particles have to try.
    let hopeless = to_error(with_tight_columns(100, &[(1, &[1, 2]), (2, &[1, 2])]), 1.0);
    let hopeless = hopeless.timeout(Duration::from_millis(200)).settings(Settings::new().memory(30 * MIB));
    assert!(is_unknown(hopeless, "the time ran out"));
}

#[test]
fn what_is_too_large_or_makes_no_sense_is_refused() {
    assert!(matches!(to_error(10_001, 1.0).run(), Err(Error::TooLarge(_))));
    assert!(matches!(
        to_error(with_freed(&staircase(1002), |column| column < 5), 1.0).by_square(),
        Err(Error::TooLarge(_))
    ));
    for percent in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(to_error(8, percent).run(), Err(Error::Invalid(_))));
    }
    let within = |bytes| to_error(8, 5.0).settings(Settings::new().memory(bytes)).run();
    assert!(within(MIB).unwrap_err().to_string().contains("budget is too small") && within(12 * MIB).is_ok());
    assert!(count(100).unwrap_err().to_string().contains("`ApproximateCount`"));
    assert!(!count(10_001).unwrap_err().to_string().contains("`ApproximateCount`"));
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs threads")]
fn cancelling_is_an_error_and_no_early_answer() {
    let monitor = Monitor::new();
    let request = to_error(20, 0.001).settings(Settings::new().monitor(monitor.clone()));
    let running = std::thread::spawn(move || request.run());
    while monitor.progress() == 0.0 {
        std::thread::yield_now();
    }
    monitor.cancel();
    assert!(matches!(running.join().unwrap(), Err(Error::Cancelled)));
}
