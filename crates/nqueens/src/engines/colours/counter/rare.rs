//! The kernel for rare matches, which visits each.
//!
//! It needs no lanes, so any placements may share a block, and a block can have many diagonals in common. Matches
//! cannot be foreseen, so they are narrowed down in passes: the streamed placements that have any, then the words
//! of the block that have any, and only then the bits.

use super::lists::SET_SHIFT;
use super::matrix::Matrix;
use super::stream::Stream;
use super::tables::{Table, partners};
use super::tree::SLABS;
use crate::board::members;
use crate::simd::{Backend, MAX_LANES, Records, Vector, lanes_below};

/// So many streamed placements go through the passes together. A byte numbers them.
const BATCH: usize = 256;

/// The words of a block that have a match, each with a tag: its matrix column above the place of its first bit.
pub(super) type Matches = Records<2>;

/// Adds the matches between a block and a stream, and returns whether there are any.
#[inline(always)]
pub(super) fn tally<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[Table<B>; TABLES],
    rows: &[u16],
    stream: Stream<'_>,
    matrix: &mut Matrix,
    matches: &mut Matches,
) -> bool {
    let first_bits = backend.load(&std::array::from_fn::<_, MAX_LANES, _>(|lane| 32 * lane as u32));
    let all_lanes = lanes_below::<B>(B::LANES);
    let mut has_matches = false;
    let mut matched = [0u8; BATCH];
    for (paths, rests) in
        stream.path[stream.range()].chunks(BATCH).zip(stream.rest[stream.range()].chunks(BATCH))
    {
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
                let row = rows[usize::from(tag as u16) + bit];
                let cell = matrix.cell_mut(row.into(), (tag >> SET_SHIFT) as usize);
                *cell = cell.saturating_add(1);
            }
        }
    }
    has_matches
}

#[inline(always)]
fn whole_path(path: u32, rest: u32) -> u64 {
    u64::from(path) | u64::from(rest) << 32
}
