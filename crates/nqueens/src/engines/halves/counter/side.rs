//! Generating the keys of a half board, from tables of its two quarters.
//!
//! ```text
//! for each way to share the half's rows between its two quarters:
//!     for each near quarter, and each far quarter:
//!         if they share no diagonal: output near key | far key
//! ```
//!
//! The far quarters are tested a whole vector at a time.

use std::ops::Range;

use super::keys::KeyLayout;
use crate::board::{Masks, members};
use crate::engines::counting::subsets::subsets;
use crate::engines::halves::partial_boards::{Column, PartialBoards};
use crate::engines::halves::tuning::LOOK_AHEAD;
use crate::simd::{Backend, Records, Vector, kernel, lanes_below};

/// One side of a cut. A *quarter* fills half of the side's columns: those near the cut, or those far from it. It is a
/// record of four words:
///
/// ```text
///   words 0 and 1   the rows that its diagonals attack, in the column where the two quarters meet
///   words 2 and 3   its share of the key
/// ```
#[derive(Default)]
pub(super) struct Side {
    near: PartialBoards,
    far: PartialBoards,
    near_columns: usize,
    /// The rows that the tables cover.
    rows: u32,
    /// Scratch: every subset of a half's rows.
    subsets: Vec<u32>,
    /// Scratch: the near and far quarters for each way to share those rows.
    lists: Vec<[Range<usize>; 2]>,
}

impl Side {
    /// Builds the tables for `columns`, which run from the cut outwards, over these rows. Returns false if one
    /// would have more than `most` quarters.
    pub fn build<B: Backend>(
        &mut self,
        backend: B,
        board: &Masks,
        layout: &KeyLayout,
        columns: &[usize],
        rows: u32,
        most: usize,
    ) -> bool {
        // Queens that are fixed next to the cut add no quarters, so the rest is what has to be balanced.
        let fixed = columns.iter().take_while(|&&column| board.open[column].is_power_of_two()).count();
        let (near, far) = columns.split_at((columns.len() + fixed) / 2);
        self.near_columns = near.len();
        self.rows = rows;
        let seam = far.first().copied().unwrap_or(0);
        let towards_seam = |order: Vec<usize>| -> Vec<Column> {
            let next = order.iter().skip(1).chain([&seam]);
            let column = |(&column, &next): (&usize, &usize)| {
                Column::new(rows, board.open[column], column.abs_diff(next), |row| layout.key(row, column))
            };
            order.iter().zip(next).map(column).collect()
        };
        let width = rows.count_ones() as usize;
        self.near.build(backend, width, &towards_seam(near.to_vec()), most)
            && self.far.build(backend, width, &towards_seam(far.iter().rev().copied().collect()), most)
    }

    /// Appends the key of every half on exactly these rows. Returns false if they might be more than `most`.
    pub fn append_keys<B: Backend>(
        &mut self,
        backend: B,
        rows: u32,
        keys: &mut Records<2>,
        most: usize,
    ) -> bool {
        debug_assert!(rows & !self.rows == 0, "the tables cover these rows");
        self.subsets.clear();
        self.subsets.push(0);
        for (place, _) in members(self.rows).enumerate().filter(|(_, row)| rows >> row & 1 == 1) {
            let without = self.subsets.len();
            self.subsets.extend_from_within(..);
            self.subsets[without..].iter_mut().for_each(|subset| *subset |= 1 << place);
        }
        let all = self.subsets[self.subsets.len() - 1];
        let end = keys.len() + most;
        kernel!(backend, || {
            self.lists.clear();
            self.lists.extend(subsets(rows.count_ones() as usize, self.near_columns).map(|choice| {
                let near_rows = self.subsets[choice as usize];
                [self.near.on(near_rows), self.far.on(all ^ near_rows)]
            }));
            let (nears, fars) = (self.near.view(), self.far.view());
            for (index, [near, far]) in self.lists.iter().enumerate() {
                if let Some([near, far]) = self.lists.get(index + LOOK_AHEAD) {
                    nears.prefetch(near);
                    fars.prefetch(far);
                }
                let pairs = near.len().saturating_mul(far.len());
                if pairs > end - keys.len() {
                    return false;
                }
                let mut keys = keys.append(pairs);
                for at in far.clone().step_by(B::LANES) {
                    let lanes = lanes_below::<B>(far.end - at);
                    let far = fars.load(backend, at);
                    for at in near.clone() {
                        let near = nears.splat(backend, at);
                        let safe = (near[0] & far[1] | near[1] & far[0]).zero_lanes();
                        // We OR after compressing. In the other order, the compiler would compress both operands of
                        // each OR.
                        keys.push_mapped::<B>(
                            [far[2], far[3]],
                            safe & lanes,
                            #[inline(always)]
                            |word, far| far | near[2 + word],
                        );
                    }
                }
            }
            true
        })
    }
}
