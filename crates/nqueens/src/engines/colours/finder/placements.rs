//! The placements on given rows: one by one for the even columns, and as bits for the odd ones.

use std::ops::Range;

use crate::board::members;
use crate::engines::colours::lattices::{Key, Row};
use crate::engines::colours::lists::{BUSY, List, PATH, QUEEN_BITS, QUIET};
use crate::engines::listing::boards::MAX_SIZE;
use crate::simd::{Backend, MAX_LANES};

/// The most queens that a path of one word holds.
pub(super) const QUEENS_IN_A_PATH: usize = u32::BITS as usize / QUEEN_BITS;

/// The most columns of a lattice.
pub(super) const WIDTH: usize = MAX_SIZE.div_ceil(2);

/// No colour has more diagonals.
const DIAGONALS: usize = 2 * MAX_SIZE;

/// So many placements share a word, with a bit each.
pub(super) const RUN: usize = u32::BITS as usize;

/// The placements of a lattice with even columns, filed by their sets of columns.
pub(super) struct Evens {
    pub rows: Vec<Row>,
    /// They are filled up to a whole number of runs.
    pub paths: Vec<u32>,
    bounds: Vec<u32>,
}

/// Up to [`RUN`] placements in a row, on one set of even columns.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: u32,
    /// A bit for each of them.
    pub present: u32,
}

impl Evens {
    pub fn new(list: &List, rows: Vec<Row>) -> Self {
        let paths = list.records.word(PATH);
        let paths = [paths, &[0; RUN][..paths.len().next_multiple_of(RUN) - paths.len()]].concat();
        Self { rows, paths, bounds: list.bounds.clone() }
    }

    /// How many placements the first `sets` have.
    pub fn len(&self, sets: usize) -> usize {
        self.bounds[sets] as usize
    }

    pub fn runs(&self, set: usize) -> impl Iterator<Item = Run> {
        let end = self.bounds[set + 1];
        let run = move |first| Run { first, present: u32::MAX >> u32::BITS.saturating_sub(end - first) };
        (self.bounds[set]..end).step_by(RUN).map(run)
    }
}

/// The placements of a lattice with odd columns. Its sets of columns come in *groups*, with a lane for each.
pub(super) struct Odds {
    pub paths: Vec<u32>,
    /// Each group has as many sheets as its longest list needs.
    pub groups: Vec<Vec<Sheet>>,
}

/// A [`RUN`] of the placements on each set of a group.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Sheet {
    /// The place of each run among the paths.
    pub firsts: [u32; MAX_LANES],
    /// The bits that stand for a placement.
    pub present: [u32; MAX_LANES],
    /// For each diagonal, the placements that keep off it.
    pub keep_off: [[u32; MAX_LANES]; DIAGONALS],
}

impl Odds {
    pub fn new<B: Backend>(list: &List) -> Self {
        let sets =
            Vec::from_iter(list.bounds.windows(2).map(|bounds| bounds[0] as usize..bounds[1] as usize));
        let sheets = |group: &[Range<usize>]| {
            let longest = group.iter().map(Range::len).max().unwrap_or(0);
            (0..longest).step_by(RUN).map(|skipped| Sheet::new(list, group, skipped)).collect()
        };
        Self { paths: list.records.word(PATH).to_vec(), groups: sets.chunks(B::LANES).map(sheets).collect() }
    }
}

impl Sheet {
    fn new(list: &List, group: &[Range<usize>], skipped: usize) -> Self {
        let mut sheet = Self { firsts: [0; _], present: [0; _], keep_off: [[u32::MAX; _]; _] };
        let [busy, quiet] = [BUSY, QUIET].map(|word| list.records.word(word));
        for (lane, set) in group.iter().enumerate() {
            sheet.firsts[lane] = (set.start + skipped) as u32;
            for (bit, placement) in set.clone().skip(skipped).take(RUN).enumerate() {
                sheet.present[lane] |= 1 << bit;
                let quiet = members(quiet[placement]).map(|diagonal| u32::BITS as usize + diagonal);
                members(busy[placement])
                    .chain(quiet)
                    .for_each(|diagonal| sheet.keep_off[diagonal][lane] ^= 1 << bit);
            }
        }
        sheet
    }

    /// The placements that are safe from a queen with these two diagonals. Without any, that is all of them.
    #[inline(always)]
    pub fn safe_from<B: Backend>(&self, backend: B, diagonals: Key) -> B::Vector {
        let mut safe = backend.load(&self.present);
        if diagonals != 0 {
            for diagonal in [diagonals.trailing_zeros(), diagonals.ilog2()] {
                safe = safe & backend.load(&self.keep_off[diagonal as usize]);
            }
        }
        safe
    }
}
