//! The two kernels, shaped for one size of board and one adapter, and the items that they work on.

use bytemuck::{Pod, Zeroable};

use crate::engines::halves::scheme::Cut;
use crate::machine::Gpu;

/// Invocations in a workgroup. Every adapter allows this many.
pub(super) const GROUP: u32 = 256;

const DIGIT_BITS: u32 = 5;

/// Lavapipe ends an invocation after 65,535 loop iterations in all. A pass of the join takes up to 15.
const MAX_PASSES: u32 = 2048;

/// A range of one half's prefixes, as `generate.wgsl` has it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Strip {
    pub open: [u32; 16],
    pub columns: u32,
    pub rows: u32,
    pub is_right: u32,
    pub first_prefix: u32,
    pub prefixes: u32,
    pub buckets_at: u32,
    pub writes: u32,
}

/// A block of one half's keys and a segment of the other's, as `join.wgsl` has it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tile {
    pub block_start: u32,
    pub block_len: u32,
    pub segment_start: u32,
    pub segment_end: u32,
    pub buckets_at: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    size: u32,
    /// Whether a middle column lies between the halves.
    has_gap: bool,
    weighs_long_diagonals: bool,
    /// The columns that an invocation fills by itself. Seven take at most 27,400 iterations.
    pub tail: u32,
    pub bucket_bits: u32,
    /// The vectors of 128 bits in a row of a table.
    pub lanes: u32,
}

impl Shape {
    pub fn of(cut: &Cut, gpu: &Gpu) -> Self {
        let size = cut.board.size as u32;
        let has_gap = (cut.rows.count_ones()) < size;
        // Short lists would leave many buckets and wide tables mostly empty.
        let (tail, bucket_bits, lanes) = match size {
            ..=16 => (6, 4, 1),
            17..=19 => (6, 4, 4),
            20..=21 => (6, 6, 8),
            _ => (7, 8, 8),
        };
        let mut shape = Self {
            size,
            has_gap,
            weighs_long_diagonals: cut.weighs_long_diagonals,
            tail,
            bucket_bits,
            lanes,
        };
        // Eight lanes read a whole line of banks at once. The tables must leave room for two counters.
        while shape.table_len() * 16 + 32 > gpu.device.limits().max_compute_workgroup_storage_size {
            shape.lanes /= 2;
        }
        shape
    }

    /// The diagonals of one direction that cross the cut.
    fn word_bits(self) -> u32 {
        self.size.saturating_sub(1 + u32::from(self.has_gap))
    }

    fn digits_per_word(self) -> u32 {
        self.word_bits().div_ceil(DIGIT_BITS).max(1)
    }

    fn table_len(self) -> u32 {
        (2 * self.digits_per_word() * self.lanes) << DIGIT_BITS
    }

    pub fn buckets(self) -> usize {
        1 << self.bucket_bits
    }

    pub fn block(self) -> u32 {
        128 * self.lanes
    }

    /// The longest segment. Twice this times a block still fits 32 bits.
    pub fn segment(self) -> u32 {
        MAX_PASSES * GROUP / self.lanes
    }

    /// The ways to give rows to the columns before the tail. For 16 columns that just fits.
    pub fn prefixes(self, columns: usize) -> u32 {
        (self.tail + 1..=columns as u32).product()
    }

    /// What the workgroup of a finished tile reports.
    pub fn steps(self, tile: &Tile) -> u32 {
        let transposing = 2 * self.digits_per_word() * DIGIT_BITS * self.block();
        transposing + self.table_len() + (tile.segment_end - tile.segment_start) * self.lanes
    }

    /// The kernels that generate and that join.
    pub fn compile(self, gpu: &Gpu) -> [wgpu::ComputePipeline; 2] {
        let constants = [
            ("GROUP", GROUP),
            ("GAP", self.has_gap.into()),
            ("WEIGHS", self.weighs_long_diagonals.into()),
            ("WORD_MASK", (1 << self.word_bits()) - 1),
            ("CENTRE", (self.size / 2).max(2) - 1),
            ("TAIL", self.tail),
            ("BUCKET_BITS", self.bucket_bits),
            ("DIGIT_BITS", DIGIT_BITS),
            ("DIGITS_PER_WORD", self.digits_per_word()),
            ("LANES", self.lanes),
        ];
        let constants = constants.map(|(name, value)| format!("const {name}: u32 = {value}u;\n")).concat();
        [include_str!("generate.wgsl"), include_str!("join.wgsl")].map(|kernel| {
            let source =
                wgpu::ShaderSource::Wgsl([&constants, include_str!("keys.wgsl"), kernel].concat().into());
            gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &gpu
                    .device
                    .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
                entry_point: None,
                // The kernels write all workgroup memory before they read it.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        })
    }
}
