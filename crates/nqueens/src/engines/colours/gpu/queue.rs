//! One thread's buffers on the card, and the work that it has sent there.

use std::time::{Duration, Instant};

use wgpu::BufferUsages as Usage;

use super::budget::{GpuBudget, PROBE_WORDS};
use super::shaders::{
    BINDINGS, FINISHED, FIRST_SUM, HAS_OVERFLOWED, PLANES, Shader, Shaders, VECTOR, WORKGROUP,
};
use super::tuning::{FIRST_PAIRS, GROWTH, LEAST_PAIRS, SUBMISSION_TIME};
use crate::error::Result;
use crate::machine::{Gpu, Monitor};

const WORD: usize = size_of::<u32>();

/// The most that one submission may be told, and may report.
pub(super) const PLAN_BYTES: usize = 256 << 10;
pub(super) const MAX_SUMS: usize = 16_384;

/// Every plan starts with the ticket of `shaders/proof.wgsl`, and a word of padding.
const TICKET_WORDS: usize = 2;

/// The buffers, in the order of their bindings.
#[derive(Clone, Copy)]
pub(super) enum Binding {
    Plan,
    BuildSides,
    ProbeLists,
    #[expect(dead_code, reason = "only the shaders use it")]
    Filtered,
    Cells,
    Results,
}

pub(super) struct GpuQueue<'a> {
    pub shaders: &'a Shaders,
    buffers: [wgpu::Buffer; BINDINGS],
    bindings: wgpu::BindGroup,
    read_back: wgpu::Buffer,
    /// The commands for the next submission. A [`Self::write`] takes effect before them.
    commands: wgpu::CommandEncoder,
    unsettled: Option<Unsettled>,
    /// The ticket of the last submission. It is odd, so that no number of missing proofs can add up to zero.
    ticket: u32,
    /// How many pairs of placements the card tests in [`SUBMISSION_TIME`], as far as is known.
    pub affordable_pairs: f64,
    /// Whether a cell has passed the ceiling since the matrices were cleared. It is known once the work is settled.
    pub has_overflowed: bool,
}

/// The work that was submitted, and not yet waited for.
struct Unsettled {
    since: Instant,
    pairs: f64,
    /// The sum that the card should report: one ticket for each invocation. It wraps round, as the card's sum does.
    proofs: u32,
}

impl<'a> GpuQueue<'a> {
    pub fn new(shaders: &'a Shaders, budget: GpuBudget) -> Self {
        let device = &shaders.gpu.device;
        let result_bytes = WORD * (FIRST_SUM + MAX_SUMS);
        let sizes = [
            WORD * TICKET_WORDS + PLAN_BYTES,
            2 * PLANES * VECTOR * budget.strips,
            PROBE_WORDS * WORD * budget.probes,
            VECTOR * budget.filtered,
            WORD * budget.cells,
            result_bytes,
        ];
        let buffers =
            sizes.map(|bytes| shaders.gpu.buffer(bytes, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST));
        let entries: [_; BINDINGS] = std::array::from_fn(|binding| wgpu::BindGroupEntry {
            binding: binding as u32,
            resource: buffers[binding].as_entire_binding(),
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &shaders.layout,
            entries: &entries,
        });
        Self {
            shaders,
            buffers,
            bindings,
            read_back: shaders.gpu.buffer(result_bytes, Usage::MAP_READ | Usage::COPY_DST),
            commands: device.create_command_encoder(&Default::default()),
            unsettled: None,
            ticket: 1,
            affordable_pairs: FIRST_PAIRS,
            has_overflowed: false,
        }
    }

    pub fn gpu(&self) -> &'a Gpu {
        &self.shaders.gpu
    }

    /// Writes from the word `at` on, once all that was submitted is done.
    pub fn write(&self, binding: Binding, at: usize, words: &[u32]) {
        self.gpu().queue.write_buffer(
            &self.buffers[binding as usize],
            (WORD * at) as u64,
            bytemuck::cast_slice(words),
        );
    }

    /// Copies `len` words from `source` to the buffer of the probe lists.
    pub fn copy(&mut self, source: &wgpu::Buffer, from: usize, to: usize, len: usize) {
        let [from, to, len] = [from, to, len].map(|words| (WORD * words) as u64);
        self.commands.copy_buffer_to_buffer(
            source,
            from,
            &self.buffers[Binding::ProbeLists as usize],
            to,
            len,
        );
    }

    pub fn clear_cells(&mut self, cells: usize) {
        self.commands.clear_buffer(&self.buffers[Binding::Cells as usize], 0, Some((WORD * cells) as u64));
        self.has_overflowed = false;
    }

    /// Runs shaders one after the other, each on a grid of workgroups. `pairs` is about how many pairs of placements
    /// they test together.
    pub fn submit(
        &mut self,
        plan: &[u32],
        grids: &[(Shader, [usize; 2])],
        pairs: f64,
        monitor: &Monitor,
    ) -> Result<()> {
        monitor.check()?;
        if self.unsettled.as_ref().is_some_and(|work| work.pairs >= self.affordable_pairs) {
            self.settle(0, monitor)?;
        }
        self.ticket = self.ticket.wrapping_add(2);
        self.write(Binding::Plan, 0, &[&[self.ticket; TICKET_WORDS], plan].concat());
        let work = self.unsettled.get_or_insert(Unsettled { since: Instant::now(), pairs: 0.0, proofs: 0 });
        work.pairs += pairs;
        let mut pass = self.commands.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &self.bindings, &[]);
        for &(shader, [x, y]) in grids {
            pass.set_pipeline(self.shaders.pipeline(shader));
            pass.dispatch_workgroups(x as u32, y as u32, 1);
            let invocations = ((x * y) as u32).wrapping_mul(WORKGROUP as u32);
            work.proofs = work.proofs.wrapping_add(invocations.wrapping_mul(self.ticket));
        }
        drop(pass);
        self.send_commands()
    }

    /// Waits for all submitted work, checks its proofs, and returns the first `sums` sums that it has reported.
    pub fn settle(&mut self, sums: usize, monitor: &Monitor) -> Result<Vec<u32>> {
        let (results, bytes) = (&self.buffers[Binding::Results as usize], (WORD * (FIRST_SUM + sums)) as u64);
        self.commands.copy_buffer_to_buffer(results, 0, &self.read_back, 0, bytes);
        self.commands.clear_buffer(results, 0, Some(bytes));
        self.send_commands()?;
        let mut results = self.gpu().read(&self.read_back, bytes, monitor)?;
        if let Some(work) = self.unsettled.take() {
            if results[FINISHED] != work.proofs {
                return Err(self.gpu().error("its driver cut a kernel short"));
            }
            self.affordable_pairs =
                affordable(self.affordable_pairs, work.pairs, work.since.elapsed()).max(LEAST_PAIRS);
        }
        self.has_overflowed |= results[HAS_OVERFLOWED] != 0;
        Ok(results.split_off(FIRST_SUM))
    }

    fn send_commands(&mut self) -> Result<()> {
        let next = self.gpu().device.create_command_encoder(&Default::default());
        self.gpu().submit(Some(std::mem::replace(&mut self.commands, next).finish()))
    }
}

/// How many pairs the next submission may have, now that `pairs` pairs have taken `time`.
pub(super) fn affordable(before: f64, pairs: f64, time: Duration) -> f64 {
    // A little work is mostly overhead, and says nothing of the card's speed unless it was slow.
    if pairs >= before || pairs > 0.0 && time > SUBMISSION_TIME {
        pairs * SUBMISSION_TIME.div_duration_f64(time).min(GROWTH)
    } else {
        before
    }
}
