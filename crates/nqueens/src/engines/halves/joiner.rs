//! Finding every way to fill the last columns of a board, by joining their two halves.
//!
//! ```text
//! for each way to share the free rows between the two sides:
//!     for each left half:
//!         for each right half:
//!             if they share no diagonal: output the two together
//! sort the output
//! ```
//!
//! The optimisations:
//!
//! 1. Replace the innermost loop with bit vectors. For each square of the left side, a vector says which right halves
//!    leave that square safe. The partners of a left half are the AND of the vectors for its queens.
//! 2. Drop the left halves without a partner, and then the empty lanes, before visiting any bit. Neither step branches.
//! 3. Keep each solution in one word, a [`Tail`], which is quick to sort.

use std::ops::Range;

use super::partial_boards::{Column, PartialBoards};
use crate::board::members;
use crate::engines::counting::subsets::subsets;
use crate::engines::listing::sort::sort_tails;
use crate::engines::listing::tail::{Tail, TailSearch, TailTask};
use crate::simd::{
    AnyBackend, Backend, MAX_LANES, Records, Vector, View, bit_planes, kernel, lanes_below, with_backend,
};

/// [`PartialBoards`] gives a half as three words: its diagonals in the two directions, and then its half [`Tail`].
const HALF_TAIL: usize = 2;

/// Up to this size the diagonals of a half, in both directions, fit one word.
const MAX_ONE_WORD_SIZE: usize = 16;

/// A search for boards of this size.
pub(crate) fn joiner(backend: AnyBackend, size: usize) -> Box<dyn TailSearch> {
    with_backend!(backend, backend => match size {
        ..=MAX_ONE_WORD_SIZE => Box::new(Joiner::<_, 2>::new(backend)),
        _ => Box::new(Joiner::<_, 3>::new(backend)),
    })
}

/// A right half has `W` words, of which the last is its half tail. On a small board, its diagonals in both directions
/// fit one word, so there is one word fewer to move and to transpose.
struct Joiner<B: Backend, const W: usize> {
    backend: B,
    /// Each side without the column next to the cut, which is added for one set of rows at a time.
    tables: [PartialBoards<3>; 2],
    /// Of a left half only the half tail matters.
    lefts: Records<1>,
    rights: Records<W>,
    /// For each left half that has any partner: the bits of its partners, and its half tail.
    matched: Vec<(B::Vector, u32)>,
    /// For each lane of those bits that is not empty: the bits, the number of the lane, and the left half tail.
    hits: Records<3>,
    sorting_space: Vec<Tail>,
}

/// The left side of a task.
struct LeftSide {
    columns: usize,
    /// The board row of each free row.
    rows: [usize; Tail::MAX_WIDTH],
}

/// For each column of the left side and each free row, the right halves that leave that square safe.
type SafeRights<V> = [[V; Tail::MAX_WIDTH]; Tail::MAX_HALF_WIDTH];

impl<B: Backend, const W: usize> TailSearch for Joiner<B, W> {
    fn search(&mut self, task: &TailTask, tails: &mut Vec<Tail>) {
        debug_assert!(W == 3 || task.board.size <= MAX_ONE_WORD_SIZE);
        let backend = self.backend;
        let (first, end) = (task.head.len(), task.board.size);
        let width = task.width();
        let rows = task.free_rows();
        tails.clear();
        if width < 2 {
            if width == 0 || task.board.open[first] != 0 {
                tails.push(Tail::default());
            }
            return;
        }
        // Both halves state their diagonals at the first column of the right half.
        let cut = first + width.div_ceil(2);
        let column = |index: usize, origin: usize, distance_to_next| {
            let tag = |place, _| [Tail::half(index - origin, place)];
            Column::new(rows, task.board.open[index], distance_to_next, tag)
        };
        let sides: [Vec<_>; 2] = [
            (first..cut).map(|index| column(index, first, 1)).collect(),
            (cut..end).rev().map(|index| column(index, cut, usize::from(index > cut))).collect(),
        ];
        for (table, side) in self.tables.iter_mut().zip(&sides) {
            table.build(backend, width, &side[..side.len() - 1], usize::MAX);
        }
        let mut left = LeftSide { columns: cut - first, rows: [0; Tail::MAX_WIDTH] };
        members(rows).zip(&mut left.rows).for_each(|(row, slot)| *slot = row);

        kernel!(backend, || {
            // A constant, so that the loop over the columns is unrolled. The left side may have fewer columns. Their
            // entries in `safe` then stay all ones, and so change nothing.
            let most_columns = if W == 2 { Tail::MAX_HALF_WIDTH - 1 } else { Tail::MAX_HALF_WIDTH };
            debug_assert!(left.columns <= most_columns);
            let mut safe = [[backend.splat(u32::MAX); Tail::MAX_WIDTH]; Tail::MAX_HALF_WIDTH];
            // In the order of the right side's table, which is the larger and is then read from front to back.
            // Prefetching would cost as much as it saves.
            for right_set in subsets(width, end - cut) {
                let set = right_set ^ ((1 << width) - 1);
                let Self { tables, lefts, rights, .. } = self;
                let [left_inner, right_inner] = sides.each_ref().map(|side| &side[side.len() - 1]);
                lefts.truncate(0);
                tables[0].extend(backend, set, left_inner, lefts, |half| [half[HALF_TAIL]]);
                if lefts.len() == 0 {
                    continue;
                }
                rights.truncate(0);
                tables[1].extend(
                    backend,
                    right_set,
                    right_inner,
                    rights,
                    #[inline(always)]
                    |half| pack(backend, half),
                );
                for start in (0..rights.len()).step_by(32 * B::LANES) {
                    let block = start..rights.len().min(start + 32 * B::LANES);
                    let present = left.tabulate(backend, set, rights.view(), block.clone(), &mut safe);
                    find_hits(
                        backend,
                        lefts.word(0),
                        &safe[..most_columns],
                        present,
                        &mut self.matched,
                        &mut self.hits,
                    );
                    add_tails::<B>(&self.hits, &rights.word(W - 1)[block], left.columns, tails);
                }
            }
        });
        sort_tails(backend, tails, 0, &mut self.sorting_space);
    }
}

impl<B: Backend, const W: usize> Joiner<B, W> {
    fn new(backend: B) -> Self {
        Self {
            backend,
            tables: Default::default(),
            lefts: Records::default(),
            rights: Records::default(),
            matched: Vec::new(),
            hits: Records::default(),
            sorting_space: Vec::new(),
        }
    }
}

/// Packs a right half into `W` words.
///
/// ```text
///   W = 3   word 0   the diagonals towards lower rows
///           word 1   the diagonals towards higher rows
///           word 2   the half tail
///
///   W = 2   word 0   bits 0 to 15: towards lower rows; bits 16 to 31: towards higher rows
///           word 1   the half tail
/// ```
#[inline(always)]
fn pack<B: Backend, const W: usize>(
    backend: B,
    [to_higher, to_lower, half_tail]: [B::Vector; 3],
) -> [B::Vector; W] {
    let mut words = [half_tail; W];
    if W == 2 {
        words[0] = to_higher << 16 | to_lower & backend.splat(0xffff);
    } else {
        words[0] = to_lower;
        words[1] = to_higher;
    }
    words
}

impl LeftSide {
    /// Fills `safe` for the rows of `set`, and returns the bits that stand for a right half of `block`.
    #[inline(always)]
    fn tabulate<B: Backend, const W: usize>(
        &self,
        backend: B,
        set: u32,
        rights: View<W>,
        block: Range<usize>,
        safe: &mut SafeRights<B::Vector>,
    ) -> B::Vector {
        debug_assert!(block.len() <= 32 * B::LANES && set.count_ones() as usize == self.columns);
        let (none, all) = (backend.splat(0), backend.splat(u32::MAX));
        let mut planes = [[none; 32]; 2];
        for (index, at) in (0..32).zip(block.clone().step_by(B::LANES)) {
            for (planes, word) in planes[..W - 1].iter_mut().zip(rights.load(backend, at)) {
                planes[index] = word;
            }
        }
        // After this transposition, right half i of the block is bit i / LANES of lane i % LANES. Plane r of a
        // direction says which right halves hold the diagonal that crosses the cut in row r.
        for planes in &mut planes[..W - 1] {
            bit_planes(backend, planes);
        }
        let per_direction = 16 * (W - 1);
        let (to_lower, to_higher) = planes.as_flattened()[..2 * per_direction].split_at(per_direction);
        for place in members(set) {
            let row = self.rows[place % Tail::MAX_WIDTH];
            for (column, safe) in safe[..self.columns].iter_mut().enumerate() {
                // The two diagonals of this square cross the cut that many rows below it, and above it.
                let distance = self.columns - column;
                let from_below = to_lower.get(row + distance).copied().unwrap_or(none);
                let from_above = to_higher.get(row.wrapping_sub(distance)).copied().unwrap_or(none);
                safe[place % Tail::MAX_WIDTH] = (from_below | from_above) ^ all;
            }
        }
        let mut present = [0; MAX_LANES];
        for (lane, bits) in present[..B::LANES].iter_mut().enumerate() {
            let halves_in_lane = (block.len() + B::LANES - 1 - lane) / B::LANES;
            *bits = ((1u64 << halves_in_lane) - 1) as u32;
        }
        backend.load(&present)
    }
}

/// Writes a record to `hits` for each lane in which a left half has partners.
#[inline(always)]
fn find_hits<B: Backend>(
    backend: B,
    lefts: &[u32],
    safe: &[[B::Vector; Tail::MAX_WIDTH]],
    present: B::Vector,
    matched: &mut Vec<(B::Vector, u32)>,
    hits: &mut Records<3>,
) {
    let every_lane = lanes_below::<B>(B::LANES);
    if matched.len() < lefts.len() {
        matched.resize(lefts.len(), (present, 0));
    }
    // Most left halves have no partner. Dropping those first is cheaper than dropping their lanes one by one.
    let matched = &mut matched[..lefts.len()];
    let mut len = 0;
    for &left in lefts {
        let mut partners = present;
        for (column, safe) in safe.iter().enumerate() {
            partners = partners & safe[Tail::place_in_half(left, column)];
        }
        matched[len] = (partners, left);
        len += usize::from(partners.zero_lanes() != every_lane);
    }
    let lanes = backend.load(&std::array::from_fn::<_, MAX_LANES, _>(|lane| lane as u32));
    hits.truncate(0);
    let mut hits = hits.append(len * B::LANES);
    for &(partners, left) in &matched[..len] {
        hits.push::<B>([partners, lanes, backend.splat(left)], partners.zero_lanes() ^ every_lane);
    }
}

/// Adds a tail for each bit of each hit.
#[inline(always)]
fn add_tails<B: Backend>(hits: &Records<3>, rights: &[u32], left_columns: usize, tails: &mut Vec<Tail>) {
    for ((&partners, &lane), &left) in hits.word(0).iter().zip(hits.word(1)).zip(hits.word(2)) {
        for bit in members(partners) {
            let right = rights[bit * B::LANES + lane as usize];
            tails.push(Tail::from_sides(left, left_columns, right));
        }
    }
}
