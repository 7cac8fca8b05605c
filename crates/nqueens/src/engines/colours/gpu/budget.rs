//! How one thread's memory is shared out.
//!
//! On the card, a quarter goes to the thread's buffers and a quarter to the cache. On the host, three eighths go to
//! making the lists for those buffers, and an eighth to the recounts.

use super::shaders::{PLANES, VECTOR};
use super::tuning::{MAX_SEGMENT_LEN, NARROW_BYTES, NARROW_WIDTH};
use crate::machine::Gpu;

/// The most words of a probing placement: its busy diagonals, and a path of up to two words.
pub(super) const PROBE_WORDS: usize = 3;

/// The parts of a list have four buffers, with twelve bytes for a placement in each.
const PART_BYTES: usize = 4 * 12;

/// The limits within which a thread counts. They change its speed, and never a sum.
#[derive(Clone, Copy, Debug)]
pub(super) struct GpuBudget {
    /// The most strips in each colour's build side.
    pub strips: usize,
    /// The most probing placements on the card at once.
    pub probes: usize,
    /// How many vectors the output of the filter may take.
    pub filtered: usize,
    /// The cells of all matrices of a group.
    pub cells: usize,
    /// The most placements in a part of a list, and in a segment.
    pub part: usize,
    pub segment: usize,
    /// The product of two cells up to this fits 32 bits.
    pub cell_ceiling: u16,
}

impl GpuBudget {
    pub fn within(bytes: u64, width: usize, gpu: &Gpu) -> Self {
        let limits = gpu.device.limits();
        let largest_buffer =
            limits.max_buffer_size.min(limits.max_storage_buffer_binding_size).min(i32::MAX as u64);
        let needed = NARROW_BYTES << width.saturating_sub(NARROW_WIDTH);
        let buffers = (bytes / 4).min(needed).min(2 * largest_buffer) as usize;
        let eighth = buffers / 8;
        Self {
            strips: eighth / (PLANES * VECTOR),
            probes: eighth / (PROBE_WORDS * size_of::<u32>()),
            filtered: 3 * eighth / VECTOR,
            cells: 2 * eighth / size_of::<u32>(),
            part: eighth / 2 / PART_BYTES,
            segment: MAX_SEGMENT_LEN,
            cell_ceiling: u16::MAX,
        }
    }

    pub fn for_cache(bytes: u64) -> u64 {
        bytes / 4
    }

    pub fn for_recounts(bytes: u64) -> u64 {
        bytes / 8
    }
}
