//! A device, ready to count units on some threads.

use super::counter::{MAX_SHARED_WIDTH, counter};
#[cfg(feature = "gpu")]
use super::gpu::{CheckedWorker, GPU_THREADS, units_per_batch};
use super::scheme::{Unit, Units};
use crate::engines::meter::Meter;
use crate::error::Result;
use crate::machine::{Device, MIB, Resources};
use crate::simd::AnyBackend;

const DEFAULT_MEMORY_PER_THREAD: u64 = 512 * MIB;
const LEAST_MEMORY_PER_THREAD: u64 = 4 * MIB;

/// A count this narrow is done before a thread could start.
const ONE_THREAD_WIDTH: usize = 11;

/// One thread's means of counting.
pub(crate) trait Worker {
    /// The sum of these units.
    fn count_all(&mut self, units: &[Unit<'_>], meter: &mut Meter) -> Result<u128>;
}

pub(crate) struct Engine {
    pub threads: usize,
    bytes_per_thread: u64,
    backend: AnyBackend,
    #[cfg(feature = "gpu")]
    gpu: Option<crate::machine::Gpu>,
}

impl Engine {
    pub fn new(device: &Device, resources: &Resources) -> Result<Self> {
        #[cfg(not(feature = "gpu"))]
        if *device != Device::Cpu {
            return Err(crate::machine::no_gpu_engine());
        }
        #[cfg(feature = "gpu")]
        let (gpu, resources) = match device {
            Device::Cpu => (None, resources),
            _ => (
                Some(crate::machine::Gpu::open(device)?),
                &Resources { threads: GPU_THREADS, ..resources.clone() },
            ),
        };
        let default = DEFAULT_MEMORY_PER_THREAD * resources.threads as u64;
        let (threads, bytes_per_thread) = resources.share_memory(default, LEAST_MEMORY_PER_THREAD)?;
        Ok(Self {
            threads,
            bytes_per_thread,
            backend: resources.backend,
            #[cfg(feature = "gpu")]
            gpu,
        })
    }

    pub fn is_gpu(&self) -> bool {
        #[cfg(feature = "gpu")]
        return self.gpu.is_some();
        #[cfg(not(feature = "gpu"))]
        false
    }

    pub fn threads_for(&self, units: &Units) -> usize {
        if units.width() <= ONE_THREAD_WIDTH { 1 } else { self.threads }
    }

    /// How many units a worker likes to take at once.
    pub fn batch(&self, units: &Units) -> u64 {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &self.gpu {
            return units_per_batch(gpu, units.width());
        }
        if units.width() <= MAX_SHARED_WIDTH {
            (units.len() / (64 * self.threads as u64)).clamp(1, 32)
        } else {
            1
        }
    }

    pub fn worker(&self) -> Box<dyn Worker + '_> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &self.gpu {
            let half = self.bytes_per_thread / 2;
            return Box::new(CheckedWorker::new(gpu, half, counter(self.backend, half)));
        }
        counter(self.backend, self.bytes_per_thread)
    }
}
