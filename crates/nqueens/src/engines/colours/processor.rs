//! The sum over colours as an [`Engine`], on the processor.

use std::sync::Arc;

use super::counter::{Budget, CpuCounter};
use super::picker::ColourPicker;
use super::scheme::Numbering;
use super::tuning::{
    BATCHES_PER_THREAD, LEAST_TRIE_WIDTH, LONGEST_BATCH, MAX_SHORT_WIDTH, MAX_WHOLE_WIDTH, ONE_THREAD_WIDTH,
    UNITS_PER_SAMPLE,
};
use super::worker::ColourWorker;
use crate::board::{Puzzle, Remainder};
use crate::engines::counting::units::{
    Engine, Pace, SELF_CHECK_WIDTH, Scheme, TimingPlan, Units, WarmUp, share_memory,
};
use crate::error::Result;
use crate::machine::Resources;
use crate::simd::{AnyBackend, with_byte_backend};

/// A puzzle is counted by halves if it is narrower than this, or if a smaller share of its free squares is open. Most
/// cells of the matrices are then zero, and still cost as much.
///
/// These two are not for tuning. They choose the scheme of a new checkpoint, so after a change new shards might not add
/// up with older shards.
const LEAST_WIDTH: usize = 13;
const LEAST_OPEN_PERCENT: usize = 60;

pub(crate) struct ColourSum {
    threads: usize,
    bytes_per_thread: u64,
    backend: AnyBackend,
}

impl ColourSum {
    pub fn new(resources: &Resources) -> Result<Self> {
        let (threads, bytes_per_thread) = share_memory(resources)?;
        Ok(Self { threads, bytes_per_thread, backend: resources.backend })
    }

    /// Whether this engine is likely to count the puzzle sooner than the join of halves does.
    pub fn beats_halves(puzzle: &Puzzle) -> bool {
        if puzzle.is_unconstrained() {
            return true;
        }
        let Some(remainder) = Remainder::of(puzzle) else { return false };
        let open: u32 = remainder.open_rows().into_iter().map(u128::count_ones).sum();
        let width = remainder.width();
        width >= LEAST_WIDTH && 100 * open as usize >= LEAST_OPEN_PERCENT * width * width
    }
}

/// The limits for a thread that has `bytes` of memory, on a board of this width.
pub(super) fn budget_for(width: usize, bytes: u64, backend: AnyBackend) -> Budget {
    // Without vector instructions, a trie's transpositions cost more than it saves.
    let wants_tries = width >= LEAST_TRIE_WIDTH && !matches!(backend, AnyBackend::Portable(_));
    if wants_tries { Budget::within(bytes).with_tries() } else { Budget::within(bytes) }
}

impl Engine for ColourSum {
    fn units(&self, puzzle: &Puzzle, unique: bool) -> Units<'_> {
        let numbering = Arc::new(Numbering::of(puzzle, unique).expect("the board is within the limit"));
        let width = numbering.width();
        let threads = if width <= ONE_THREAD_WIDTH { 1 } else { self.threads };
        let is_short = width <= MAX_SHORT_WIDTH;
        let in_parts = width > MAX_WHOLE_WIDTH;
        let mut budget = budget_for(width, self.bytes_per_thread, self.backend);
        let batch = if is_short {
            (numbering.len() / (BATCHES_PER_THREAD * threads as u64)).clamp(1, LONGEST_BATCH)
        } else {
            budget.cached = 0;
            LONGEST_BATCH >> ((width - MAX_SHORT_WIDTH - 1) / 2)
        };
        let (for_pickers, for_solutions) = (numbering.clone(), numbering.clone());
        Units {
            scheme: Scheme::Colours1,
            len: numbering.len(),
            divisor: numbering.divisor(),
            pace: Pace {
                threads,
                batch,
                prefers_order: is_short,
                wants_self_check: width >= SELF_CHECK_WIDTH,
            },
            timing_plan: TimingPlan {
                // The units that `unique` adds are too cheap to matter.
                costly: numbering.colour_units(),
                units_per_sample: if in_parts { 1 } else { UNITS_PER_SAMPLE.min(batch) },
                threads: self.threads,
                threads_share_device: false,
                warm_up: WarmUp::Never,
                in_parts,
            },
            new_worker: Box::new(move || {
                with_byte_backend!(self.backend, backend => {
                    let counter = CpuCounter::new(backend, numbering.clone(), budget);
                    Box::new(ColourWorker { counter })
                })
            }),
            new_picker: Some(Box::new(move || {
                with_byte_backend!(self.backend, backend => {
                    Box::new(ColourPicker::new(backend, for_pickers.clone(), budget))
                })
            })),
            unit_of: (!puzzle.is_unconstrained())
                .then(|| Box::new(move |rows: &_| for_solutions.unit_of(rows)) as _),
        }
    }
}
