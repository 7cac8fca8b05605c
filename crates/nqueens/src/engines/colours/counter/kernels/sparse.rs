//! The kernel for few matches. It visits each match, so any placements may share a block.
//!
//! ```text
//! for each path of the other side:
//!     for each placement of the block that matches the path:
//!         found(placement, set of the path)
//! ```
//!
//! The processor cannot predict which paths have a match, so a branch for each path would be slow. We narrow the
//! matches down in three passes, of which the first two do not branch:
//!
//! 1. Keep the paths that have any match.
//! 2. For those paths, keep the 32-bit words of the block that have any match.
//! 3. Visit the bits of those words.

use super::tables::{QueenPairTable, matches_of};
use crate::board::members;
use crate::engines::colours::lists::SET_SHIFT;
use crate::engines::colours::tuning::BLOCK_VECTORS;
use crate::simd::{Backend, MAX_LANES, Records, Vector, kernel, lanes_below};

/// This many paths go through the passes together. A byte numbers them.
const BATCH: usize = 256;

/// The result of the second pass. Each record is two words:
///
/// ```text
///   word 0   │ a bit for each of 32 placements that matches                │
///   word 1   │ number of the path's set │ index of the first in the block │    16 bits each
/// ```
pub(crate) type Matches = Records<2>;

/// Finds the matches between a block and some paths, and returns whether there are any. `paths` has the `PATH` words
/// and the `REST` words. For each match, `found` gets the index of the placement in the block, and the number of the
/// path's set.
pub(crate) fn visit_matches<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[QueenPairTable<B>; TABLES],
    paths: [&[u32]; 2],
    matches: &mut Matches,
    found: impl FnMut(usize, usize),
) -> bool {
    kernel!(backend, move || narrow_down::<B, TABLES>(backend, tables, paths, matches, found))
}

#[inline(always)]
fn narrow_down<B: Backend, const TABLES: usize>(
    backend: B,
    tables: &[QueenPairTable<B>; TABLES],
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
            let matching = matches_of::<B, TABLES>(tables, whole_path(path, rest));
            let mut any = matching[0];
            for &more in &matching[1..] {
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
        let mut words = matches.append(count * BLOCK_VECTORS * B::LANES);
        for &at in &matched[..count] {
            let (path, rest) = (paths[usize::from(at)], rests[usize::from(at)]);
            let set = backend.splat(rest >> SET_SHIFT << SET_SHIFT);
            for (vector, matching) in
                matches_of::<B, TABLES>(tables, whole_path(path, rest)).into_iter().enumerate()
            {
                let tags = set | backend.splat((vector * 32 * B::LANES) as u32) | first_bits;
                words.push::<B>([matching, tags], matching.zero_lanes() ^ all_lanes);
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
