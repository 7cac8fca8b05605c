//! The keys of some placements, turned on their side: a vector for each diagonal, with a bit for each placement.

use std::ops::Range;

use crate::engines::colours::lattices::Key;
use crate::simd::{Backend, MAX_LANES, STRIP, byte_planes, kernel};

/// A slab is as many placements as a vector has bits, and a block is so many slabs. They share the work of reading a
/// path. More were no quicker, since fewer placements can then be skipped.
pub(crate) const SLABS: usize = 2;

/// The placements in a lane, which is a byte of a slab.
pub(crate) const LANE: usize = 8;

/// For each bit of a key, which placements leave that diagonal free. A gap leaves none free, and so matches nothing.
pub(crate) type Block<B> = [[<B as Backend>::Vector; SLABS]; Key::BITS as usize];

/// The busy words of some keys, and their quiet words. Both run on for a lane past the last.
pub(crate) type KeyWords<'a> = [&'a [u32]; 2];

pub(crate) const fn slab_lanes<B: Backend>() -> usize {
    4 * B::LANES
}

pub(crate) const fn block_lanes<B: Backend>() -> usize {
    SLABS * slab_lanes::<B>()
}

pub(crate) const fn block_len<B: Backend>() -> usize {
    LANE * block_lanes::<B>()
}

pub(crate) fn empty_block<B: Backend>(backend: B) -> Block<B> {
    [[backend.splat(0); SLABS]; _]
}

/// Fills a block with the keys in `run`, in order.
pub(crate) fn fill_with_run<B: Backend>(
    backend: B,
    block: &mut Block<B>,
    keys: KeyWords<'_>,
    run: Range<usize>,
) {
    debug_assert!(run.len() <= block_len::<B>());
    let (first, end) = (run.start as u32, run.end as u32);
    let [mut starts, mut lens] = [[0; SLABS * 4 * MAX_LANES]; 2];
    kernel!(backend, || {
        for lane in 0..block_lanes::<B>() {
            starts[lane] = end.min(first + (lane * LANE) as u32);
            lens[lane] = (end - starts[lane]).min(LANE as u32);
        }
    });
    fill_with_lanes(backend, block, keys, &starts, &lens);
}

/// Gives the i-th lane of a block the `lens[i]` keys from `starts[i]` on.
pub(crate) fn fill_with_lanes<B: Backend>(
    backend: B,
    block: &mut Block<B>,
    keys: KeyWords<'_>,
    starts: &[u32],
    lens: &[u32],
) {
    kernel!(backend, || {
        for slab in 0..SLABS {
            let first = slab * slab_lanes::<B>();
            let filled = filled_bits(backend, &lens[first..][..slab_lanes::<B>()]);
            for (words, planes) in keys.into_iter().zip(block.as_chunks_mut::<32>().0) {
                let holders = holders(backend, words, &starts[first..][..slab_lanes::<B>()]);
                for (plane, holders) in planes.iter_mut().zip(&holders) {
                    plane[slab] = filled ^ (filled & *holders);
                }
            }
        }
    });
}

/// The bits of a slab that are no gaps.
#[inline(always)]
fn filled_bits<B: Backend>(backend: B, lens: &[u32]) -> B::Vector {
    let mut bytes = [0; 4 * MAX_LANES];
    for (byte, len) in bytes.iter_mut().zip(lens) {
        *byte = ((1u32 << len) - 1) as u8;
    }
    let mut words = [0; MAX_LANES];
    for (word, &bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
        *word = u32::from_le_bytes(bytes);
    }
    backend.load(&words)
}

/// For each bit of a word, the placements of a slab that have it.
#[inline(always)]
fn holders<B: Backend>(backend: B, words: &[u32], starts: &[u32]) -> [B::Vector; 32] {
    let mut halves = [[backend.splat(0); STRIP]; 2];
    for at in 0..STRIP {
        for (half, vectors) in halves.iter_mut().enumerate() {
            vectors[at] = backend.load_strips(
                #[inline(always)]
                |strip| {
                    let start = starts[STRIP * strip + at] as usize;
                    &words[start..start + LANE].as_chunks().0[half]
                },
            );
        }
    }
    byte_planes(backend, halves)
}
