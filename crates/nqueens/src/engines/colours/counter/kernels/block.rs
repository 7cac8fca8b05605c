//! A *block* holds the keys of some hundreds of placements, transposed: it has a bit for each diagonal and placement.
//!
//! ```text
//!                  placement 0 ………… 7   8 ………… 15   …
//!   diagonal 0             │ 1 0 1 1 1 0 1 1 │ 1 1 0 1 1 0 0 0 │ …     1: the placement leaves this diagonal free
//!   diagonal 1             │ 0 1 1 1 0 1 1 1 │ 1 0 1 1 1 0 0 0 │ …
//!   …                            an octet      an octet with only five placements
//! ```
//!
//! An *octet* is the eight placements that share a byte. A bit with no placement is a *gap*. It is 0 for every
//! diagonal, so it matches nothing.

use std::ops::Range;

use crate::engines::colours::lattices::Key;
use crate::engines::colours::tuning::BLOCK_VECTORS;
use crate::simd::{Backend, MAX_LANES, STRIP, byte_planes, kernel};

/// The placements in an octet.
pub(crate) const OCTET: usize = 8;

/// For each diagonal, the bit vectors that say which placements leave it free.
pub(crate) type Block<B> = [[<B as Backend>::Vector; BLOCK_VECTORS]; Key::BITS as usize];

/// The busy words of some keys, and their quiet words. Both arrays have an octet of slack at their end.
pub(crate) type KeyWords<'a> = [&'a [u32]; 2];

pub(crate) const fn vector_octets<B: Backend>() -> usize {
    4 * B::LANES
}

pub(crate) const fn block_octets<B: Backend>() -> usize {
    BLOCK_VECTORS * vector_octets::<B>()
}

pub(crate) const fn block_len<B: Backend>() -> usize {
    OCTET * block_octets::<B>()
}

pub(crate) fn empty_block<B: Backend>(backend: B) -> Block<B> {
    [[backend.splat(0); BLOCK_VECTORS]; _]
}

/// Fills a block with the keys in `range`, in order.
pub(crate) fn fill_with_range<B: Backend>(
    backend: B,
    block: &mut Block<B>,
    keys: KeyWords<'_>,
    range: Range<usize>,
) {
    debug_assert!(range.len() <= block_len::<B>());
    let (first, end) = (range.start as u32, range.end as u32);
    let [mut starts, mut lens] = [[0; BLOCK_VECTORS * 4 * MAX_LANES]; 2];
    kernel!(backend, || {
        for octet in 0..block_octets::<B>() {
            starts[octet] = end.min(first + (octet * OCTET) as u32);
            lens[octet] = (end - starts[octet]).min(OCTET as u32);
        }
    });
    fill_with_octets(backend, block, keys, &starts, &lens);
}

/// Fills a block octet by octet. Octet i gets the `lens[i]` keys from `starts[i]` on.
pub(crate) fn fill_with_octets<B: Backend>(
    backend: B,
    block: &mut Block<B>,
    keys: KeyWords<'_>,
    starts: &[u32],
    lens: &[u32],
) {
    kernel!(backend, || {
        for vector in 0..BLOCK_VECTORS {
            let first = vector * vector_octets::<B>();
            let filled = filled_bits(backend, &lens[first..][..vector_octets::<B>()]);
            for (words, planes) in keys.into_iter().zip(block.as_chunks_mut::<32>().0) {
                let holders = holders(backend, words, &starts[first..][..vector_octets::<B>()]);
                for (plane, holders) in planes.iter_mut().zip(&holders) {
                    plane[vector] = filled ^ (filled & *holders);
                }
            }
        }
    });
}

/// A bit vector with a 1 for each placement, and a 0 for each gap.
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

/// For each of the 32 diagonals in `words`, a bit vector of the placements that hold it.
#[inline(always)]
fn holders<B: Backend>(backend: B, words: &[u32], starts: &[u32]) -> [B::Vector; 32] {
    let mut halves = [[backend.splat(0); STRIP]; 2];
    for at in 0..STRIP {
        for (half, vectors) in halves.iter_mut().enumerate() {
            vectors[at] = backend.load_strips(
                #[inline(always)]
                |strip| {
                    let start = starts[STRIP * strip + at] as usize;
                    &words[start..start + OCTET].as_chunks().0[half]
                },
            );
        }
    }
    byte_planes(backend, halves)
}
