//! The solutions whose black queens take given rows. They are one *term* of the sum over colours.
//!
//! We call the colour with more queens *crowded*, and the other *roomy*. In each cell, every pair of one goes with
//! every pair of the other:
//!
//! 1. Find the records of both colours.
//! 2. Expand the crowded colour's records into single pairs. There are few.
//! 3. For each of those pairs, copy the roomy colour's records of its cell, and add the pair's two paths to each copy.
//! 4. Expand those copies. Each is then one solution.

use super::assembly::{Assembly, TakeBoards};
use super::pairs::{CELL_SHIFT, PARTNERS, Pairs, SECOND_PATH, TAG, expand};
use super::placements::Placements;
use crate::engines::colours::counter::Cell;
use crate::engines::colours::tuning::{CELLS_AT_ONCE, SOLUTIONS_AT_ONCE};
use crate::error::Result;
use crate::simd::{Backend, Records, kernel};

/// The first three words of a solution are copied from a record of the roomy colour. These two words follow.
const CROWDED_PATHS: [usize; 2] = [3, 4];

/// One thread's memory for finding the solutions of one term after another.
#[derive(Default)]
pub(super) struct TermFinder {
    crowded: Pairs,
    roomy: Pairs,
    solutions: Records<5>,
}

impl TermFinder {
    /// Gives `take` the solutions in `cells`. `colours` has the two lattices of each colour.
    pub fn find<B: Backend>(
        &mut self,
        assembly: &mut Assembly<B>,
        mut colours: [[&Placements; 2]; 2],
        cells: &[Cell],
        take: &mut TakeBoards<'_, B>,
    ) -> Result<()> {
        let backend = assembly.backend;
        colours.sort_by_key(|[a, b]| a.rows.count_ones() + b.rows.count_ones());
        // The second lattice goes in the lanes, and the longer list fills those better.
        let [roomy, crowded] = colours.map(|[a, b]| if a.longest <= b.longest { [a, b] } else { [b, a] });
        let paths = [
            (PARTNERS, roomy[0]),
            (SECOND_PATH, roomy[1]),
            (CROWDED_PATHS[0], crowded[0]),
            (CROWDED_PATHS[1], crowded[1]),
        ];

        let mut batches = cells.chunks(CELLS_AT_ONCE).peekable();
        self.solutions.truncate(0);
        while let Some(cells) = batches.next() {
            self.roomy.find(backend, roomy, cells);
            self.crowded.find(backend, crowded, cells);
            kernel!(backend, || {
                let done = self.solutions.len();
                expand(backend, crowded[0], &mut self.crowded.records, 0);
                self.combine(backend);
                expand(backend, roomy[0], &mut self.solutions, done);
            });
            if self.solutions.len() >= SOLUTIONS_AT_ONCE || batches.peek().is_none() {
                assembly.assemble(paths, &mut self.solutions, take)?;
                self.solutions.truncate(0);
            }
        }
        Ok(())
    }

    /// Step 3.
    #[inline(always)]
    fn combine<B: Backend>(&mut self, backend: B) {
        let (crowded, roomy, bounds) =
            (&self.crowded.records, self.roomy.records.view(), &self.roomy.bounds[..]);
        let mut solutions = self.solutions.append(crowded.len() * self.roomy.longest);
        let paths = crowded.word(PARTNERS).iter().zip(crowded.word(SECOND_PATH));
        for ((&first_path, &second_path), &tag) in paths.zip(crowded.word(TAG)) {
            let cell = (tag >> CELL_SHIFT) as usize;
            let (mut at, end) = (bounds[cell] as usize, bounds[cell + 1] as usize);
            while at < end {
                let [partners, tags, paths] = roomy.load(backend, at);
                let record = [partners, tags, paths, backend.splat(first_path), backend.splat(second_path)];
                solutions.push_first::<B>(record, B::LANES.min(end - at));
                at += B::LANES;
            }
        }
    }
}
