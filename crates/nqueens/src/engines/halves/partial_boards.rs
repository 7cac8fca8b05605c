//! Every way to fill a few columns, grouped by the set of rows that it uses.
//!
//! The table grows a column at a time. To get the partial boards on a set of rows, we take those on each set with one
//! row fewer, and add a queen on that row where she is safe. That is a filter over a list, with no backtracking.
//!
//! A partial board is a record:
//!
//! ```text
//!   word 0        the rows of the next column that it attacks along diagonals towards higher rows
//!   word 1        the same, towards lower rows
//!   words 2, 3    the caller's own: each is the OR of a tag for each of its queens
//! ```
//!
//! Two partial boards that grew towards each other clash if word 0 of one shares a bit with word 1 of the other.

use std::ops::Range;

use crate::board::{MAX_LINES, members};
use crate::engines::counting::subsets::{SubsetIndex, subsets};
use crate::simd::{Backend, Records, Vector, View, kernel};

const WORDS: usize = 4;

/// A column as the table sees it. Rows go by their place in the list of rows that are in play.
pub(crate) struct Column {
    open: u32,
    squares: [[u32; WORDS]; MAX_LINES],
    distance_to_next: u32,
}

impl Column {
    /// `rows` and `open` are sets of board rows. `tag(row)` gives the caller's words for a square.
    pub fn new(rows: u32, open: u32, distance_to_next: usize, tag: impl Fn(usize) -> [u32; 2]) -> Self {
        debug_assert!(distance_to_next < MAX_LINES);
        let mut column =
            Self { open: 0, squares: [[0; WORDS]; MAX_LINES], distance_to_next: distance_to_next as u32 };
        for (place, row) in members(rows).enumerate() {
            column.open |= (open >> row & 1) << place;
            column.squares[place][..2].fill(1 << row);
            column.squares[place][2..].copy_from_slice(&tag(row));
        }
        column
    }
}

/// The partial boards on some number of columns.
#[derive(Default)]
struct Level {
    records: Records<WORDS>,
    /// Where the records of each set start, and where the last ends.
    starts: Vec<u32>,
    /// The most records that any set has.
    longest: usize,
    set_index: SubsetIndex,
    /// How many columns, and so how many rows in a set.
    columns: usize,
}

#[derive(Default)]
pub(crate) struct PartialBoards {
    last: Level,
    spare: Level,
}

impl PartialBoards {
    /// Fills the table for `width` rows in play. Returns false, and leaves it unfit for use, if a level
    /// passes `most` records.
    pub fn build<B: Backend>(&mut self, backend: B, width: usize, columns: &[Column], most: usize) -> bool {
        debug_assert!(columns.len() <= width);
        kernel!(backend, || {
            self.last.reset(width, 0);
            self.last.records.append(1).push::<B>([backend.splat(0); WORDS], 1);
            self.last.end_set();
            for (column, size) in columns.iter().zip(1..) {
                let next = &mut self.spare;
                next.reset(width, size);
                for set in subsets(width, size) {
                    self.last.extend(backend, set, column, &mut next.records);
                    next.end_set();
                    if next.records.len() > most {
                        return false;
                    }
                }
                std::mem::swap(&mut self.last, &mut self.spare);
            }
            true
        })
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_, WORDS> {
        self.last.records.view()
    }

    /// Where the partial boards on exactly the rows of `set` are.
    #[inline(always)]
    pub fn on(&self, set: u32) -> Range<usize> {
        self.last.on(set)
    }
}

impl Level {
    fn reset(&mut self, width: usize, size: usize) {
        self.records.truncate(0);
        self.starts.clear();
        self.starts.push(0);
        self.longest = 0;
        self.set_index.reset(width, size);
        self.columns = size;
    }

    #[inline(always)]
    fn end_set(&mut self) {
        self.longest = self.longest.max(self.records.len() - self.starts[self.starts.len() - 1] as usize);
        self.starts.push(self.records.len() as u32);
    }

    #[inline(always)]
    fn on(&self, set: u32) -> Range<usize> {
        debug_assert_eq!(set.count_ones() as usize, self.columns);
        let bounds = &self.starts[self.set_index.of(set)..][..2];
        bounds[0] as usize..bounds[1] as usize
    }

    /// Appends the partial boards on `set` that fill one more column than this level does.
    #[inline(always)]
    fn extend<B: Backend>(&self, backend: B, set: u32, column: &Column, out: &mut Records<WORDS>) {
        let places = set & column.open;
        let distance = column.distance_to_next;
        let shorter = self.records.view();
        let mut out = out.append(self.longest * places.count_ones() as usize);
        for place in members(places) {
            let mut queen = [backend.splat(0); WORDS];
            for (vector, word) in queen.iter_mut().zip(column.squares[place]) {
                *vector = backend.splat(word);
            }
            out.sift(
                backend,
                shorter,
                self.on(set ^ 1 << place),
                #[inline(always)]
                |mut record| {
                    let safe = ((record[0] | record[1]) & queen[0]).zero_lanes();
                    for (vector, added) in record.iter_mut().zip(queen) {
                        *vector = *vector | added;
                    }
                    record[0] = record[0] << distance;
                    record[1] = record[1] >> distance;
                    (record, safe)
                },
            );
        }
    }
}
