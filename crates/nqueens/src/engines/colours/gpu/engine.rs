//! The sum over colours as an [`Engine`], on a card.

use std::sync::Arc;

use super::budget::GpuBudget;
use super::cache::GpuProbeCache;
use super::card::CardCounter;
use super::checked::CheckedCounter;
use super::shaders::{Abilities, Shaders};
use super::tuning::{
    DEFAULT_MEMORY, LEAST_BATCHES, LONGEST_BATCH, MAX_CACHED_WIDTH, SOFTWARE_BATCH, THREADS,
    UNITS_PER_SAMPLE, WIDTH_OF_LONGEST_BATCH,
};
use crate::board::Puzzle;
use crate::engines::colours::counter::CpuCounter;
use crate::engines::colours::processor::budget_for;
use crate::engines::colours::scheme::Numbering;
use crate::engines::colours::worker::ColourWorker;
use crate::engines::counting::units::{Engine, Pace, Scheme, TimingPlan, Units, WarmUp};
use crate::error::Result;
use crate::machine::{Device, Gpu, LEAST_MEMORY_PER_THREAD, Resources};
use crate::simd::{AnyBackend, with_byte_backend};

pub(crate) struct GpuSum {
    shaders: Shaders,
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
            shaders: Shaders::compile(gpu, abilities)?,
            threads,
            bytes_per_thread,
            backend: resources.backend,
        })
    }

    fn batch(&self, numbering: &Numbering) -> u64 {
        let longest = LONGEST_BATCH >> (numbering.width().saturating_sub(WIDTH_OF_LONGEST_BATCH) / 2);
        let longest =
            if self.shaders.gpu.adapter.is_software { longest.min(SOFTWARE_BATCH) } else { longest };
        (numbering.len() / LEAST_BATCHES).clamp(1, longest)
    }
}

impl Engine for GpuSum {
    fn units(&self, puzzle: &Puzzle, unique: bool) -> Units<'_> {
        debug_assert!(puzzle.is_unconstrained());
        let numbering = Arc::new(Numbering::of(puzzle, unique).expect("the board is within the limit"));
        let Self { ref shaders, threads, bytes_per_thread: bytes, backend } = *self;
        let (width, batch) = (numbering.width(), self.batch(&numbering));
        let is_cached = width <= MAX_CACHED_WIDTH;
        let cache = Arc::new(GpuProbeCache::new(if is_cached {
            threads as u64 * GpuBudget::for_cache(bytes)
        } else {
            0
        }));
        let on_card = GpuBudget::within(bytes, width, &shaders.gpu);
        let on_processor = budget_for(width, GpuBudget::for_recounts(bytes), backend);
        Units {
            scheme: Scheme::Colours1,
            len: numbering.len(),
            divisor: numbering.divisor(),
            pace: Pace { threads, batch, prefers_order: is_cached, wants_self_check: true },
            timing_plan: TimingPlan {
                costly: numbering.colour_units(),
                units_per_sample: if is_cached { UNITS_PER_SAMPLE.min(batch) } else { 1 },
                threads,
                threads_share_device: true,
                // A driver may compile the kernels, and clear the buffers, at their first use.
                warm_up: WarmUp::BeforeFirstSample,
                in_parts: !is_cached,
            },
            new_worker: Box::new(move || {
                with_byte_backend!(backend, backend => {
                    let card = CardCounter::new(backend, numbering.clone(), shaders, cache.clone(), on_card);
                    let processor = CpuCounter::new(backend, numbering.clone(), on_processor);
                    Box::new(ColourWorker { counter: CheckedCounter::new(card, processor) })
                })
            }),
            new_picker: None,
            unit_of: None,
        }
    }
}
