//! The placements of the build side, before they are sorted into a tree.

use crate::engines::colours::lists::{BUSY, PlacementList, QUIET};

/// The memory that a set takes besides its placements, measured in placements: the padding of its last slot, and its
/// bounds.
const SET_OVERHEAD: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct BuildRecord {
    pub busy: u32,
    pub quiet: u32,
    /// Its row of the matrix.
    pub row: u16,
}

#[derive(Default)]
pub(crate) struct BuildBuffer {
    pub placements: Vec<BuildRecord>,
    /// The placements of set i are those in `bounds[i]..bounds[i + 1]`.
    pub bounds: Vec<u32>,
}

impl BuildBuffer {
    pub fn clear(&mut self) {
        self.placements.clear();
        self.bounds.clear();
        self.bounds.push(0);
    }

    pub fn len(&self) -> usize {
        self.placements.len()
    }

    /// The memory that a tree would take if `list` were added, measured in placements.
    pub fn size_with(&self, list: &PlacementList) -> usize {
        self.len() + list.records.len() + SET_OVERHEAD * (self.bounds.len() - 1 + list.sets())
    }

    /// Adds a list, whose sets are the rows of the matrix from `first_row` on.
    pub fn add(&mut self, list: &PlacementList, first_row: usize) {
        debug_assert!(first_row + list.sets() <= u16::MAX.into());
        let [busy, quiet] = [BUSY, QUIET].map(|word| list.records.word(word));
        for (set, row) in list.bounds.windows(2).zip(first_row as u16..) {
            let set = set[0] as usize..set[1] as usize;
            let keys = busy[set.clone()].iter().zip(&quiet[set]);
            self.placements.extend(keys.map(|(&busy, &quiet)| BuildRecord { busy, quiet, row }));
            self.bounds.push(self.placements.len() as u32);
        }
    }
}
