//! Finding every way to fill the last columns of a board, by joining their two halves.
//!
//! For each way to deal the free rows between the halves, the right halves become bit vectors: for each square
//! of the left side, the right halves that leave it safe. A left half is then an AND of a few such vectors,
//! and each bit that survives is a solution.

use std::ops::Range;

use super::sort::sort_tails;
use crate::join::{Column, Masks, Placements, Records, View, bit_planes, lanes_below, members, subsets};
use crate::simd::{Backend, MAX_LANES, Vector};

/// The most columns of a half: its path must fit a word.
const MAX_HALF: usize = 8;

/// A half is its two words of diagonals and its path: for each column, four bits that give the place of the
/// queen's row among the free rows. The first column is in the highest bits.
const PATH: usize = 2;

/// A board on which every column before the tail has its queen.
pub(super) struct Task {
    pub board: Masks,
    /// The rows of those queens, from 1.
    pub head: Vec<u32>,
}

impl Task {
    pub fn free_rows(&self) -> u32 {
        self.head.iter().fold(self.board.all_rows(), |rows, row| rows ^ 1 << (row - 1))
    }
}

/// A [`Joiner`] for whichever back end.
pub(super) trait TailSearch: Send {
    /// Replaces `tails` with those that complete the task, in order. Each is a path, from bit 63 down.
    fn search(&mut self, task: &Task, tails: &mut Vec<u64>);
}

pub(super) struct Joiner<B: Backend> {
    backend: B,
    /// Each side without the column next to the cut, which is added for one set of rows at a time.
    tables: [Placements<3>; 2],
    halves: [Records<3>; 2],
    /// The surviving bits of left halves that have any, with their paths.
    matched: Vec<(B::Vector, u32)>,
    /// Surviving bits, each with its lane and the path of its left half.
    hits: Records<3>,
    sorting_space: Vec<u64>,
}

/// The left side of a task.
struct LeftSide {
    columns: usize,
    /// The board row of each free row.
    rows: [usize; 16],
    /// Whether both words of diagonals fit in one, which saves a transposition.
    narrow: bool,
}

/// For each column of the left side and each free row, the right halves that leave that square safe.
type Safe<V> = [[V; 16]; MAX_HALF];

impl<B: Backend> TailSearch for Joiner<B> {
    fn search(&mut self, task: &Task, tails: &mut Vec<u64>) {
        let (backend, first, end) = (self.backend, task.head.len(), task.board.size);
        let (width, rows) = (end - first, task.free_rows());
        tails.clear();
        if width < 2 {
            tails.extend((width == 0 || task.board.open[first] != 0).then_some(0));
            return;
        }
        // Both halves state their diagonals at the first column of the right half.
        let cut = first + width.div_ceil(2);
        let column = |index: usize, origin: usize, distance_to_next| {
            let tag = |place, _| [(place as u32) << (28 - 4 * (index - origin))];
            Column::new(rows, task.board.open[index], distance_to_next, tag)
        };
        let sides: [Vec<_>; 2] = [
            (first..cut).map(|index| column(index, first, 1)).collect(),
            (cut..end).rev().map(|index| column(index, cut, usize::from(index > cut))).collect(),
        ];
        for (table, side) in self.tables.iter_mut().zip(&sides) {
            table.build(backend, width, &side[..side.len() - 1], usize::MAX);
        }
        let mut left = LeftSide { columns: cut - first, rows: [0; 16], narrow: end <= 16 };
        members(rows).zip(&mut left.rows).for_each(|(row, slot)| *slot = row);

        backend.enter(
            #[inline(always)]
            || {
                let mut safe = [[backend.splat(u32::MAX); 16]; MAX_HALF];
                'sets: for set in subsets(width, left.columns) {
                    for (side, set) in [(0, set), (1, set ^ ((1 << width) - 1))] {
                        let (half, inner) = (&mut self.halves[side], &sides[side][sides[side].len() - 1]);
                        half.truncate(0);
                        self.tables[side].extend(backend, set, inner, half);
                        if half.len() == 0 {
                            continue 'sets;
                        }
                    }
                    let [lefts, rights] = &self.halves;
                    for start in (0..rights.len()).step_by(32 * B::LANES) {
                        let block = start..rights.len().min(start + 32 * B::LANES);
                        let present = left.tabulate(backend, set, (rights.view(), block.clone()), &mut safe);
                        find_hits(
                            backend,
                            lefts.word(PATH),
                            &safe,
                            present,
                            &mut self.matched,
                            &mut self.hits,
                        );
                        spell_out::<B>(&self.hits, &rights.word(PATH)[block], left.columns, tails);
                    }
                }
            },
        );
        sort_tails(tails, &mut self.sorting_space);
    }
}

impl<B: Backend> Joiner<B> {
    pub fn new(backend: B) -> Self {
        let (tables, halves, matched, hits, sorting_space) = Default::default();
        Self { backend, tables, halves, matched, hits, sorting_space }
    }
}

impl LeftSide {
    /// Fills `safe` for the rows of `set`, and returns the bits that stand for a right half of `block`.
    #[inline(always)]
    fn tabulate<B: Backend>(
        &self,
        backend: B,
        set: u32,
        (rights, block): (View<3>, Range<usize>),
        safe: &mut Safe<B::Vector>,
    ) -> B::Vector {
        let (none, all) = (backend.splat(0), backend.splat(u32::MAX));
        let mut planes = [[none; 32]; 2];
        for (index, at) in (0..32).zip(block.clone().step_by(B::LANES)) {
            let [to_higher, to_lower, _] = rights.load(backend, at);
            if self.narrow {
                planes[0][index] = to_higher << 16 | to_lower & backend.splat(0xffff);
            } else {
                (planes[0][index], planes[1][index]) = (to_lower, to_higher);
            }
        }
        let lines = if self.narrow { 16 } else { 32 };
        for planes in &mut planes[..lines / 16] {
            bit_planes(backend, planes);
        }
        let (to_lower, to_higher) = planes.as_flattened()[..2 * lines].split_at(lines);
        for place in members(set) {
            let row = self.rows[place % 16];
            for (column, safe) in safe[..self.columns].iter_mut().enumerate() {
                let distance = self.columns - column;
                let from_below = to_lower.get(row + distance).copied().unwrap_or(none);
                let from_above = to_higher.get(row.wrapping_sub(distance)).copied().unwrap_or(none);
                safe[place % 16] = (from_below | from_above) ^ all;
            }
        }
        let mut present = [0; MAX_LANES];
        for (lane, bits) in present[..B::LANES].iter_mut().enumerate() {
            *bits = ((1u64 << ((block.len() + B::LANES - 1 - lane) / B::LANES)) - 1) as u32;
        }
        backend.load(&present)
    }
}

#[inline(always)]
fn find_hits<B: Backend>(
    backend: B,
    paths: &[u32],
    safe: &Safe<B::Vector>,
    present: B::Vector,
    matched: &mut Vec<(B::Vector, u32)>,
    hits: &mut Records<3>,
) {
    let every_lane = lanes_below::<B>(B::LANES);
    if matched.len() < paths.len() {
        matched.resize(paths.len(), (present, 0));
    }
    // Most left halves have no partner, so drop those before the dearer step of dropping lanes.
    let (matched, mut len) = (&mut matched[..paths.len()], 0);
    for &path in paths {
        let mut partners = present;
        for (column, safe) in safe.iter().enumerate() {
            partners = partners & safe[(path >> (28 - 4 * column)) as usize % 16];
        }
        matched[len] = (partners, path);
        len += usize::from(partners.zero_lanes() != every_lane);
    }
    let lanes = backend.load(&std::array::from_fn::<_, MAX_LANES, _>(|lane| lane as u32));
    hits.truncate(0);
    let mut hits = hits.append(len * B::LANES);
    for &(partners, path) in &matched[..len] {
        hits.push::<B>([partners, lanes, backend.splat(path)], partners.zero_lanes() ^ every_lane);
    }
}

#[inline(always)]
fn spell_out<B: Backend>(hits: &Records<3>, right_paths: &[u32], left_columns: usize, tails: &mut Vec<u64>) {
    for ((&partners, &lane), &left) in hits.word(0).iter().zip(hits.word(1)).zip(hits.word(PATH)) {
        for bit in members(partners) {
            let right = right_paths[bit * B::LANES + lane as usize];
            tails.push(u64::from(left) << 32 | u64::from(right) << (32 - 4 * left_columns));
        }
    }
}
