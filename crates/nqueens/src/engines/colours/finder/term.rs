//! The solutions whose black queens take given rows.
//!
//! A *cell* is a set of even columns and one of odd columns for the black queens. Each cell where both colours have a
//! pair of placements becomes a record, which is then multiplied: once for each black placement on even columns that
//! has partners, once for each of its partners, and the same for white. So no branch depends on a single cell.

use super::partners::{Partnered, Partners, Workspace};
use super::placements::{Evens, Odds, Run};
use crate::board::members;
use crate::engines::colours::lattices::ODD;
use crate::engines::colours::scheme::BlackRows;
use crate::simd::{Backend, Records, Vector, kernel, lanes_below};

/// The placements of black, and those of white.
pub(super) type Placements<'a> = [(&'a Evens, &'a Odds); 2];

/// A run of black placements and one of white, on a set of even columns and on the others.
#[derive(Clone, Copy)]
struct Meeting {
    even: usize,
    /// As [`BlackRows::first_tie`].
    first_tie: usize,
    runs: [Run; 2],
}

/// One thread's means of finding the solutions of a term.
pub(super) struct TermFinder<B: Backend> {
    backend: B,
    workspaces: [Workspace<B>; 2],
    meetings: Vec<Meeting>,
    /// Two words for black and two for white. They begin as a tag and its bits, and end as the paths on the even and
    /// the odd columns.
    solutions: Records<4>,
}

impl<B: Backend> TermFinder<B> {
    pub fn new(backend: B) -> Self {
        Self { backend, workspaces: Default::default(), meetings: Vec::new(), solutions: Records::default() }
    }

    pub fn find(&mut self, rows: BlackRows<'_>, [black, white]: Placements<'_>) -> &mut Records<4> {
        let Self {
            backend,
            workspaces: [ref mut for_black, ref mut for_white],
            ref mut meetings,
            ref mut solutions,
        } = *self;
        solutions.truncate(0);
        let [even_sets, odd_sets] = rows.family.column_sets(rows.even);
        meetings.clear();
        for even in 0..even_sets {
            let first_tie = rows.first_tie(even);
            for black in black.0.runs(even) {
                for white in white.0.runs(even) {
                    meetings.push(Meeting { even, first_tie, runs: [black, white] });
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
                for black in 0..colours[0].sheets() {
                    for white in 0..colours[1].sheets() {
                        let sheets = [colours[0].partnered(black), colours[1].partnered(white)];
                        add_cells(rows, group * B::LANES, meetings, sheets, solutions);
                    }
                }
                multiply::<B, 0>(backend, &colours[0], solutions, done);
                multiply::<B, 2>(backend, &colours[1], solutions, done);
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
    meetings: &[Meeting],
    [black, white]: [Partnered<'_, B>; 2],
    solutions: &mut Records<4>,
) {
    let counted = lanes_below::<B>(rows.family.column_sets(rows.even)[ODD] - first_odd);
    let mut solutions = solutions.append(meetings.len() * B::LANES);
    for &Meeting { even, first_tie, runs } in meetings {
        let ([black_tags, black_bits], [white_tags, white_bits]) =
            (black.among(runs[0]), white.among(runs[1]));
        let mut cells = counted & !black_bits.min(white_bits).zero_lanes();
        if first_tie < first_odd + B::LANES {
            for lane in members(cells & !lanes_below::<B>(first_tie.saturating_sub(first_odd))) {
                cells ^= u32::from(!rows.wins_tie([even, first_odd + lane])) << lane;
            }
        }
        solutions.push::<B>([black_tags, black_bits, white_tags, white_bits], cells);
    }
}

/// Gives the records from `first` on each pair of the colour whose two words start at `WORD`.
#[inline(always)]
fn multiply<B: Backend, const WORD: usize>(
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
