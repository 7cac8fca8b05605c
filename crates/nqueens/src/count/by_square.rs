//! How many solutions have a queen on each square.
//!
//! A tight puzzle's solutions are visited once. Any other is counted with a queen on one square after another. The
//! squares that a symmetry maps to each other, an *orbit*, have the same number. Every row and every column adds up to
//! the total, which gives its last orbit for nothing.

use super::choice::{check_size, cost_of_units};
use super::request::Count;
use super::search::PuzzleSearch;
use crate::board::{Group, Puzzle, Square};
use crate::error::{Error, Result};
use crate::limits::MAX_BY_SQUARE;
use crate::machine::{Outlook, Resources};

/// A number for each square, row by row.
type SquareTable<T> = Vec<Vec<T>>;

impl Count {
    /// For each row, and each column in it: how many solutions have a queen on that square.
    /// [`heat_map`](crate::heat_map) draws them.
    ///
    /// ```
    /// assert_eq!(nqueens::Count::new(8).by_square()?[0], [4, 8, 16, 18, 18, 16, 8, 4]);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::run`], with a limit of n = 1000. [`Error::Invalid`] with [`unique`](Self::unique) or on a GPU.
    pub fn by_square(&self) -> Result<Vec<Vec<u128>>> {
        let puzzle = &self.puzzle;
        if self.unique {
            return Err(Error::Invalid(
                "unique solutions cannot be counted by square, since a queen's square differs within a class"
                    .into(),
            ));
        }
        if !self.device.is_processor() {
            return Err(Error::Invalid("only the processor counts by square".into()));
        }
        check_size(puzzle)?;
        check_size_by_square(puzzle.size())?;
        let resources = self.settings.resolve()?.holding(puzzle);
        if !puzzle.is_unconstrained()
            && self.scheme.is_none()
            && let Some(table) = by_search(puzzle, &resources)?
        {
            return Ok(table);
        }
        self.by_orbits(&resources)
    }

    fn by_orbits(&self, resources: &Resources) -> Result<SquareTable<u128>> {
        let (puzzle, steps) = (&self.puzzle, steps(&self.puzzle));
        let counts = 1 + steps.iter().filter(|step| step.line.is_none()).count();
        let mut stages =
            (0..counts).map(|done| done as f64 / counts as f64..(done + 1) as f64 / counts as f64);
        let mut count =
            |puzzle: &Puzzle| self.total_of(puzzle, &resources.stage(stages.next().unwrap_or(1.0..1.0)));
        // The counts of an empty board take about as long as each other.
        if puzzle.is_unconstrained() {
            resources.monitor.set_outlook(Outlook::Even);
        }
        let total = count(puzzle)?;
        let mut table = table_of(puzzle, 0);
        for OrbitStep { orbit, line } in steps.into_iter().take_while(|_| total > 0) {
            let solutions = match line {
                None => count(puzzle.clone().add_queen(orbit[0])?)?,
                Some(line) => {
                    let known: u128 = line.iter().map(|&square| *at(&mut table, square)).sum();
                    (total - known) / line.iter().filter(|square| orbit.contains(square)).count() as u128
                }
            };
            orbit.iter().for_each(|&square| *at(&mut table, square) = solutions);
        }
        Ok(table)
    }
}

pub(crate) fn check_size_by_square(size: u32) -> Result<()> {
    if size > MAX_BY_SQUARE {
        return Err(Error::TooLarge(format!("a count by square goes up to n = {MAX_BY_SQUARE}")));
    }
    Ok(())
}

/// One orbit. It is counted, unless there is a `line` whose other squares are known by then.
struct OrbitStep {
    orbit: Vec<Square>,
    line: Option<Vec<Square>>,
}

/// A step for each orbit of open squares.
fn steps(puzzle: &Puzzle) -> Vec<OrbitStep> {
    let (size, group) = (puzzle.size(), Group::of(puzzle));
    let row = |row| Vec::from_iter((1..=size).map(|column| Square::new(row, column)));
    let column = |column| Vec::from_iter((1..=size).map(|row| Square::new(row, column)));
    let mut is_known = table_of(puzzle, false);
    let mut steps = Vec::new();
    for square in (1..=size).flat_map(row).filter(|&square| puzzle.allows(square)) {
        if *at(&mut is_known, square) {
            continue;
        }
        let orbit = group.orbit(square, size);
        orbit.iter().for_each(|&image| *at(&mut is_known, image) = true);
        let is_complete =
            |line: &Vec<Square>| line.iter().all(|&other| *at(&mut is_known, other) || !puzzle.allows(other));
        let line = [row(square.row), column(square.column)].into_iter().find(is_complete);
        steps.push(OrbitStep { orbit, line });
    }
    steps
}

/// `None` if counting each orbit looks quicker.
fn by_search(puzzle: &Puzzle, resources: &Resources) -> Result<Option<SquareTable<u128>>> {
    let mut table = table_of(puzzle, 0);
    let Some(search) = PuzzleSearch::of(puzzle, resources)? else { return Ok(Some(table)) };
    let (remainder, width) = (&search.remainder, search.remainder.width());
    // There is a count for each orbit, and its queen makes it about four times cheaper than this one.
    let other_cost =
        cost_of_units(puzzle, false) * width.pow(2) as f64 / (4 * Group::of(puzzle).order()) as f64;
    // A slice of the search is too short for its numbers to pass 32 bits.
    let visit = |(solutions, queens): &mut (u32, Vec<u32>), picks: &[u16]| {
        *solutions += 1;
        queens.resize(width * width, 0);
        for (column, &row) in picks.iter().enumerate() {
            queens[usize::from(row) * width + column] += 1;
        }
    };
    let is_done = search.visit_all(other_cost, resources, visit, |(solutions, queens)| {
        for fixed in puzzle.queens() {
            *at(&mut table, fixed) += u128::from(solutions);
        }
        for (place, queens) in queens.into_iter().enumerate() {
            *at(&mut table, remainder.square(place / width, place % width)) += u128::from(queens);
        }
    })?;
    Ok(is_done.then_some(table))
}

fn table_of<T: Clone>(puzzle: &Puzzle, value: T) -> SquareTable<T> {
    vec![vec![value; puzzle.size() as usize]; puzzle.size() as usize]
}

fn at<T>(table: &mut SquareTable<T>, square: Square) -> &mut T {
    &mut table[square.row as usize - 1][square.column as usize - 1]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engines::counting::units::Scheme;
    use crate::machine::{Device, Settings};
    use crate::reference;
    use crate::testing::{every_backend, puzzles, seeded, staircase, with_freed};

    fn by_reference(puzzle: &Puzzle) -> SquareTable<u128> {
        let mut table = table_of(puzzle, 0);
        for solution in reference::solutions(puzzle).unwrap() {
            for (&row, column) in solution.rows().iter().zip(1..) {
                *at(&mut table, Square::new(row, column)) += 1;
            }
        }
        table
    }

    /// OEIS A059963.
    #[test]
    fn the_first_queen_has_her_published_counts() {
        let published: [&[u128]; 4] = [
            &[4, 8, 16, 18, 18, 16, 8, 4],
            &[28, 30, 47, 44, 54, 44, 47, 30, 28],
            &[96, 219, 209, 295, 346, 350, 346, 295, 209, 219, 96],
            &[500, 806, 1165, 1359, 1631, 1639, 1639, 1631, 1359, 1165, 806, 500],
        ];
        for counts in published {
            let table = Count::new(counts.len() as u32).by_square().unwrap();
            assert_eq!(Vec::from_iter(table.iter().map(|row| row[0])), counts);
        }
    }

    #[test]
    fn empty_boards_agree_with_the_reference() {
        for puzzle in (0..=9).map(Puzzle::new) {
            for settings in every_backend() {
                assert_eq!(
                    Count::new(&puzzle).settings(settings).by_square().unwrap(),
                    by_reference(&puzzle)
                );
            }
        }
    }

    #[test]
    fn a_wide_puzzle_agrees_with_the_reference() {
        let puzzle = with_freed(&staircase(40), |column| column % 5 < 2);
        let expected = by_reference(&puzzle);
        assert!(expected[0].iter().sum::<u128>() > 1);
        assert_eq!(Count::new(&puzzle).by_square().unwrap(), expected);
    }

    #[test]
    fn symmetry_and_the_total_spare_all_but_a_ninth_of_the_counts() {
        assert_eq!(steps(&Puzzle::new(18)).iter().filter(|step| step.line.is_none()).count(), 36);
    }

    #[test]
    fn what_has_no_meaning_or_no_end_is_refused() {
        assert!(matches!(Count::new(8).unique(true).by_square(), Err(Error::Invalid(_))));
        assert!(matches!(Count::new(8).device(Device::Gpu).by_square(), Err(Error::Invalid(_))));
        assert!(matches!(Count::new(33).by_square(), Err(Error::TooLarge(_))));
        let wide = with_freed(&staircase(1002), |column| column < 5);
        assert!(matches!(Count::new(wide).by_square(), Err(Error::TooLarge(_))));
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
        fn both_ways_agree_with_the_reference(puzzle in puzzles(1..=9)) {
            let (expected, resources) = (by_reference(&puzzle), Settings::new().resolve().unwrap());
            prop_assert_eq!(&Count::new(&puzzle).by_square().unwrap(), &expected);
            prop_assert_eq!(&Count::new(&puzzle).scheme(Scheme::Colours1).by_orbits(&resources).unwrap(), &expected);
            if let Some(table) = by_search(&puzzle, &resources).unwrap() {
                prop_assert_eq!(table, expected);
            }
        }
    }
}
