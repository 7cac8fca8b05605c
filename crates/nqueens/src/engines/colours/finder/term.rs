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
#[derive(Default)]
pub(super) struct TermFinder {
    finder: PairFinder,
    /// Labelled with their cells.
    crowded: Pairs,
    /// Labelled with the positions of their crowded pairs.
    roomy: Pairs,
    solutions: Records<4>,
}

impl TermFinder {
    /// Gives `take` the solutions in `cells`.
    pub fn find<B: Backend>(
        &mut self,
        assembly: &mut Assembly<B>,
        mut colours: [ColourPlacements<'_, B>; 2],
        cells: &[Cell],
        take: &mut TakeBoards<'_, B>,
    ) -> Result<()> {
        let backend = assembly.backend;
        colours.sort_by_key(|colour| colour.rows[EVEN].count_ones() + colour.rows[ODD].count_ones());
        let [roomy, crowded] = colours;

        let mut batches = cells.chunks(CELLS_AT_ONCE).peekable();
        self.solutions.truncate(0);
        while let Some(cells) = batches.next() {
            self.finder.find(backend, crowded, (cells, bytemuck::cast_slice(cells)), &mut self.crowded);
            let cells = (bytemuck::cast_slice(self.crowded.word(LABEL)), self.crowded.word(POSITIONS));
            self.finder.find(backend, roomy, cells, &mut self.roomy);

            let [a, b, c, d] = self.solutions.extend(self.roomy.len());
            look_up_paths(roomy, self.roomy.word(POSITIONS), [a, b]);
            look_up_paths(crowded, self.roomy.word(LABEL), [c, d]);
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
