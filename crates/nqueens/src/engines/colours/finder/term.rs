//! The solutions whose black queens take given rows. They are one *term* of the sum over colours.
//!
//! We call the colour with more queens *crowded*, and the other *roomy*. The crowded colour has seldom more than one
//! pair in a cell, so it makes the outer loop:
//!
//! ```text
//! for each pair of the crowded colour, in all cells:
//!     for each pair of the roomy colour, in the same cell:
//!         output the four paths of the two pairs
//! ```
//!
//! Each loop is one call for many cells. The labels carry what the inner loop needs from the outer.

use super::assembly::{Assembly, TakeBoards};
use super::pairs::{LABEL, POSITIONS, PairFinder, Pairs, position};
use super::placements::ColourPlacements;
use crate::engines::colours::counter::Cell;
use crate::engines::colours::lattices::{EVEN, ODD};
use crate::engines::colours::tuning::{CELLS_AT_ONCE, SOLUTIONS_AT_ONCE};
use crate::error::Result;
use crate::simd::{Backend, Records};

/// One thread's memory for finding the solutions of one term after another.
pub(super) struct TermFinder<B: Backend> {
    finder: PairFinder<B>,
    /// Labelled with their cells.
    crowded: Pairs,
    /// Labelled with the positions of their crowded pairs.
    roomy: Pairs,
    solutions: Records<4>,
}

impl<B: Backend> TermFinder<B> {
    pub fn new(backend: B) -> Self {
        let (crowded, roomy, solutions) = Default::default();
        Self { finder: PairFinder::new(backend), crowded, roomy, solutions }
    }

    /// Gives `take` the solutions in `cells`.
    pub fn find(
        &mut self,
        assembly: &mut Assembly<B>,
        mut colours: [ColourPlacements<'_, B>; 2],
        cells: &[Cell],
        take: &mut TakeBoards<'_, B>,
    ) -> Result<()> {
        colours.sort_by_key(|colour| colour.rows[EVEN].count_ones() + colour.rows[ODD].count_ones());
        let [roomy, crowded] = colours;

        let mut batches = cells.chunks(CELLS_AT_ONCE).peekable();
        self.solutions.truncate(0);
        while let Some(cells) = batches.next() {
            self.finder.find(crowded, cells, bytemuck::cast_slice(cells), &mut self.crowded);
            let cell_of_each = bytemuck::cast_slice(self.crowded.word(LABEL));
            self.finder.find(roomy, cell_of_each, self.crowded.word(POSITIONS), &mut self.roomy);

            let (roomy_pairs, crowded_pairs) = (self.roomy.word(POSITIONS), self.roomy.word(LABEL));
            let [roomy_even, roomy_odd, crowded_even, crowded_odd] = self.solutions.extend(roomy_pairs.len());
            look_up_paths(roomy, roomy_pairs, [roomy_even, roomy_odd]);
            look_up_paths(crowded, crowded_pairs, [crowded_even, crowded_odd]);
            if self.solutions.len() >= SOLUTIONS_AT_ONCE || batches.peek().is_none() {
                assembly.assemble(colours, &mut self.solutions, take)?;
                self.solutions.truncate(0);
            }
        }
        Ok(())
    }
}

/// Writes the paths at some positions, for the even rows and for the odd rows. Inlined, it would run short of
/// registers.
#[inline(never)]
fn look_up_paths<B: Backend>(
    colour: ColourPlacements<'_, B>,
    positions: &[u32],
    [evens, odds]: [&mut [u32]; 2],
) {
    let (even_paths, odd_paths) = (&colour.evens.groups.paths[..], &colour.odds.groups.paths[..]);
    for ((even, odd), &positions) in evens.iter_mut().zip(odds).zip(positions) {
        (*even, *odd) = (even_paths[position(positions, EVEN)], odd_paths[position(positions, ODD)]);
    }
}
