//! A card that is open, and what goes wrong with it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::choice::{choose, describe};
use crate::error::{Error, Refusal, Result};
use crate::machine::device::{Adapter, Device};
use crate::machine::monitor::Monitor;
use crate::machine::threads::lock;

const LOST: &str = "the device was lost";

/// A thread that waits for the card asks again after this, and an eighth of the time that it has waited.
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);

pub(crate) struct Gpu {
    pub adapter: Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first thing that went wrong. wgpu reports it from any thread.
    failure: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    pub fn open(wanted: &Device) -> Result<Self, Refusal> {
        let found = choose(wanted)?;
        let adapter = describe(&found);
        let descriptor = wgpu::DeviceDescriptor {
            required_features: found.features() & wgpu::Features::SUBGROUP,
            required_limits: found.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(found.request_device(&descriptor))
            .map_err(|error| Error::Unavailable(format!("{adapter} cannot be opened: {error}")))?;

        let failure = Arc::<Mutex<Option<String>>>::default();
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            lock(&on_error).get_or_insert(match error {
                wgpu::Error::OutOfMemory { .. } => {
                    "it ran out of memory; a smaller memory budget asks for less".into()
                }
                other => other.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
            });
        }));
        device.set_device_lost_callback(move |_, _| *lock(&on_loss) = Some(LOST.into()));
        Ok(Self { adapter, device, queue, failure })
    }

    pub fn error(&self, problem: impl std::fmt::Display) -> Error {
        let problem = lock(&self.failure).clone().unwrap_or_else(|| problem.to_string());
        Error::Unavailable(format!("the count on {} failed: {problem}", self.adapter))
    }

    pub fn check(&self) -> Result<()> {
        let has_failed = lock(&self.failure).is_some();
        if has_failed { Err(self.error("")) } else { Ok(()) }
    }

    /// If there is no memory for it, the next submission fails.
    pub fn buffer(&self, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn submit(&self, commands: Option<wgpu::CommandBuffer>) -> Result<()> {
        self.check()?;
        self.queue.submit(commands).ok_or_else(|| self.error(LOST))?;
        self.check()
    }

    /// The first `bytes` of a buffer, once the card is done with it.
    pub fn read(&self, buffer: &wgpu::Buffer, bytes: u64, monitor: &Monitor) -> Result<Vec<u32>> {
        let (send, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, ..bytes, move |result| _ = send.send(result));
        let start = Instant::now();
        loop {
            // `Device::poll` panics if the driver is reset. A submission polls too, and reports that.
            self.submit(None)?;
            match mapped.recv_timeout(SHORTEST_PAUSE + start.elapsed() / 8) {
                Ok(Ok(())) => break,
                Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => return Err(self.error(LOST)),
                Err(RecvTimeoutError::Timeout) => monitor.check()?,
            }
        }
        let words = bytemuck::pod_collect_to_vec(
            &buffer.get_mapped_range(..bytes).map_err(|error| self.error(error))?,
        );
        buffer.unmap();
        self.check().map(|()| words)
    }
}
