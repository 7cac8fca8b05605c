//! How many classes of solutions there are of each size.
//!
//! A class has a member for each symmetry of the puzzle, unless some symmetries map its solutions to themselves. Only
//! turns can, and they keep so few solutions that a search finds them all. A class that the half turn keeps has half as
//! many members, and one that the quarter turns keep has a quarter.

use std::sync::Mutex;

use super::choice::check_size;
use super::request::Count;
use super::search::PuzzleSearch;
use crate::board::{Group, Masks, Puzzle};
use crate::engines::counting::half_turn::HalfTurn;
use crate::error::Result;
use crate::machine::{Resources, lock, on_threads};

/// The sizes that a class can have.
const SIZES: [u32; 4] = [8, 4, 2, 1];

/// How many solutions are kept by the identity alone, by the half turn too, and by all four turns.
type ByTurns = [u128; 3];

impl Count {
    /// For each size of class, which is 8, 4, 2 and 1: that size, and how many classes have it. They add up to what
    /// [`unique`](Self::unique) counts, so on a puzzle only its own symmetries make classes.
    ///
    /// ```
    /// assert_eq!(nqueens::Count::new(8).by_symmetry()?, [(8, 11), (4, 1), (2, 0), (1, 0)]);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::run`].
    pub fn by_symmetry(&self) -> Result<[(u32, u128); 4]> {
        check_size(&self.puzzle)?;
        let (resources, group) = (self.settings.resolve()?.holding(&self.puzzle), Group::of(&self.puzzle));
        let by_turns = match Masks::of(&self.puzzle) {
            None if self.scheme.is_none() && self.device.is_processor() => {
                by_search(&self.puzzle, &group, &resources)?
            }
            board => {
                // A board without masks is too large for a scheme or a GPU, and gets its error here.
                let total = self.clone().unique(false).total_of(&self.puzzle, &resources)?;
                by_half_turn(total, board.and_then(|board| HalfTurn::of(board, &group)), &resources)?
            }
        };
        Ok(SIZES.map(|size| {
            // The size of a class, times the turns that keep its solutions, is the number of symmetries.
            let of_this_size =
                [1, 2, 4].iter().zip(by_turns).find(|&(turns, _)| size * turns == group.order() as u32);
            (size, of_this_size.map_or(0, |(_, solutions)| solutions / u128::from(size)))
        }))
    }
}

fn by_half_turn(total: u128, half_turn: Option<HalfTurn>, resources: &Resources) -> Result<ByTurns> {
    let Some(half_turn) = half_turn else { return Ok([total, 0, 0]) };
    let (units, kept) = (Mutex::new(0..half_turn.units()), Mutex::new([0; 2]));
    on_threads(resources.threads.min(half_turn.units() as usize), &|| {
        loop {
            let Some(unit) = lock(&units).next() else { return Ok(()) };
            let found = half_turn.symmetric(half_turn.first_rows(unit), &resources.monitor)?;
            let [by_half, by_quarter] = &mut *lock(&kept);
            *by_half += found.only_half_turn;
            *by_quarter += found.quarter_turns;
        }
    })?;
    let [by_half, by_quarter] = *lock(&kept);
    Ok([total - by_half - by_quarter, by_half, by_quarter])
}

/// For a puzzle that is too large for the engines, whose count visits each solution anyway.
fn by_search(puzzle: &Puzzle, group: &Group, resources: &Resources) -> Result<ByTurns> {
    let mut by_turns = ByTurns::default();
    let Some(search) = PuzzleSearch::of(puzzle, resources)? else { return Ok(by_turns) };
    let visit = |found: &mut ByTurns, picks: &[u16]| {
        let turns = if group.order() == 1 { 1 } else { group.keeping(&search.remainder.complete(picks)) };
        found[turns.ilog2() as usize] += 1;
    };
    let add = |found: ByTurns| by_turns.iter_mut().zip(found).for_each(|(sum, solutions)| *sum += solutions);
    search.visit_all(f64::INFINITY, resources, visit, add)?;
    Ok(by_turns)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::Square;
    use crate::reference;
    use crate::testing::{first_of_each_class, puzzles, seeded, staircase, with_freed};

    fn classes(puzzle: &Puzzle) -> [u128; 4] {
        Count::new(puzzle).by_symmetry().unwrap().map(|(_, classes)| classes)
    }

    /// By the different images of each class's first solution.
    fn by_reference(puzzle: &Puzzle) -> [u128; 4] {
        let (group, mut classes) = (Group::of(puzzle), [0; 4]);
        for first in first_of_each_class(puzzle, &reference::solutions(puzzle).unwrap()) {
            let mut members = vec![first.to_vec(); group.order()];
            for (symmetry, image) in group.besides_identity().iter().zip(&mut members) {
                symmetry.apply_to_rows(&first, image);
            }
            members.sort();
            members.dedup();
            classes[SIZES.iter().position(|&size| size as usize == members.len()).unwrap()] += 1;
        }
        classes
    }

    #[test]
    fn empty_boards_agree_with_the_reference() {
        for puzzle in (0..=10).map(Puzzle::new) {
            assert_eq!(classes(&puzzle), by_reference(&puzzle), "{puzzle}");
        }
    }

    /// OEIS A260320, A260319 and A260318.
    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn larger_boards_have_their_published_classes() {
        assert_eq!(classes(&12.into()), [1765, 18, 4, 0]);
        assert_eq!(classes(&13.into()), [9197, 32, 4, 0]);
        assert_eq!(classes(&16.into()), [1_846_189, 734, 32, 0]);
    }

    #[test]
    fn a_large_puzzle_with_a_half_turn_agrees_with_the_reference() {
        let puzzle = with_freed(&staircase(34), |column| column.min(35 - column) % 5 < 2);
        let expected = by_reference(&puzzle);
        assert!(expected[2] > 0 && expected[3] > 0, "{expected:?}");
        assert_eq!(classes(&puzzle), expected);
        assert_eq!(classes(puzzle.clone().add_queen(Square::new(1, 1)).unwrap()), [0; 4]);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
        fn both_ways_agree_with_the_reference(puzzle in puzzles(1..=9)) {
            prop_assert_eq!(classes(&puzzle), by_reference(&puzzle));
            let (group, resources) = (Group::of(&puzzle), crate::machine::Settings::new().resolve().unwrap());
            let searched = by_search(&puzzle, &group, &resources).unwrap();
            let half_turn = HalfTurn::of(Masks::of(&puzzle).unwrap(), &group);
            prop_assert_eq!(by_half_turn(searched.iter().sum(), half_turn, &resources).unwrap(), searched);
        }
    }
}
