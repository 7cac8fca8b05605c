//! The order in which threads take units.

use std::collections::VecDeque;
use std::ops::Range;

use crate::engines::counting::units::Pace;

/// A long count takes its batches from up to this many regions of its units, in turns. Neighbouring units cost about
/// the same and distant units do not, so the first few dozen batches are then a fair sample of the whole.
const MAX_REGIONS: u64 = 256;

/// A small shard has smaller batches, so that each thread gets this many and all finish together.
const BATCHES_PER_THREAD: u64 = 32;

/// How many units a worker takes at once, of `len` in all.
pub(super) fn batch_for(pace: Pace, len: u64) -> u64 {
    let even_batch = (len / (BATCHES_PER_THREAD * pace.threads as u64)).max(1);
    if pace.prefers_order { pace.batch } else { pace.batch.min(even_batch) }
}

pub(super) struct Schedule {
    pending: VecDeque<Range<u64>>,
    batch: u64,
    takes_turns: bool,
}

impl Schedule {
    /// Batches from first to last, which keeps shared tables in the cache.
    pub fn in_order(gaps: Vec<Range<u64>>, batch: u64) -> Self {
        debug_assert!(batch > 0);
        Self { pending: gaps.into(), batch, takes_turns: false }
    }

    /// Batches from all over `0..len`. The regions do not depend on the gaps, so resuming adds few ranges to a
    /// checkpoint.
    pub fn scattered(gaps: &[Range<u64>], len: u64, batch: u64) -> Self {
        debug_assert!(batch > 0);
        let regions = 1 << (len / batch).clamp(2, MAX_REGIONS).ilog2();
        let region = |turn: u64| {
            // Reversed bits spread the turns evenly. The offset keeps the odd first unit from coming first.
            let index = (turn.reverse_bits() >> (64 - u64::ilog2(regions))) ^ (regions / 3);
            index * len / regions..(index + 1) * len / regions
        };
        let overlaps = |region: Range<u64>| {
            gaps.iter().map(move |gap| gap.start.max(region.start)..gap.end.min(region.end))
        };
        let pending =
            (0..regions).map(region).flat_map(overlaps).filter(|overlap| !overlap.is_empty()).collect();
        Self { pending, batch, takes_turns: true }
    }
}

impl Iterator for Schedule {
    type Item = Range<u64>;

    fn next(&mut self) -> Option<Range<u64>> {
        let Range { start, end } = self.pending.pop_front()?;
        let rest = end.min(start + self.batch)..end;
        match (rest.is_empty(), self.takes_turns) {
            (true, _) => {}
            (false, true) => self.pending.push_back(rest.clone()),
            (false, false) => self.pending.push_front(rest.clone()),
        }
        Some(start..rest.start)
    }
}
