//! The sum over colours as an [`Engine`], on a card.

use std::sync::Arc;

use super::budget::GpuBudget;
use super::cache::GpuProbeCache;
use super::card::CardCounter;
use super::checked::CheckedCounter;
use super::shaders::{Abilities, Shaders};
use super::tuning::{
    DEFAULT_MEMORY, LEAST_BATCHES_PER_THREAD, LONGEST_BATCH, MAX_CACHED_WIDTH, SOFTWARE_BATCH, THREAD_MEMORY,
    UNITS_PER_SAMPLE, USEFUL_THREADS, WIDE_THREAD_MEMORY, WIDTH_OF_LONGEST_BATCH,
};
use crate::board::Puzzle;
use crate::engines::colours::counter::CpuCounter;
use crate::engines::colours::processor::budget_for;
use crate::engines::colours::scheme::Numbering;
use crate::engines::colours::worker::ColourWorker;
use crate::engines::counting::units::{Engine, Pace, Scheme, TimingPlan, Units, WarmUp};
use crate::error::{Refusal, Result};
use crate::machine::{Device, Gpu, LEAST_MEMORY_PER_THREAD, Resources};
use crate::simd::{AnyBackend, with_byte_backend};

/// A card with its shaders, ready for any number of counts.
#[derive(Clone)]
pub(crate) struct OpenCard(Arc<Shaders>);

impl OpenCard {
    pub fn new(device: &Device) -> Result<Self, Refusal> {
        let gpu = Gpu::open(device)?;
        let abilities = Abilities::of(&gpu);
        Ok(Self(Shaders::compile(gpu, abilities)?.into()))
    }

    pub fn gpu(&self) -> &Gpu {
        &self.0.gpu
    }
}

pub(crate) struct GpuSum {
    card: OpenCard,
    most_threads: usize,
    /// The memory for all threads together.
    bytes: u64,
    backend: AnyBackend,
}

impl GpuSum {
    pub fn new(card: OpenCard, resources: &Resources) -> Result<Self> {
        let (most_threads, bytes_per_thread) =
            resources.share_memory(DEFAULT_MEMORY, LEAST_MEMORY_PER_THREAD)?;
        Ok(Self {
            card,
            most_threads,
            bytes: most_threads as u64 * bytes_per_thread,
            backend: resources.backend,
        })
    }

    /// As many threads as are allowed, unless their buffers would then be too small to keep the card busy.
    fn threads(&self, width: usize) -> usize {
        let share = if width <= MAX_CACHED_WIDTH { THREAD_MEMORY } else { WIDE_THREAD_MEMORY };
        ((self.bytes / share) as usize).max(USEFUL_THREADS).min(self.most_threads)
    }

    fn batch(&self, numbering: &Numbering, threads: usize) -> u64 {
        let longest = LONGEST_BATCH >> (numbering.width().saturating_sub(WIDTH_OF_LONGEST_BATCH) / 2);
        let longest = if self.card.gpu().adapter.is_software { longest.min(SOFTWARE_BATCH) } else { longest };
        (numbering.len() / (LEAST_BATCHES_PER_THREAD * threads as u64)).clamp(1, longest)
    }
}

impl Engine for GpuSum {
    fn units(&self, puzzle: &Puzzle, unique: bool) -> Units<'_> {
        debug_assert!(puzzle.is_unconstrained());
        let numbering = Arc::new(Numbering::of(puzzle, unique).expect("the board is within the limit"));
        let (shaders, backend, width) = (&*self.card.0, self.backend, numbering.width());
        let threads = self.threads(width);
        let (bytes, batch) = (self.bytes / threads as u64, self.batch(&numbering, threads));
        let is_cached = width <= MAX_CACHED_WIDTH;
        let cache =
            Arc::new(GpuProbeCache::new(if is_cached { GpuBudget::for_cache(self.bytes) } else { 0 }));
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
