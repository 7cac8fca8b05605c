//! Random numbers that a seed repeats.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

/// Without a seed the numbers differ from call to call, also after a fork.
pub(crate) fn seeded_or_fresh(seed: Option<u64>) -> fastrand::Rng {
    // A forked process inherits the hasher's keys.
    let process = if cfg!(unix) { std::process::id() } else { 0 };
    fastrand::Rng::with_seed(seed.unwrap_or_else(|| RandomState::new().hash_one(process)))
}

/// Draws as those of `fastrand`, which depend on the width of a `usize`. These are the same on any machine.
pub(crate) trait Draws {
    fn index(&mut self, range: Range<usize>) -> usize;

    fn permute<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.index(0..last + 1)));
    }
}

impl Draws for fastrand::Rng {
    #[inline]
    fn index(&mut self, range: Range<usize>) -> usize {
        self.u64(range.start as u64..range.end as u64) as usize
    }
}
