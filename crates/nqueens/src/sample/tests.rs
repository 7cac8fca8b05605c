use std::ops::ControlFlow;

use proptest::prelude::*;

use super::by_search::SearchSampler;
use super::by_units::{MAX_PARTS, UnitSampler};
use super::sampler::Sampler;
use super::testing::{MOST_BIAS, bias, each_once, for_chi_squared, is_independent, tally};
use super::{Sample, sample};
use crate::board::{Base, By, Group, Puzzle, Remainder, Solution, inverse};
use crate::check::check;
use crate::count::{PuzzleSearch, SharedDevice, engine};
use crate::engines::counting::units::Scheme;
use crate::error::Error;
use crate::format::Format;
use crate::machine::{MIB, Monitor, Settings};
use crate::testing::{every_backend, puzzles, quick_or_thorough, seeded, staircase, with_freed};

/// The solution of every `step`-th rank. `None` if the sampler declines.
fn contents(
    sampler: &mut dyn Sampler,
    remainder: &Remainder,
    step: usize,
    settings: &Settings,
) -> Option<Vec<Vec<u32>>> {
    let resources = settings.resolve().unwrap();
    let ranks = Vec::from_iter((0..sampler.count_ranks(&resources).unwrap()?).step_by(step));
    let (drawn, width) = (sampler.draw(&ranks, &resources).unwrap(), remainder.width());
    assert_eq!(drawn.len(), ranks.len() * width);
    Some((0..ranks.len()).map(|place| remainder.complete(&drawn[place * width..][..width])).collect())
}

fn by_units(puzzle: &Puzzle, scheme: Scheme, parts: u64, step: usize, settings: &Settings) -> Vec<Vec<u32>> {
    let Some(remainder) = Remainder::of(puzzle) else { return Vec::new() };
    let engine =
        engine(puzzle, Some(scheme), &SharedDevice::default(), &settings.resolve().unwrap()).unwrap();
    contents(&mut UnitSampler::new(&*engine, &remainder, parts), &remainder, step, settings).unwrap()
}

fn by_search(puzzle: &Puzzle, settings: &Settings) -> Option<Vec<Vec<u32>>> {
    let search = PuzzleSearch::of(puzzle, &settings.resolve().unwrap()).unwrap()?;
    contents(&mut SearchSampler::new(search), &Remainder::of(puzzle)?, 1, settings)
}

fn images(rows: &[u32]) -> Vec<Vec<u32>> {
    let group = Group::of(&Puzzle::new(rows.len() as u32));
    let mut images = vec![rows.to_vec(); group.order()];
    for (symmetry, image) in group.besides_identity().iter().zip(&mut images) {
        symmetry.apply_to_rows(rows, image);
    }
    images
}

#[test]
fn all_ranks_of_an_empty_board_with_all_images_give_each_solution_equally_often() {
    for puzzle in (0..=11).map(Puzzle::new) {
        let all = each_once(&puzzle);
        for settings in every_backend() {
            let drawn = by_units(&puzzle, Scheme::Colours1, MAX_PARTS, 1, &settings);
            let tally = tally(drawn.iter().flat_map(|rows| images(rows)));
            assert!(tally.keys().eq(all.keys()), "{puzzle}");
            assert_eq!(tally.values().min(), tally.values().max(), "{puzzle}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn every_sampler_has_each_solution_of_a_puzzle_once(puzzle in puzzles(1..=10), parts in 1..100u64) {
        prop_assume!(!puzzle.is_unconstrained());
        let all = each_once(&puzzle);
        for settings in every_backend() {
            for scheme in [Scheme::Colours1, Scheme::Halves1] {
                prop_assert_eq!(&tally(by_units(&puzzle, scheme, parts, 1, &settings)), &all);
            }
            prop_assert!(by_search(&puzzle, &settings).is_none_or(|drawn| tally(drawn) == all));
        }
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn a_search_of_many_slices_has_each_solution_once() {
    let puzzle = with_freed(&staircase(34), |column| column % 2 == 0 || column < quick_or_thorough(2, 6));
    let listed = tally(crate::list::solutions(&puzzle).unwrap().map(Vec::from));
    assert!(listed.len() > 1000, "{}", listed.len());
    let drawn = by_search(&puzzle, &Settings::new().threads(1)).unwrap();
    assert_eq!(by_search(&puzzle, &Settings::new().threads(3)).unwrap(), drawn);
    assert_eq!(tally(drawn), listed);
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn a_rank_means_the_same_under_any_settings() {
    // The smallest budget halves the units of this board.
    let (puzzle, step) = (Puzzle::new(18), 20_000_003);
    let expected = by_units(&puzzle, Scheme::Colours1, MAX_PARTS, step, &Settings::new());
    assert!(expected.len() > 90 && expected.iter().all(|rows| check(18, rows).unwrap().is_none()));
    assert_eq!(
        by_units(&puzzle, Scheme::Colours1, 500, step, &Settings::new().threads(1).memory(12 * MIB)),
        expected
    );
}

fn drawn(puzzle: &Puzzle, draws: u64) -> impl Iterator<Item = Vec<u32>> {
    Sample::new(puzzle).limit(draws).seed(1850).run().unwrap().into_iter().map(Vec::from)
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn samples_pass_the_chi_squared_test() {
    for puzzle in for_chi_squared() {
        let bias = bias(&puzzle, &tally(drawn(&puzzle, 100_000)));
        assert!(bias < MOST_BIAS, "{puzzle}: {bias}");
    }
}

/// A class of symmetric solutions has half as many members. Without that weight, each comes twice as often.
#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn the_test_finds_a_planted_bias() {
    for puzzle in [8, 9, 10].map(Puzzle::new) {
        let mut random = fastrand::Rng::with_seed(1);
        let is_symmetric = |rows: &Vec<u32>| images(rows).iter().filter(|&image| image == rows).count() > 1;
        let biased = drawn(&puzzle, 100_000).filter(|rows| is_symmetric(rows) || random.bool());
        assert!(bias(&puzzle, &tally(biased)) > MOST_BIAS, "{puzzle}");
    }
}

#[test]
fn a_draw_says_nothing_of_the_next() {
    assert!(is_independent(Sample::new(5)));
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn a_seed_gives_the_same_draws_in_any_rounds() {
    let request = Sample::new(13).seed(7).limit(80_000);
    let expected = request.run().unwrap();
    assert_eq!(
        request.clone().settings(Settings::new().threads(3).memory(20 * MIB)).run().unwrap(),
        expected
    );
    for settings in every_backend() {
        assert_eq!(request.clone().limit(50).settings(settings.threads(1)).run().unwrap(), expected[..50]);
    }
    let by_row = request.clone().limit(1).by(By::Row).run().unwrap();
    assert_eq!(by_row[0].rows(), inverse(expected[0].rows()));
    assert_ne!(request.limit(5).seed(8).run().unwrap(), expected[..5]);
    assert_ne!(sample(13, 5).unwrap(), sample(13, 5).unwrap());
}

#[test]
fn the_smallest_boards_and_limits_are_answered() {
    assert_eq!(sample(0, 2).unwrap(), [Solution::new(Vec::new()), Solution::new(Vec::new())]);
    assert_eq!(sample(1, 2).unwrap(), [[1], [1]]);
    assert!(sample(3, u64::MAX).unwrap().is_empty() && sample(32, 0).unwrap().is_empty());
    assert_eq!(sample(with_freed(&[2, 4, 1, 3], |_| false), 1).unwrap(), [[2, 4, 1, 3]]);
    assert!(sample(with_freed(&[1, 2, 3, 4], |_| false), 1).unwrap().is_empty());
    assert!(matches!(sample(33, 1), Err(Error::TooLarge(message)) if message.contains("`sample`")));
}

#[test]
fn the_budget_that_a_refusal_names_is_enough() {
    let within = |bytes| Sample::new(8).limit(20_000).settings(Settings::new().memory(bytes)).run();
    assert!(within(MIB).unwrap_err().to_string().contains("allow 12 MiB"));
    assert!([12, 13, 17, 21].iter().all(|mib| within(mib * MIB).is_ok()));
}

#[test]
fn a_sample_is_written_as_a_listing_is() {
    let text = |size, limit| {
        let mut text = Vec::new();
        let written = Sample::new(size).limit(limit).write_to(&mut text, Format::Json, Base::Zero).unwrap();
        (written, String::from_utf8(text).unwrap())
    };
    assert_eq!([text(1, 2), text(2, 2)], [(2, "[[0], [0]]\n".into()), (0, "[]\n".into())]);
}

#[test]
fn an_endless_sample_streams_and_stops() {
    let (monitor, mut taken) = (Monitor::new(), 0);
    let request =
        Sample::new(6).limit(u64::MAX).settings(Settings::new().memory(20 * MIB).monitor(monitor.clone()));
    let count_to = |taken: &mut u64, last| {
        *taken += 1;
        if *taken == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    request.for_each(|_| count_to(&mut taken, 3)).unwrap();
    assert_eq!(taken, 3);
    let cancelled = request.for_each(|_| {
        monitor.cancel();
        count_to(&mut taken, 0)
    });
    assert!(matches!(cancelled, Err(Error::Cancelled)) && taken == 4);
}
