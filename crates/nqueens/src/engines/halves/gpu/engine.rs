//! The join as an [`Engine`], on a card.

use std::sync::Arc;

use super::batch::MAX_PIECES;
use super::checked::CheckedWorker;
use crate::board::Puzzle;
use crate::engines::halves::counter::counter;
use crate::engines::halves::processor::ProcessorJoin;
use crate::engines::halves::scheme::Numbering;
use crate::engines::units::{Engine, Pace, Sampling, Units, WarmUp};
use crate::error::Result;
use crate::machine::{Device, Gpu, Resources};

/// Each has buffers of its own, so the card works for one while the others read back, plan or double-check.
const THREADS: usize = 3;

pub(crate) struct GpuJoin {
    gpu: Gpu,
    /// The same count on the processor. Each thread splits its memory between the card and its recounts.
    host: ProcessorJoin,
}

impl GpuJoin {
    pub fn new(device: &Device, resources: &Resources) -> Result<Self> {
        let gpu = Gpu::open(device)?;
        let host = ProcessorJoin::new(&Resources { threads: THREADS, ..resources.clone() })?;
        Ok(Self { gpu, host })
    }

    /// Enough units to fill a card, and few enough that checkpoints keep up. A unit costs about five times
    /// as much for each further column.
    fn batch(&self, width: usize) -> u64 {
        let full_up_to = if self.gpu.adapter.is_software { 15 } else { 20 };
        (MAX_PIECES as u64).unbounded_shr(2 * width.saturating_sub(full_up_to) as u32).max(1)
    }
}

impl Engine for GpuJoin {
    fn units(&self, puzzle: &Puzzle, unique: bool) -> Units<'_> {
        debug_assert!(puzzle.is_unconstrained());
        let numbering = Arc::new(Numbering::of(puzzle, unique).expect("the board is within the limit"));
        let on_host = self.host.units_of(numbering.clone());
        let batch = self.batch(numbering.width());
        let Sampling { costly, in_parts, .. } = on_host.sampling;
        Units {
            pace: Pace { batch, wants_self_check: true, ..on_host.pace },
            sampling: Sampling {
                costly,
                units_per_sample: if in_parts { 1 } else { batch.min(costly) },
                // Threads that share a card would each time the others' work too.
                threads: 1,
                // The first unit compiles the kernels.
                warm_up: WarmUp::BeforeFirstSample,
                in_parts,
            },
            new_worker: Box::new(move || {
                let half = self.host.bytes_per_thread / 2;
                let processor = counter(self.host.backend, half);
                Box::new(CheckedWorker::new(&self.gpu, numbering.clone(), half, processor))
            }),
            ..on_host
        }
    }
}
