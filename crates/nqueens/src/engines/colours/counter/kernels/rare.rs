//! The kernel for rare matches, which visits each.
//!
//! It needs no lanes, so any placements may share a block, and a block can have many diagonals in common. Matches
//! cannot be foreseen, so they are narrowed down in passes: the paths that have any, then the words of the block that
//! have any, and only then the bits.

use super::block::SLABS;
use super::tables::{Table, partners};
use crate::board::members;
use crate::engines::colours::lists::SET_SHIFT;
use crate::simd::{Backend, MAX_LANES, Records, Vector, kernel, lanes_below};

/// So many paths go through the passes together. A byte numbers them.
const BATCH: usize = 256;

/// The words of a block that have a match, each with a tag: the number of the set above the place of its first bit.
pub(crate) type Matches = Records<2>;

/// Finds the matches between a block and placements with these two words of path, and returns whether there are
/// any. `found` gets the place of one partner in the block, and the number of the other's set.
pub(crate) fn tally<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[Table<B>; TABLES],
    paths: [&[u32]; 2],
    matches: &mut Matches,
    found: impl FnMut(usize, usize),
) -> bool {
    kernel!(backend, move || narrow_down::<B, TABLES>(backend, tables, paths, matches, found))
}

#[inline(always)]
fn narrow_down<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[Table<B>; TABLES],
    [paths, rests]: [&[u32]; 2],
    matches: &mut Matches,
    mut found: impl FnMut(usize, usize),
) -> bool {
    let first_bits = backend.load(&std::array::from_fn::<_, MAX_LANES, _>(|lane| 32 * lane as u32));
    let all_lanes = lanes_below::<B>(B::LANES);
    let mut has_matches = false;
    let mut matched = [0u8; BATCH];
    for (paths, rests) in paths.chunks(BATCH).zip(rests.chunks(BATCH)) {
        let mut count = 0;
        for (at, (&path, &rest)) in paths.iter().zip(rests).enumerate() {
            let partners = partners::<B, TABLES>(tables, whole_path(path, rest));
            let mut any = partners[0];
            for &more in &partners[1..] {
                any = any | more;
            }
            matched[count % BATCH] = at as u8;
            count += usize::from(any.zero_lanes() != all_lanes);
        }
        if count == 0 {
            continue;
        }
        has_matches = true;

        matches.truncate(0);
        let mut words = matches.append(count * SLABS * B::LANES);
        for &at in &matched[..count] {
            let (path, rest) = (paths[usize::from(at)], rests[usize::from(at)]);
            let column = backend.splat(rest >> SET_SHIFT << SET_SHIFT);
            for (slab, partners) in
                partners::<B, TABLES>(tables, whole_path(path, rest)).into_iter().enumerate()
            {
                let tags = column | backend.splat((slab * 32 * B::LANES) as u32) | first_bits;
                words.push::<B>([partners, tags], partners.zero_lanes() ^ all_lanes);
            }
        }
        drop(words);

        for (&word, &tag) in matches.word(0).iter().zip(matches.word(1)) {
            for bit in members(word) {
                found(usize::from(tag as u16) + bit, (tag >> SET_SHIFT) as usize);
            }
        }
    }
    has_matches
}

#[inline(always)]
fn whole_path(path: u32, rest: u32) -> u64 {
    u64::from(path) | u64::from(rest) << 32
}
