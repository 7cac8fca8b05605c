//! The shaders, compiled for one adapter, and the numbers that they share with the host.

use super::tuning::MAX_TABLE_BYTES;
use crate::engines::colours::lattices::{Key, MAX_QUEENS, MAX_WIDTH};
use crate::error::Result;
use crate::machine::Gpu;

/// Invocations in a workgroup. Every adapter allows this many.
pub(super) const WORKGROUP: usize = 256;

/// The bytes of a shader's vector, which holds one strip of one plane.
pub(super) const VECTOR: usize = 16;

/// Where each kind of plane starts. [`build_side`](super::build_side) draws them.
pub(super) const ROW_PLANES: usize = Key::BITS as usize;
pub(super) const LEAF_PLANE: usize = ROW_PLANES + 4;
pub(super) const PLANES: usize = LEAF_PLANE + 1;

/// The most that a plan holds.
pub(super) const MAX_LEAVES: usize = 256;
pub(super) const MAX_TASKS: usize = 64;

/// The words of the results.
pub(super) const FINISHED: usize = 0;
pub(super) const HAS_OVERFLOWED: usize = 1;
pub(super) const FIRST_SUM: usize = 2;

/// The bindings are the plan, the build sides, the probe lists, the output of the filter, the cells and the results.
pub(super) const BINDINGS: usize = 6;
const READ_ONLY_BINDINGS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shader {
    Filter,
    /// The dense kernel. It has a table for every two queens of the probe side.
    Fill {
        tables: usize,
    },
    Multiply,
}

/// What an adapter offers the shaders.
#[derive(Clone, Copy, Debug)]
pub(super) struct Abilities {
    pub has_subgroups: bool,
    /// The vectors that workgroup memory holds.
    pub tables_len: usize,
}

impl Abilities {
    pub fn of(gpu: &Gpu) -> Self {
        let bytes = gpu.device.limits().max_compute_workgroup_storage_size as usize;
        Self {
            has_subgroups: gpu.device.features().contains(wgpu::Features::SUBGROUP),
            tables_len: bytes.min(MAX_TABLE_BYTES) / VECTOR,
        }
    }
}

impl Shader {
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=MAX_QUEENS / 2).map(|tables| Self::Fill { tables }).chain([Self::Filter, Self::Multiply])
    }

    pub fn source(self, abilities: Abilities) -> String {
        const PLAN: &str = include_str!("shaders/plan.wgsl");
        let (tables, shared, own) = match self {
            Self::Filter => (0, PLAN, include_str!("shaders/filter.wgsl")),
            Self::Fill { tables } => (tables, PLAN, include_str!("shaders/fill.wgsl")),
            Self::Multiply => (0, "", include_str!("shaders/multiply.wgsl")),
        };
        let add = if abilities.has_subgroups {
            include_str!("shaders/add_in_subgroups.wgsl")
        } else {
            include_str!("shaders/add_alone.wgsl")
        };
        let constants = [
            ("WORKGROUP", WORKGROUP),
            ("TABLES", tables),
            ("TABLES_LEN", abilities.tables_len),
            ("MAX_WIDTH", MAX_WIDTH),
            ("MAX_QUEENS", MAX_QUEENS),
            ("MAX_LEAVES", MAX_LEAVES),
            ("MAX_TASKS", MAX_TASKS),
            ("ROW_PLANES", ROW_PLANES),
            ("LEAF_PLANE", LEAF_PLANE),
            ("FINISHED", FINISHED),
            ("HAS_OVERFLOWED", HAS_OVERFLOWED),
            ("FIRST_SUM", FIRST_SUM),
        ];
        let constants = constants.map(|(name, value)| format!("const {name}: u32 = {value}u;\n")).concat();
        [&constants, include_str!("shaders/proof.wgsl"), add, shared, own].concat()
    }
}

/// A card with its compiled shaders, which all threads share.
pub(super) struct Shaders {
    pub gpu: Gpu,
    pub abilities: Abilities,
    pub layout: wgpu::BindGroupLayout,
    pipelines: Vec<(Shader, wgpu::ComputePipeline)>,
}

impl Shaders {
    pub fn compile(gpu: Gpu, abilities: Abilities) -> Result<Self> {
        let entries: [_; BINDINGS] = std::array::from_fn(|binding| wgpu::BindGroupLayoutEntry {
            binding: binding as u32,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: (binding as u32) < READ_ONLY_BINDINGS },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        });
        let device = &gpu.device;
        let layout = device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let compile = |shader: Shader| {
            let source = wgpu::ShaderSource::Wgsl(shader.source(abilities).into());
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&pipeline_layout),
                module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
                entry_point: None,
                // The tables are written before they are read.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        };
        let pipelines = Shader::all().map(|shader| (shader, compile(shader))).collect();
        gpu.check()?;
        Ok(Self { gpu, abilities, layout, pipelines })
    }

    pub fn pipeline(&self, wanted: Shader) -> &wgpu::ComputePipeline {
        let found = self.pipelines.iter().find(|(shader, _)| *shader == wanted);
        &found.expect("no lattice has more than the most queens").1
    }
}
