//! Finding the adapters, and picking one.

use super::assignment::{assigned, missing_driver};
use super::environment::ThisProcess;
use crate::advice::Advice;
use crate::error::{Error, Refusal, Result};
use crate::machine::device::{Adapter, Device};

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

pub(super) fn describe(adapter: &wgpu::Adapter) -> Adapter {
    let info = adapter.get_info();
    Adapter {
        name: info.name,
        api: info.backend.to_string(),
        is_software: info.device_type == wgpu::DeviceType::Cpu,
    }
}

pub(super) fn choose(wanted: &Device) -> Result<wgpu::Adapter, Refusal> {
    let refuse = |cause: String| Error::Unavailable(cause).advising(Advice::PickAdapter);
    let mut all = best_first();
    let text = if let Device::Adapter(text) = wanted { text.as_str() } else { "" };
    // A number means one card, whatever was assigned.
    if let Some(number) = text.parse().ok().filter(|number| (1..=all.len()).contains(number)) {
        return Ok(all.swap_remove(number - 1));
    }
    // "4090" is a part of a name. "0" is in many, and was meant as a number.
    let is_digit = matches!(text.as_bytes(), [b'0'..=b'9']);
    let is_named = |adapter: &wgpu::Adapter| {
        !is_digit && adapter.get_info().name.to_lowercase().contains(&text.to_lowercase())
    };
    let best = all.iter().find(|adapter| is_named(adapter)).map(wgpu::Adapter::get_info);
    // Software must not stand in for a card that was assigned, unless it is asked for by name.
    if let Some(cause) = missing_driver(best.as_ref(), &ThisProcess).filter(|_| *wanted == Device::Gpu) {
        return Err(Error::Unavailable(cause).into());
    }
    let Some(best) = best else {
        return Err(match wanted {
            Device::Adapter(_) => refuse(format!("no GPU adapter matches {text:?}")),
            _ => Error::Unavailable(
                "no GPU adapter was found; it takes a driver for Vulkan, Metal or DirectX 12".into(),
            )
            .into(),
        });
    };

    all.retain(|adapter| {
        (adapter.get_info().vendor, adapter.get_info().backend) == (best.vendor, best.backend)
    });
    let infos = Vec::from_iter(all.iter().map(wgpu::Adapter::get_info));
    let places = assigned(&infos, &ThisProcess).map_err(refuse)?;
    let found = places.into_iter().map(|place| &all[place]).find(|adapter| is_named(adapter));
    found.cloned().ok_or_else(|| refuse(format!("no card that is assigned to this process matches {text:?}")))
}
