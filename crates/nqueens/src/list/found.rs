//! The solutions of one job, packed.

use crate::board::{Group, members};
use crate::engines::tail::{Tail, TailTask};

/// Solutions in order that share their first columns.
#[derive(Default)]
pub(super) struct FoundTails {
    pub head: Vec<u32>,
    /// The row at each place of a tail.
    pub rows: [u32; Tail::MAX_WIDTH],
    pub tails: Vec<Tail>,
}

impl FoundTails {
    /// Makes these the tails of `task`.
    pub fn reset(&mut self, task: &TailTask) {
        self.head.clone_from(&task.head);
        members(task.free_rows()).zip(&mut self.rows).for_each(|(row, slot)| *slot = row as u32 + 1);
    }

    pub fn keep_first_of_class(&mut self, size: usize, group: &Group) {
        let mut tails = std::mem::take(&mut self.tails);
        let mut rows = vec![0; size];
        let mut image = Vec::new();
        tails.retain(|&tail| {
            self.unpack(tail, &mut rows);
            group.is_first_of_class(&rows, &mut image)
        });
        self.tails = tails;
    }

    #[inline]
    pub fn unpack(&self, tail: Tail, rows: &mut [u32]) {
        debug_assert!(rows.len() <= self.head.len() + Tail::MAX_WIDTH);
        let (head, rest) = rows.split_at_mut(self.head.len());
        head.copy_from_slice(&self.head);
        for (row, place) in rest.iter_mut().zip(tail.places()) {
            *row = self.rows[place];
        }
    }
}
