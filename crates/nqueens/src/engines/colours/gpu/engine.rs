//! The sum over colours as an [`Engine`], on a card.

use std::sync::Arc;

use super::budget::Budget;
use super::card::CardCounter;
use super::checked::CheckedCounter;
use super::kernels::{Abilities, Kernels};
use super::shelf::Shelf;
use crate::board::Puzzle;
use crate::engines::colours::counter::UnitCounter;
use crate::engines::colours::processor::budget_for;
use crate::engines::colours::scheme::Numbering;
use crate::engines::colours::worker::ColourWorker;
use crate::engines::counting::units::{Engine, Pace, Sampling, Scheme, Units, WarmUp};
use crate::error::Result;
use crate::machine::{Device, Gpu, LEAST_MEMORY_PER_THREAD, MIB, Resources};
use crate::simd::{AnyBackend, with_byte_backend};

/// Each has buffers of its own, so the card works for one while the others make lists or double-check.
const THREADS: usize = 4;

const DEFAULT_MEMORY: u64 = 4096 * MIB;

/// Up to this width the card is done with a streamed list about as soon as the host can make it. So the units go in
/// order, and the lists wait on the shelf.
const MAX_SHELVED_WIDTH: usize = 24;

/// Each batch builds its trees anew, so it is long. From this width it halves with every two columns, so that
/// checkpoints keep up. They must on a software adapter too.
const LONGEST_BATCH: u64 = 512;
const WIDTH_OF_LONGEST_BATCH: usize = 21;
const SOFTWARE_BATCH: u64 = 32;

/// A short count has at least so many batches.
const LEAST_BATCHES: u64 = 4 * THREADS as u64;

/// A sample of whole units has enough to fill a card.
const UNITS_PER_SAMPLE: u64 = 32;

pub(crate) struct GpuSum {
    kernels: Kernels,
    threads: usize,
    bytes_per_thread: u64,
    backend: AnyBackend,
}

impl GpuSum {
    pub fn new(device: &Device, resources: &Resources) -> Result<Self> {
        let gpu = Gpu::open(device)?;
        let (threads, bytes_per_thread) = Resources { threads: THREADS, ..resources.clone() }
            .share_memory(DEFAULT_MEMORY, LEAST_MEMORY_PER_THREAD)?;
        let abilities = Abilities::of(&gpu);
        Ok(Self {
            kernels: Kernels::compile(gpu, abilities)?,
            threads,
            bytes_per_thread,
            backend: resources.backend,
        })
    }

    fn batch(&self, numbering: &Numbering) -> u64 {
        let longest = LONGEST_BATCH >> (numbering.width().saturating_sub(WIDTH_OF_LONGEST_BATCH) / 2);
        let longest =
            if self.kernels.gpu.adapter.is_software { longest.min(SOFTWARE_BATCH) } else { longest };
        (numbering.len() / LEAST_BATCHES).clamp(1, longest)
    }
}

impl Engine for GpuSum {
    fn units(&self, puzzle: &Puzzle, unique: bool) -> Units<'_> {
        debug_assert!(puzzle.is_unconstrained());
        let numbering = Arc::new(Numbering::of(puzzle, unique).expect("the board is within the limit"));
        let Self { ref kernels, threads, bytes_per_thread: bytes, backend } = *self;
        let (width, batch) = (numbering.width(), self.batch(&numbering));
        let is_shelved = width <= MAX_SHELVED_WIDTH;
        let shelf =
            Arc::new(Shelf::new(if is_shelved { threads as u64 * Budget::for_shelf(bytes) } else { 0 }));
        let on_card = Budget::within(bytes, width, &kernels.gpu);
        let on_processor = budget_for(width, Budget::for_recounts(bytes), backend);
        Units {
            scheme: Scheme::Colours1,
            len: numbering.len(),
            divisor: numbering.divisor(),
            pace: Pace { threads, batch, prefers_order: is_shelved, wants_self_check: true },
            sampling: Sampling {
                costly: numbering.colour_units(),
                units_per_sample: if is_shelved { UNITS_PER_SAMPLE.min(batch) } else { 1 },
                threads,
                threads_share_device: true,
                // A driver may compile the kernels, and clear the buffers, at their first use.
                warm_up: WarmUp::BeforeFirstSample,
                in_parts: !is_shelved,
            },
            new_worker: Box::new(move || {
                with_byte_backend!(backend, backend => {
                    let card = CardCounter::new(backend, numbering.clone(), kernels, shelf.clone(), on_card);
                    let processor = UnitCounter::new(backend, numbering.clone(), on_processor);
                    Box::new(ColourWorker { counter: CheckedCounter::new(card, processor) })
                })
            }),
            new_picker: None,
            unit_of: None,
        }
    }
}
