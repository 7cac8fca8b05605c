//! The placements on given rows. Those on even columns are stored as paths, and those on odd columns as bits too.

use std::ops::Range;

use crate::board::members;
use crate::engines::colours::lattices::{Key, LatticeRow};
use crate::engines::colours::lists::{BUSY, PATH, PlacementList, QUEEN_BITS, QUIET};
use crate::engines::listing::boards::MAX_SIZE;
use crate::simd::{Backend, MAX_LANES};

/// The most queens that a path of one word holds.
pub(super) const QUEENS_IN_A_PATH: usize = u32::BITS as usize / QUEEN_BITS;

/// The most columns of a lattice.
pub(super) const WIDTH: usize = MAX_SIZE.div_ceil(2);

/// No colour has more diagonals.
const DIAGONALS: usize = 2 * MAX_SIZE;

/// This many placements share a word, with a bit each.
pub(super) const WORD_PLACEMENTS: usize = u32::BITS as usize;

/// The placements of a lattice with even columns, grouped by their sets of columns.
pub(super) struct EvenPlacements {
    pub rows: Vec<LatticeRow>,
    /// Padded with zeros to a multiple of [`WORD_PLACEMENTS`].
    pub paths: Vec<u32>,
    bounds: Vec<u32>,
}

/// Up to [`WORD_PLACEMENTS`] consecutive placements on one set of even columns.
#[derive(Clone, Copy)]
pub(super) struct EvenRange {
    pub first: u32,
    /// A bit for each of them.
    pub present: u32,
}

impl EvenPlacements {
    pub fn new(list: &PlacementList, rows: Vec<LatticeRow>) -> Self {
        let paths = list.records.word(PATH);
        let paths =
            [paths, &[0; WORD_PLACEMENTS][..paths.len().next_multiple_of(WORD_PLACEMENTS) - paths.len()]]
                .concat();
        Self { rows, paths, bounds: list.bounds.clone() }
    }

    /// How many placements the first `sets` have.
    pub fn len(&self, sets: usize) -> usize {
        self.bounds[sets] as usize
    }

    pub fn ranges(&self, set: usize) -> impl Iterator<Item = EvenRange> {
        let end = self.bounds[set + 1];
        let range =
            move |first| EvenRange { first, present: u32::MAX >> u32::BITS.saturating_sub(end - first) };
        (self.bounds[set]..end).step_by(WORD_PLACEMENTS).map(range)
    }
}

/// The placements of a lattice with odd columns. Its sets of columns come in *groups*, with a lane for each.
pub(super) struct OddPlacements {
    pub paths: Vec<u32>,
    /// The blocks of each group. A group has as many blocks as its largest set needs.
    pub groups: Vec<Vec<OddBlock>>,
}

/// Up to 32 placements from each set of a group, with one set in each lane.
///
/// ```text
///                     lane 0: set 0       lane 1: set 1       …
///   present         │ 0 0 … 1 1 1 1 1 │ 0 0 … 0 0 1 1 1 │     a bit for each placement
///   leaves_free[0]  │ 1 1 … 1 0 1 1 0 │ 1 1 … 1 1 0 1 1 │     1: it leaves diagonal 0 free
///   leaves_free[1]  │ …
/// ```
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct OddBlock {
    /// For each lane, where its first placement is in [`OddPlacements::paths`].
    pub firsts: [u32; MAX_LANES],
    /// The bits that stand for a placement.
    pub present: [u32; MAX_LANES],
    /// For each diagonal, the placements that leave it free.
    pub leaves_free: [[u32; MAX_LANES]; DIAGONALS],
}

impl OddPlacements {
    pub fn new<B: Backend>(list: &PlacementList) -> Self {
        let sets =
            Vec::from_iter(list.bounds.windows(2).map(|bounds| bounds[0] as usize..bounds[1] as usize));
        let blocks = |group: &[Range<usize>]| {
            let longest = group.iter().map(Range::len).max().unwrap_or(0);
            (0..longest).step_by(WORD_PLACEMENTS).map(|skipped| OddBlock::new(list, group, skipped)).collect()
        };
        Self { paths: list.records.word(PATH).to_vec(), groups: sets.chunks(B::LANES).map(blocks).collect() }
    }
}

impl OddBlock {
    fn new(list: &PlacementList, group: &[Range<usize>], skipped: usize) -> Self {
        let mut block = Self { firsts: [0; _], present: [0; _], leaves_free: [[u32::MAX; _]; _] };
        let [busy, quiet] = [BUSY, QUIET].map(|word| list.records.word(word));
        for (lane, set) in group.iter().enumerate() {
            block.firsts[lane] = (set.start + skipped) as u32;
            for (bit, placement) in set.clone().skip(skipped).take(WORD_PLACEMENTS).enumerate() {
                block.present[lane] |= 1 << bit;
                let quiet = members(quiet[placement]).map(|diagonal| u32::BITS as usize + diagonal);
                members(busy[placement])
                    .chain(quiet)
                    .for_each(|diagonal| block.leaves_free[diagonal][lane] ^= 1 << bit);
            }
        }
        block
    }

    /// The placements that are safe from a queen with these two diagonals. If `diagonals` is empty, all of them are.
    #[inline(always)]
    pub fn safe_from<B: Backend>(&self, backend: B, diagonals: Key) -> B::Vector {
        let mut safe = backend.load(&self.present);
        if diagonals != 0 {
            for diagonal in [diagonals.trailing_zeros(), diagonals.ilog2()] {
                safe = safe & backend.load(&self.leaves_free[diagonal as usize]);
            }
        }
        safe
    }
}
