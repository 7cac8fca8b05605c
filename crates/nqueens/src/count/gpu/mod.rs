//! Counting on a graphics card, through wgpu.
//!
//! For a [`batch`] of units the card generates the halves twice: first to count them by bucket, and then to
//! write their keys in bucket order. The host cuts those lists into tiles, and the card joins them.

mod batch;
mod kernels;
mod queue;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use self::batch::BatchCounter;
use super::device::{Adapter, Device};
use super::engine::Worker;
use super::meter::Meter;
use super::units::{Cut, JoinUnit, Unit};
use crate::join::members;
use crate::threads::lock;
use crate::{Error, Result};

/// Each has buffers of its own, so the card works for one while the others read back, plan or double-check.
pub(super) const THREADS: usize = 3;

/// The share of a thread's time that goes to recounting units on the processor.
const RECOUNT_SHARE: f64 = 0.1;

/// A wider unit would keep the processor for seconds or days, so a random part of it is recounted instead.
const MAX_RECOUNT_WIDTH: usize = 23;

/// The best first.
pub(super) fn adapters() -> Vec<wgpu::Adapter> {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        // The kernels check their own work, and a debug build would otherwise load validation layers.
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DiscreteGpu => 0,
        IntegratedGpu => 1,
        Cpu => 3,
        _ => 2,
    });
    adapters
}

pub(super) fn describe(adapter: &wgpu::Adapter) -> Adapter {
    let info = adapter.get_info();
    Adapter {
        name: info.name,
        api: info.backend.to_string(),
        is_software: info.device_type == wgpu::DeviceType::Cpu,
    }
}

pub(super) struct Gpu {
    adapter: Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The first thing that went wrong. wgpu reports it from any thread.
    failure: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    pub fn open(wanted: &Device) -> Result<Self> {
        let all = adapters();
        let found = match wanted {
            Device::Adapter(text) => {
                let numbered = text.parse().ok().and_then(|number: usize| all.get(number.checked_sub(1)?));
                numbered.or_else(|| {
                    all.iter()
                        .find(|adapter| adapter.get_info().name.to_lowercase().contains(&text.to_lowercase()))
                })
            }
            _ => all.first(),
        };
        let found = found.ok_or_else(|| {
            Error::Unavailable(match wanted {
                Device::Adapter(text) => {
                    format!("no GPU adapter matches {text:?}; `nqueens info` lists them")
                }
                _ => "no GPU adapter was found; it takes a driver for Vulkan, Metal or DirectX 12".into(),
            })
        })?;
        let adapter = describe(found);
        let descriptor = wgpu::DeviceDescriptor { required_limits: found.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(found.request_device(&descriptor))
            .map_err(|error| Error::Unavailable(format!("{adapter} cannot be opened: {error}")))?;

        let failure = Arc::<Mutex<Option<String>>>::default();
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            lock(&on_error).get_or_insert(match error {
                wgpu::Error::OutOfMemory { .. } => {
                    "it ran out of memory; a smaller --memory asks for less".into()
                }
                other => other.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
            });
        }));
        device.set_device_lost_callback(move |_, _| *lock(&on_loss) = Some("the device was lost".into()));
        Ok(Self { adapter, device, queue, failure })
    }

    /// Enough units to fill a card, and few enough that checkpoints keep up. A unit costs about five times
    /// as much for each further column.
    pub fn batch(&self, width: usize) -> u64 {
        let full_up_to = if self.adapter.is_software { 15 } else { 20 };
        (batch::MAX_PIECES as u64).unbounded_shr(2 * width.saturating_sub(full_up_to) as u32).max(1)
    }

    fn error(&self, problem: impl std::fmt::Display) -> Error {
        let problem = lock(&self.failure).clone().unwrap_or_else(|| problem.to_string());
        Error::Unavailable(format!("the count on {} failed: {problem}", self.adapter))
    }

    fn check(&self) -> Result<()> {
        let has_failed = lock(&self.failure).is_some();
        if has_failed { Err(self.error("")) } else { Ok(()) }
    }
}

/// Counts on the card, and recounts a sample of the units on the processor.
pub(super) struct CheckedWorker<'a> {
    gpu: &'a Gpu,
    bytes: u64,
    /// Made at the first unit, whose board shapes the kernels.
    card: Option<BatchCounter<'a>>,
    processor: Box<dyn Worker>,
    random: fastrand::Rng,
    counting: Duration,
    recounting: Duration,
}

impl<'a> CheckedWorker<'a> {
    pub fn new(gpu: &'a Gpu, bytes: u64, processor: Box<dyn Worker>) -> Self {
        let (random, never) = (fastrand::Rng::with_seed(RandomState::new().hash_one(0)), Duration::ZERO);
        Self { gpu, bytes, card: None, processor, random, counting: never, recounting: never }
    }
}

impl Worker for CheckedWorker<'_> {
    fn count_all(&mut self, units: &[Unit<'_>], meter: &mut Meter) -> Result<u128> {
        let (mut joins, mut others) = (Vec::new(), Vec::new());
        for &unit in units {
            match unit {
                Unit::Join(unit) => joins.push(unit),
                Unit::HalfTurn(..) => others.push(unit),
            }
        }
        let others = self.processor.count_all(&others, meter)?;
        let Some(first) = joins.first() else { return Ok(others) };
        let card = match &mut self.card {
            Some(card) => card,
            none => {
                none.insert(BatchCounter::new(self.gpu, kernels::Shape::of(first.cut, self.gpu), self.bytes)?)
            }
        };
        let start = Instant::now();
        let sums = card.count(&joins, meter)?;
        self.counting += start.elapsed();

        if !meter.is_timing() && self.recounting <= self.counting.mul_f64(RECOUNT_SHARE) {
            let (sample, start) = (self.random.usize(..joins.len()), Instant::now());
            let (part, unreported) =
                (random_part(joins[sample], &mut self.random), &mut Meter::new(meter.monitor(), 0.0));
            let unit = JoinUnit { cut: &part, ..joins[sample] };
            let counted =
                if part == *joins[sample].cut { sums[sample] } else { card.count(&[unit], unreported)?[0] };
            if counted != self.processor.count_all(&[Unit::Join(unit)], unreported)? {
                let problem =
                    self.gpu.error("it and the processor disagree, so trust nothing that it has counted");
                return Err(Error::Miscounted(problem.to_string()));
            }
            self.recounting += start.elapsed();
        }
        Ok(others + sums.iter().sum::<u128>())
    }
}

/// The unit's cut, with random queens fixed next to it until [`MAX_RECOUNT_WIDTH`] columns are left.
fn random_part(unit: JoinUnit<'_>, random: &mut fastrand::Rng) -> Cut {
    let mut cut = unit.cut.clone();
    for step in 0..(cut.rows.count_ones() as usize).saturating_sub(MAX_RECOUNT_WIDTH) {
        let (column, rows) =
            (cut.columns[step % 2][step / 2], [unit.left_rows, cut.rows ^ unit.left_rows][step % 2]);
        if let Some(row) = random.choice(Vec::from_iter(members(cut.board.open[column] & rows))) {
            cut.board = cut.board.with_queen(row, column);
        }
    }
    cut
}
