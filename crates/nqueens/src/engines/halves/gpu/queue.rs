//! One thread's buffers, and running a kernel over items in dispatches that stay short.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use bytemuck::Pod;
use wgpu::BufferUsages as Usage;

use super::kernels::Shape;
use crate::error::Result;
use crate::machine::{Gpu, Monitor};

/// Every adapter allows this many workgroups along an axis.
const MAX_ITEMS: usize = 65_535;
const ITEM_BYTES: usize = 2 << 20;
const RESULT_BYTES: usize = 8 * MAX_ITEMS;

/// Desktop drivers reset a card that is busy for about two seconds. Dispatches aim for this.
const DISPATCH_TIME: Duration = Duration::from_millis(100);

/// The work of the first dispatch, in pairs of keys: a small part of a second on the weakest card.
const FIRST_DISPATCH_PAIRS: u64 = 1 << 30;

#[derive(Clone, Copy)]
pub(super) enum Kernel {
    Generate,
    Join,
}

pub(super) struct Queue<'a> {
    gpu: &'a Gpu,
    kernels: [(wgpu::ComputePipeline, wgpu::BindGroup); 2],
    items: wgpu::Buffer,
    results: wgpu::Buffer,
    buckets: wgpu::Buffer,
    read_back: wgpu::Buffer,
    budgets: [u64; 2],
}

impl<'a> Queue<'a> {
    pub fn new(gpu: &'a Gpu, shape: Shape, buckets: usize, keys: u32) -> Result<Self> {
        let buffer = |bytes: usize, usage| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: bytes as u64,
                usage,
                mapped_at_creation: false,
            })
        };
        let [items, results, buckets, keys] = [ITEM_BYTES, RESULT_BYTES, 4 * buckets, 8 * keys as usize]
            .map(|bytes| buffer(bytes, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST));
        let read_back = buffer(RESULT_BYTES.max(buckets.size() as usize), Usage::MAP_READ | Usage::COPY_DST);
        let pipelines = shape.compile(gpu);
        gpu.check()?;
        let entries: Vec<_> = [&items, &results, &buckets, &keys]
            .into_iter()
            .zip(0..)
            .map(|(buffer, binding)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() })
            .collect();
        let kernels = pipelines.map(|pipeline| {
            let layout = &pipeline.get_bind_group_layout(0);
            let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout,
                entries: &entries,
            });
            (pipeline, bindings)
        });
        gpu.check()?;
        Ok(Self { gpu, kernels, items, results, buckets, read_back, budgets: [FIRST_DISPATCH_PAIRS; 2] })
    }

    pub fn write_buckets(&self, counters: &[u32]) {
        self.gpu.queue.write_buffer(&self.buckets, 0, bytemuck::cast_slice(counters));
    }

    pub fn read_buckets(&self, len: usize) -> Result<Vec<u32>> {
        self.finish(self.gpu.device.create_command_encoder(&Default::default()), &self.buckets, len)
    }

    /// The two words that the kernel reports for each item. `size` gives an item's workgroups and its work.
    pub fn run<T: Pod>(
        &mut self,
        kernel: Kernel,
        mut items: &[T],
        size: impl Fn(&T) -> (u32, u64),
        monitor: &Monitor,
    ) -> Result<Vec<[u32; 2]>> {
        let mut results = Vec::new();
        while !items.is_empty() {
            monitor.check()?;
            let mut len = 0;
            let mut groups = 0;
            let mut work = 0;
            while len < items.len().min(MAX_ITEMS).min(ITEM_BYTES / size_of::<T>())
                && work < self.budgets[kernel as usize]
            {
                let (own_groups, own_work) = size(&items[len]);
                len += 1;
                groups = groups.max(own_groups);
                work += own_work;
            }
            let start = Instant::now();
            results.extend_from_slice(self.dispatch(kernel, &items[..len], groups)?.as_chunks().0);
            let affordable = work as f64 * DISPATCH_TIME.div_duration_f64(start.elapsed());
            // A small dispatch is mostly overhead, and says little about the card's speed unless it was slow.
            let budget = &mut self.budgets[kernel as usize];
            if work >= *budget || affordable < work as f64 {
                *budget = (affordable as u64).clamp(1, 4 * work.max(1));
            }
            items = &items[len..];
        }
        Ok(results)
    }

    fn dispatch<T: Pod>(&self, kernel: Kernel, items: &[T], groups: u32) -> Result<Vec<u32>> {
        self.gpu.queue.write_buffer(&self.items, 0, bytemuck::cast_slice(items));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.clear_buffer(&self.results, 0, Some(8 * items.len() as u64));
        {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            let (pipeline, bindings) = &self.kernels[kernel as usize];
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, bindings, &[]);
            pass.dispatch_workgroups(groups, items.len() as u32, 1);
        }
        self.finish(encoder, &self.results, 2 * items.len())
    }

    /// Submits the commands, and returns the first words of `source` after them.
    fn finish(
        &self,
        mut encoder: wgpu::CommandEncoder,
        source: &wgpu::Buffer,
        words: usize,
    ) -> Result<Vec<u32>> {
        let gpu = self.gpu;
        let bytes = 4 * words as u64;
        encoder.copy_buffer_to_buffer(source, 0, &self.read_back, 0, bytes);
        let commands = encoder.finish();
        gpu.check()?;
        let submission = gpu.queue.submit([commands]);
        let (send, mapped) = mpsc::channel();
        self.read_back.map_async(wgpu::MapMode::Read, ..bytes, move |result| _ = send.send(result));
        gpu.check()?;
        let wait = wgpu::PollType::Wait { submission_index: submission, timeout: None };
        gpu.device.poll(wait).map_err(|error| gpu.error(error))?;
        mapped.recv().map_err(|error| gpu.error(error))?.map_err(|error| gpu.error(error))?;
        let words = bytemuck::pod_collect_to_vec(
            &self.read_back.get_mapped_range(..bytes).map_err(|error| gpu.error(error))?,
        );
        self.read_back.unmap();
        gpu.check().map(|()| words)
    }
}
