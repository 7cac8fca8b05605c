//! Summing the units of a tight puzzle all at once, by a search that adds each solution to its unit.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use super::choice::cost_of_units;
use super::finished::FinishedUnits;
use super::request::Count;
use super::search::PuzzleSearch;
use super::shard::Shard;
use crate::engines::counting::units::{UnitOf, Units};
use crate::error::Result;
use crate::machine::{Resources, lock};

/// A search saves nothing until it ends, so it gets only this many choices on each thread. They take some minutes.
const MOST_CHOICES: f64 = 2e9;

pub(super) struct Shortcut<'a> {
    search: PuzzleSearch,
    unit_of: &'a UnitOf,
    shard: Shard,
    /// The positions in the shard that are to be summed.
    gaps: Vec<Range<u64>>,
    /// If the search needs more choices than this, the engine is quicker.
    most_choices: f64,
    resources: &'a Resources,
}

impl<'a> Shortcut<'a> {
    /// A search for the costly units of `shard` that are not in `known`. `None` if a search is not worth trying.
    pub fn of(
        count: &Count,
        units: &'a Units<'_>,
        shard: Shard,
        known: &FinishedUnits,
        resources: &'a Resources,
    ) -> Result<Option<Self>> {
        let gaps = known.gaps(shard.len(units.timing_plan.costly));
        // Whoever names a scheme wants that method, perhaps to confirm another.
        let is_wanted = count.scheme.is_none() && !gaps.is_empty();
        let Some(unit_of) = units.unit_of.as_ref().filter(|_| is_wanted) else { return Ok(None) };
        let missing: u64 = gaps.iter().map(|gap| gap.end - gap.start).sum();
        // The units that `unique` adds stay with the engine either way.
        let cost = cost_of_units(&count.puzzle, false) * missing as f64 / units.timing_plan.costly as f64;
        let most_choices = cost.min(MOST_CHOICES * resources.threads as f64);
        let search = PuzzleSearch::of(&count.puzzle, resources)?;
        Ok(search.map(|search| Self { search, unit_of, shard, gaps, most_choices, resources }))
    }

    /// Adds the gaps to the `finished`, unless the engine looks quicker.
    #[cfg_attr(not(feature = "checkpoint"), allow(dead_code))]
    pub fn fill(self, finished: &Mutex<FinishedUnits>) -> Result<()> {
        let Self { search, unit_of, shard, gaps, most_choices, resources } = self;
        let note_gap = |hits: &mut Vec<usize>, picks: &[u16]| {
            let position = shard.position(unit_of(&search.remainder.complete(picks)));
            hits.extend(position.and_then(|position| gaps.iter().position(|gap| gap.contains(&position))));
        };
        let mut sums = vec![0; gaps.len()];
        let add = |hits: Vec<usize>| hits.into_iter().for_each(|gap| sums[gap] += 1);
        if search.visit_all(most_choices, resources, note_gap, add)? {
            let mut finished = lock(finished);
            gaps.into_iter().zip(sums).for_each(|(gap, sum)| finished.add(gap, sum));
        }
        Ok(())
    }

    /// As [`PuzzleSearch::try_for`].
    pub fn try_for(&self, duration: Duration) -> Result<Option<f64>> {
        self.search.try_for(duration, self.most_choices, self.resources)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::{Puzzle, Square};
    use crate::count::testing::sound_engine;
    use crate::engines::counting::meter::Meter;
    use crate::engines::counting::units::Scheme;
    use crate::engines::large_boards::construction;
    use crate::machine::{Monitor, Settings};
    use crate::reference;
    use crate::testing::{puzzles, seeded, with_freed};

    fn largest_with_free(is_free: impl Fn(u32) -> bool) -> Puzzle {
        with_freed(&Vec::from_iter((1..=32).map(|column| construction::row(32, column))), is_free)
    }

    fn sum_by_engine(units: &Units<'_>, numbers: impl Iterator<Item = u64>) -> u128 {
        (units.new_worker)().sum(&Vec::from_iter(numbers), &mut Meter::new(&Monitor::new(), 0.0)).unwrap()
    }

    fn assert_each_unit_has_its_solutions(puzzle: &Puzzle) {
        for scheme in [Scheme::Colours1, Scheme::Halves1] {
            let engine = sound_engine(scheme, &Settings::new());
            let units = engine.units(puzzle, false);
            let Some(unit_of) = &units.unit_of else { return assert!(puzzle.is_unconstrained()) };
            let mut sums = vec![0; units.len as usize];
            for solution in reference::solutions(puzzle).unwrap() {
                sums[unit_of(solution.rows()) as usize] += 1;
            }
            let mut worker = (units.new_worker)();
            for (unit, sum) in (0..).zip(sums) {
                let by_engine = worker.sum(&[unit], &mut Meter::new(&Monitor::new(), 0.0)).unwrap();
                assert_eq!(by_engine, sum, "unit {unit} of {scheme} for {puzzle}");
            }
        }
    }

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn solutions_find_their_units_among_many_bundles_and_on_the_largest_board() {
        for size in [11, 12] {
            assert_each_unit_has_its_solutions(Puzzle::new(size).block(Square::new(2, 3)).unwrap());
        }
        assert_each_unit_has_its_solutions(&largest_with_free(|column| column % 3 == 2));
    }

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn the_search_fills_just_the_gaps_of_its_shard() {
        let puzzle = largest_with_free(|column| column % 7 < 3);
        let (resources, shard) = (Settings::new().resolve().unwrap(), Shard::new(2, 3).unwrap());
        for scheme in [Scheme::Colours1, Scheme::Halves1] {
            let engine = sound_engine(scheme, &Settings::new());
            let units = engine.units(&puzzle, false);
            let (len, mut known) = (shard.len(units.len), FinishedUnits::default());
            known.add(len / 3..len / 2, 0);
            let shortcut =
                Shortcut::of(&Count::new(&puzzle), &units, shard, &known, &resources).unwrap().unwrap();
            let found = Mutex::default();
            shortcut.fill(&found).unwrap();
            let found = found.into_inner().unwrap();
            let with_sum =
                |gap: Range<u64>| (gap.clone(), sum_by_engine(&units, gap.map(|at| shard.unit(at))));
            assert!(found.sum() > 0);
            assert_eq!(Vec::from_iter(found.runs()), [0..len / 3, len / 2..len].map(with_sum));
        }
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
        fn solutions_find_their_units(puzzle in puzzles(1..=9)) {
            assert_each_unit_has_its_solutions(&puzzle);
        }
    }
}
