//! The weighted dot products of a group's matrices. The card multiplies *tiles*, in which all cells have one weight,
//! so that only the host knows the scheme.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::queue::{GpuQueue, MAX_SUMS, PLAN_BYTES};
use super::shaders::Shader;
use crate::engines::colours::job::Job;
use crate::engines::colours::lattices::{BLACK, WHITE, build_parity, probe_parity};
use crate::engines::colours::scheme::BlackRows;
use crate::error::Result;
use crate::machine::Monitor;

/// The card adds up the low and the high 16 bits of a tile's products apart, in 32 bits each.
const SIDE: usize = 128;
const _: () = assert!(SIDE * SIDE <= 1 << u16::BITS);

const MAX_TILES: usize = MAX_SUMS / 2;
const _: () = assert!(MAX_TILES * size_of::<ProductTile>() <= PLAN_BYTES);

/// `shaders/multiply.wgsl` has the same structure.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ProductTile {
    /// Its first cell in the black matrix and in the white one, and the cells in a row of each.
    starts: [u32; 2],
    strides: [u32; 2],
    /// Its sets of even columns, and of odd ones.
    sides: [u32; 2],
}

/// Where a tile's sum goes: the index of its unit in the group, and its weight.
struct Credit {
    unit: usize,
    weight: u32,
}

/// Where a matrix starts among the cells. Its rows are the build side's sets, layer by layer, and its columns are the
/// probe side's sets.
pub(super) fn matrix_start(job: &Job<'_>, unit: usize, colour: usize) -> usize {
    (2 * unit + colour) * job.cells()
}

pub(super) fn matrix_width(job: &Job<'_>, colour: usize) -> usize {
    job.layer_height(probe_parity(colour))
}

/// What each of these sets of odd rows is worth, once their matrices are filled.
pub(super) fn sums(
    job: &Job<'_>,
    odds: &[usize],
    queue: &mut GpuQueue<'_>,
    monitor: &Monitor,
) -> Result<Vec<u128>> {
    let (mut tiles, mut credits) = (Vec::new(), Vec::new());
    for (unit, &odd) in odds.iter().enumerate() {
        for (layer, even) in job.layers().enumerate() {
            for (sets, weight) in rectangles(job, BlackRows { family: job.family, even, odd }) {
                tiles.push(tile(job, unit, layer, sets));
                credits.push(Credit { unit, weight });
            }
        }
    }
    let mut sums = vec![0; odds.len()];
    for (tiles, credits) in tiles.chunks(MAX_TILES).zip(credits.chunks(MAX_TILES)) {
        queue.submit(bytemuck::cast_slice(tiles), &[(Shader::Multiply, [tiles.len(), 1])], 0.0, monitor)?;
        for (&[low, high], credit) in
            queue.settle(2 * tiles.len(), monitor)?.as_chunks().0.iter().zip(credits)
        {
            sums[credit.unit] +=
                u128::from(credit.weight) * (u128::from(low) + (u128::from(high) << u16::BITS));
        }
    }
    Ok(sums)
}

/// Cuts the sets of columns that go with some rows into rectangles no larger than a tile, each with its weight.
fn rectangles(job: &Job<'_>, rows: BlackRows<'_>) -> Vec<([Range<usize>; 2], u32)> {
    let mut rectangles = Vec::new();
    if !rows.has_weight() {
        return rectangles;
    }
    let [even_columns, odd_columns] = job.columns_of(rows.even);
    let first_tie = rows.untied_odd_columns().clamp(odd_columns.start, odd_columns.end);
    for odd_columns in [odd_columns.start..first_tie, first_tie..odd_columns.end]
        .into_iter()
        .filter(|odd_columns| !odd_columns.is_empty())
    {
        let weights = Vec::from_iter(even_columns.clone().map(|even| rows.weight([even, odd_columns.start])));
        let mut even = even_columns.start;
        for alike in weights.chunk_by(u32::eq).flat_map(|alike| alike.chunks(SIDE)) {
            for odd in odd_columns.clone().step_by(SIDE) {
                rectangles.push(([even..even + alike.len(), odd..odd_columns.end.min(odd + SIDE)], alike[0]));
            }
            even += alike.len();
        }
    }
    rectangles
}

fn tile(job: &Job<'_>, unit: usize, layer: usize, sets: [Range<usize>; 2]) -> ProductTile {
    let offset = |parity: usize| sets[parity].start - job.columns[parity].start;
    let start = |colour: usize| {
        let row = layer * job.layer_height(build_parity(colour)) + offset(build_parity(colour));
        matrix_start(job, unit, colour) + row * matrix_width(job, colour) + offset(probe_parity(colour))
    };
    ProductTile {
        starts: [BLACK, WHITE].map(|colour| start(colour) as u32),
        strides: [BLACK, WHITE].map(|colour| matrix_width(job, colour) as u32),
        sides: sets.each_ref().map(|sets| sets.len() as u32),
    }
}
