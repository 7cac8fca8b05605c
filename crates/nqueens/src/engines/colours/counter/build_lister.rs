//! Listing the placements of a job's build side, layer by layer.

use std::ops::Range;

use super::tree::buffer::BuildBuffer;
use crate::engines::colours::job::Job;
use crate::engines::colours::lattices::{EVEN, Lattice, LatticeRow};
use crate::engines::colours::lists::{Lister, PlacementList};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::Backend;

/// Says which placements an index holds, so that the next job can tell whether it needs a new index.
#[derive(PartialEq, Eq)]
pub(crate) struct IndexContents {
    family: usize,
    evens: Range<usize>,
    columns: Range<usize>,
}

/// Lists one colour's build side for one job.
pub(crate) struct BuildLister<'a, B: Backend> {
    pub backend: B,
    pub job: &'a Job<'a>,
    pub lattice: &'a Lattice,
    pub lister: &'a mut Lister,
    /// The most placements in a part of a list, and the most that are listed in one go.
    pub part: usize,
    pub piece: usize,
    pub monitor: &'a Monitor,
}

impl<B: Backend> BuildLister<'_, B> {
    pub fn contents(&self) -> IndexContents {
        let Job { family, evens, columns } = self.job.clone();
        IndexContents { family: family.index, evens, columns: columns[self.lattice.column_parity].clone() }
    }

    pub fn rows(&self, even: usize) -> Vec<LatticeRow> {
        self.lattice.rows(self.job.family.rows[EVEN][even])
    }

    /// Puts all layers in `buffer`. Returns false if they need more memory than `most` placements take.
    pub fn fill_buffer(&mut self, buffer: &mut BuildBuffer, most: usize) -> Result<bool> {
        buffer.clear();
        for (layer, even) in self.job.layers().enumerate() {
            let top = layer * self.job.layer_height(self.lattice.column_parity);
            let all_fit = self.list(even, &self.rows(even), |list, first_set| {
                let fits = buffer.size_with(list) <= most;
                if fits {
                    buffer.add(list, top + first_set);
                }
                fits
            })?;
            if !all_fit {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Lists one layer in pieces, and gives each piece to `take` with the number of its first set. Returns false if a
    /// set does not fit, or if `take` refuses a piece.
    pub fn list(
        &mut self,
        even: usize,
        rows: &[LatticeRow],
        mut take: impl FnMut(&PlacementList, usize) -> bool,
    ) -> Result<bool> {
        let Self { backend, job, lattice, part, piece, monitor, .. } = *self;
        let parity = lattice.column_parity;
        let sets = lattice.columns_of(&job.family.columns[parity][job.columns_of(even)[parity].clone()]);
        self.lister.prepare(backend, rows, lattice.width, part);
        let mut done = 0;
        while done < sets.len() {
            let list = self.lister.list(backend, &sets[done..], done, piece, monitor)?;
            if list.sets() == 0 || !take(list, done) {
                return Ok(false);
            }
            done += list.sets();
        }
        Ok(true)
    }
}
