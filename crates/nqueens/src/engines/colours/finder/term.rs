//! The solutions whose black queens take given rows.
//!
//! A *cell* is a choice of even columns and of odd columns for the black queens. For each cell that has both black and
//! white placements, we write one record, or several if a set has more than 32 placements. We then copy the record once
//! for every combination of the two colours. The two words of a colour go through these stages:
//!
//! ```text
//!   1.  │ tag of up to 32 placements on even columns │ a bit for each that has a partner │   copy for each bit
//!   2.  │ tag of one placement on even columns       │ a bit for each of its partners    │   copy for each bit
//!   3.  │ the path on even columns                   │ the path on odd columns           │
//! ```
//!
//! Each step runs over all records at once, so no branch depends on a single cell.

use super::partners::{PartnerBuffers, Partnered, Partners};
use super::placements::{EvenPlacements, EvenRange, OddPlacements};
use crate::board::members;
use crate::engines::colours::lattices::ODD;
use crate::engines::colours::scheme::BlackRows;
use crate::simd::{Backend, Records, Vector, kernel, lanes_below};

/// The placements of black, and those of white.
pub(super) type BothColours<'a> = [(&'a EvenPlacements, &'a OddPlacements); 2];

/// Some black placements on one set of even columns, and some white placements on the other even columns.
#[derive(Clone, Copy)]
struct RangePair {
    even: usize,
    /// As [`BlackRows::first_tie`].
    first_tie: usize,
    ranges: [EvenRange; 2],
}

/// Finds the solutions of one term after another, for one thread.
pub(super) struct TermFinder<B: Backend> {
    backend: B,
    buffers: [PartnerBuffers<B>; 2],
    range_pairs: Vec<RangePair>,
    /// Two words for black and two for white. They begin as a tag and its bits, and end as the paths on the even and
    /// the odd columns.
    solutions: Records<4>,
}

impl<B: Backend> TermFinder<B> {
    pub fn new(backend: B) -> Self {
        Self { backend, buffers: Default::default(), range_pairs: Vec::new(), solutions: Records::default() }
    }

    pub fn find(&mut self, rows: BlackRows<'_>, [black, white]: BothColours<'_>) -> &mut Records<4> {
        let Self {
            backend,
            buffers: [ref mut for_black, ref mut for_white],
            ref mut range_pairs,
            ref mut solutions,
        } = *self;
        solutions.truncate(0);
        let [even_sets, odd_sets] = rows.family.column_sets(rows.even);
        range_pairs.clear();
        for even in 0..even_sets {
            let first_tie = rows.first_tie(even);
            for black in black.0.ranges(even) {
                for white in white.0.ranges(even) {
                    range_pairs.push(RangePair { even, first_tie, ranges: [black, white] });
                }
            }
        }
        for group in 0..odd_sets.div_ceil(B::LANES) {
            kernel!(backend, || {
                let colours = [
                    Partners::new(backend, black, group, even_sets, for_black),
                    Partners::new(backend, white, group, even_sets, for_white),
                ];
                let done = solutions.len();
                for black in 0..colours[0].blocks() {
                    for white in 0..colours[1].blocks() {
                        let blocks = [colours[0].partnered(black), colours[1].partnered(white)];
                        add_cells(rows, group * B::LANES, range_pairs, blocks, solutions);
                    }
                }
                expand::<B, 0>(backend, &colours[0], solutions, done);
                expand::<B, 2>(backend, &colours[1], solutions, done);
            });
        }
        solutions
    }
}

/// Adds the cells that have solutions, among those with the sets of odd columns from `first_odd` on.
#[inline(always)]
fn add_cells<B: Backend>(
    rows: BlackRows<'_>,
    first_odd: usize,
    range_pairs: &[RangePair],
    [black, white]: [Partnered<'_, B>; 2],
    solutions: &mut Records<4>,
) {
    let counted = lanes_below::<B>(rows.family.column_sets(rows.even)[ODD] - first_odd);
    let mut solutions = solutions.append(range_pairs.len() * B::LANES);
    for &RangePair { even, first_tie, ranges } in range_pairs {
        let ([black_tags, black_bits], [white_tags, white_bits]) =
            (black.among(ranges[0]), white.among(ranges[1]));
        let mut cells = counted & !black_bits.min(white_bits).zero_lanes();
        if first_tie < first_odd + B::LANES {
            for lane in members(cells & !lanes_below::<B>(first_tie.saturating_sub(first_odd))) {
                cells ^= u32::from(!rows.wins_tie([even, first_odd + lane])) << lane;
            }
        }
        solutions.push::<B>([black_tags, black_bits, white_tags, white_bits], cells);
    }
}

/// Copies each record from `first` on, once for every pair of partners in one colour. That colour's two words start at
/// `WORD`.
#[inline(always)]
fn expand<B: Backend, const WORD: usize>(
    backend: B,
    colour: &Partners<'_, B>,
    solutions: &mut Records<4>,
    first: usize,
) {
    solutions.copy_for_each_bit(backend, WORD + 1, first);
    let [tags, bits] = solutions.words_mut([WORD, WORD + 1], first);
    colour.find_partners(tags, bits);
    solutions.copy_for_each_bit(backend, WORD + 1, first);
    let [tags, bits] = solutions.words_mut([WORD, WORD + 1], first);
    colour.find_paths(tags, bits);
}
