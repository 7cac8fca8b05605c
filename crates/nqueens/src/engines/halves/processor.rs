//! The join as an [`Engine`], on the processor.

use std::sync::Arc;

use super::counter::counter;
use super::scheme::Numbering;
use super::tuning::{BATCHES_PER_THREAD, MAX_BATCH, MAX_SHARED_WIDTH, MAX_WHOLE_WIDTH, ONE_THREAD_WIDTH};
use super::worker::HalfWorker;
use crate::board::Puzzle;
use crate::engines::counting::subsets::binomial;
use crate::engines::counting::units::{
    Engine, Pace, SELF_CHECK_WIDTH, Scheme, TimingPlan, Units, WarmUp, share_memory,
};
use crate::error::Result;
use crate::machine::Resources;
use crate::simd::AnyBackend;

pub(crate) struct ProcessorJoin {
    threads: usize,
    bytes_per_thread: u64,
    backend: AnyBackend,
}

impl ProcessorJoin {
    pub fn new(resources: &Resources) -> Result<Self> {
        let (threads, bytes_per_thread) = share_memory(resources)?;
        Ok(Self { threads, bytes_per_thread, backend: resources.backend })
    }

    /// About how many choices the tightest-line search makes while the join counts a puzzle. `None` if the board
    /// is too large for the join.
    pub fn cost_in_choices(puzzle: &Puzzle, unique: bool) -> Option<f64> {
        let numbering = Numbering::of(puzzle, unique)?;
        // A unit looks at each way to share a side's rows between its quarters, and each look costs about one choice.
        let per_unit = binomial(numbering.width() / 2, numbering.width() / 4);
        Some((numbering.len() * per_unit) as f64)
    }
}

impl Engine for ProcessorJoin {
    fn units(&self, puzzle: &Puzzle, unique: bool) -> Units<'_> {
        let numbering = Arc::new(Numbering::of(puzzle, unique).expect("the board is within the limit"));
        let width = numbering.width();
        let shares_tables = width <= MAX_SHARED_WIDTH;
        let even_batch = numbering.len() / (BATCHES_PER_THREAD * self.threads as u64);
        let batch = if shares_tables { even_batch.clamp(1, MAX_BATCH) } else { 1 };
        let new_worker = {
            let numbering = numbering.clone();
            move || {
                let counter = counter(self.backend, self.bytes_per_thread);
                Box::new(HalfWorker { numbering: numbering.clone(), counter })
            }
        };
        let new_picker = new_worker.clone();
        Units {
            scheme: Scheme::Halves1,
            len: numbering.len(),
            divisor: numbering.divisor(),
            pace: Pace {
                threads: if width <= ONE_THREAD_WIDTH { 1 } else { self.threads },
                batch,
                prefers_order: shares_tables,
                wants_self_check: width >= SELF_CHECK_WIDTH,
            },
            timing_plan: TimingPlan {
                // The units that `unique` adds are too cheap to matter.
                costly: numbering.join_units(),
                units_per_sample: batch,
                threads: self.threads,
                threads_share_device: false,
                warm_up: if shares_tables { WarmUp::BeforeEachSample } else { WarmUp::Never },
                in_parts: width > MAX_WHOLE_WIDTH,
            },
            new_worker: Box::new(move || new_worker()),
            new_picker: Some(Box::new(move || new_picker())),
            unit_of: (!puzzle.is_unconstrained())
                .then(|| Box::new(move |rows: &_| numbering.unit_of(rows)) as _),
        }
    }
}
