//! The second half of an empty board's listing is the first half, upside down and backwards.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::engines::tail::{Tail, TailTask};
use crate::machine::{MIB, lock};

/// The largest board whose first half is worth keeping, and what that half takes.
pub(super) const LARGEST_BOARD: u32 = 16;
pub(super) const MEMORY: u64 = 60 * MIB;

/// Tails that wait for their job, by its head. A job that comes before they do simply searches.
#[derive(Default)]
pub(super) struct Mirror {
    waiting: Mutex<HashMap<Vec<u32>, Vec<Tail>>>,
}

impl Mirror {
    pub fn take(&self, task: &TailTask) -> Option<Vec<Tail>> {
        lock(&self.waiting).remove(&task.head)
    }

    /// Keeps the reflection of a task's tails, if its job is still to come.
    pub fn keep(&self, task: &TailTask, tails: &[Tail]) {
        let size = task.board.size;
        let head: Vec<_> = task.head.iter().map(|row| size as u32 + 1 - row).collect();
        if head > task.head {
            let reflected = tails.iter().rev().copied().map(Tail::flip(task.width())).collect();
            lock(&self.waiting).insert(head, reflected);
        }
    }
}
