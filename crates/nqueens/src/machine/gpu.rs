//! Finding and opening a graphics card, through wgpu.

use std::sync::{Arc, Mutex};

use super::device::{Adapter, Device};
use super::threads::lock;
use crate::error::{Error, Result};
use crate::terms::Term;

/// The adapters of this machine, the best first.
///
/// # Errors
/// [`Error::Unavailable`] in a build without the feature `gpu`.
pub fn adapters() -> Result<Vec<Adapter>> {
    Ok(best_first().iter().map(describe).collect())
}

fn best_first() -> Vec<wgpu::Adapter> {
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

fn describe(adapter: &wgpu::Adapter) -> Adapter {
    let info = adapter.get_info();
    Adapter {
        name: info.name,
        api: info.backend.to_string(),
        is_software: info.device_type == wgpu::DeviceType::Cpu,
    }
}

/// An open card.
pub(crate) struct Gpu {
    pub adapter: Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first thing that went wrong. wgpu reports it from any thread.
    failure: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    pub fn open(wanted: &Device) -> Result<Self> {
        let all = best_first();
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
                    format!("no GPU adapter matches {text:?}; {} lists them", Term::Adapters)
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
                    format!("it ran out of memory; a smaller {} asks for less", Term::Memory)
                }
                other => other.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
            });
        }));
        device.set_device_lost_callback(move |_, _| *lock(&on_loss) = Some("the device was lost".into()));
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
}
