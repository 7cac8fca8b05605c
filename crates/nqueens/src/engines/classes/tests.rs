use super::collection::{ClassPlan, Classes};
use super::histogram::prefixes_with;
use super::images::Sorter;
use super::pass::class_passes;
use crate::board::{Puzzle, Solution};
use crate::engines::listing::boards::MAX_SIZE;
use crate::engines::listing::store::PAGE;
use crate::error::Error;
use crate::machine::{MIB, Monitor, Resources, Settings};
use crate::reference;
use crate::testing::{every_backend, first_of_each_class};

fn plan(size: usize, unique: bool) -> ClassPlan {
    ClassPlan { size, unique, finder_bytes: 4 * MIB, sorters: 1, tails: 1 << 16 }
}

fn listed(plan: ClassPlan, first_prefix: usize, resources: &Resources) -> Vec<Solution> {
    let (mut sorter, mut solutions) = (Sorter::default(), Vec::new());
    for pass in class_passes(Classes::find(plan, resources).unwrap(), first_prefix) {
        let mut upright: Vec<Vec<u32>> = Vec::new();
        for range in pass.prepare(&mut sorter, resources).unwrap() {
            let free = Vec::from_iter((1..=plan.size as u32).filter(|row| !range.head.contains(row)));
            for tail in &pass.tails()[range.tails] {
                let rows = tail.places().take(free.len()).map(|place| free[place]);
                upright.push(range.head[..2].iter().copied().chain(rows).collect());
            }
        }
        if pass.is_flipped {
            upright.reverse();
            upright.iter_mut().flatten().for_each(|row| *row = plan.size as u32 + 1 - *row);
        }
        solutions.extend(upright.into_iter().map(Solution::new));
        pass.finish(&mut sorter);
    }
    solutions
}

#[test]
fn the_images_of_the_classes_are_the_solutions_of_the_reference() {
    for size in 4..=11 {
        let puzzle = Puzzle::from(size as u32);
        let all = reference::solutions(&puzzle).unwrap();
        for (unique, expected) in [(true, first_of_each_class(&puzzle, &all)), (false, all)] {
            let ample = plan(size, unique);
            // Rows in several buckets.
            let narrow = ClassPlan { tails: 40, ..ample };
            for settings in every_backend() {
                for (plan, threads) in [(ample, 1), (narrow, 3)] {
                    let resources = settings.clone().threads(threads).resolve().unwrap();
                    assert!(
                        listed(plan, 0, &resources) == expected,
                        "{size} {unique} {threads} {settings:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_listing_may_start_at_any_prefix() {
    let resources = Settings::new().threads(1).resolve().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for size in [9, 10].into_iter().flat_map(|size| [size; 40]) {
        let all = reference::solutions(&size.into()).unwrap();
        let head = Vec::from_iter((0..random.usize(1..=3)).map(|_| random.u32(1..=size)));
        // With room for all, some or none of the buckets to wait.
        let plan = ClassPlan {
            tails: random.usize(1..600),
            sorters: random.usize(1..=3),
            ..plan(size as usize, false)
        };
        let later = all.partition_point(|solution| solution.rows()[..head.len()] <= head[..]);
        assert!(listed(plan, prefixes_with(&head).end, &resources) == all[later..], "{size} {head:?}");
    }
}

#[test]
fn few_classes_are_stored_twice() {
    for (size, expected) in [(13, 9233), (14, 45_752)] {
        let classes =
            Classes::find(plan(size, true), &Settings::new().threads(1).resolve().unwrap()).unwrap();
        let store = &classes.store;
        let lens = Vec::from_iter(
            store.partitions_in_use().flat_map(|partition| store.pages(partition)).map(|(_, len)| len),
        );
        assert!(lens.iter().all(|len| (1..=PAGE).contains(len)));
        assert!((expected..expected + expected / 20).contains(&lens.iter().sum::<usize>()), "{size}");
    }
}

#[test]
fn the_memory_that_is_set_aside_holds_the_published_numbers_of_classes() {
    for (size, classes) in (13..=MAX_SIZE).zip([9233, 45_752, 285_053, 1_846_955, 11_977_939, 83_263_591]) {
        assert!(Classes::bytes(size) >= 8 * classes, "{size}");
    }
}

#[test]
fn both_steps_can_be_cancelled() {
    let monitor = Monitor::new();
    let resources = Settings::new().monitor(monitor.clone()).resolve().unwrap();
    let classes = Classes::find(plan(10, false), &resources).unwrap();
    monitor.cancel();
    assert!(matches!(Classes::find(plan(18, false), &resources), Err(Error::Cancelled)));
    let made = class_passes(classes, 0)[0].prepare(&mut Sorter::default(), &resources);
    assert!(matches!(made, Err(Error::Cancelled)));
}
