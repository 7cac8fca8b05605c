//! Listing the placements of a lattice on some rows, filed by their sets of columns.
//!
//! The rows are cut into up to three parts, whose placements are listed for every set of columns, a row at a time. A
//! whole placement is then one of each part, on different columns and diagonals. The first part is as long as memory
//! allows; the others have few placements.

use std::ops::Range;

use crate::board::members;
use crate::engines::colours::lattices::{Key, MAX_QUEENS, MAX_WIDTH, Row};
use crate::engines::counting::subsets::{Ranks, subsets, subsets_of};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::{Backend, Records, Vector, kernel};

/// The words of a placement. The first two are its key.
///
/// ```text
///   BUSY    the 32 diagonals on which the lattices clash most
///   QUIET   the other diagonals
///   PATH    │ 7 │ 6 │ 5 │ 4 │  3 │  2 │ 1 │ 0 │    Four bits for each queen give her column.
///   REST    │ number of set │ 11 │ 10 │ 9 │ 8 │
/// ```
pub(crate) const BUSY: usize = 0;
pub(crate) const QUIET: usize = 1;
pub(crate) const PATH: usize = 2;
pub(super) const REST: usize = 3;
pub(super) const WORDS: usize = 4;

/// Where `REST` has the number of the set.
pub(super) const SET_SHIFT: u32 = 16;

pub(super) const QUEEN_BITS: usize = MAX_WIDTH.ilog2() as usize;

/// The rows of a part whose path fits one word.
const MAX_PART_ROWS: usize = 32 / QUEEN_BITS;

/// A part with this many rows fits any budget, and three such hold all queens.
const SMALL_PART_ROWS: usize = MAX_QUEENS / 3;

/// The placements on some consecutive sets of columns.
#[derive(Default)]
pub(crate) struct List {
    pub records: Records<WORDS>,
    /// The placements of the i-th set run from the i-th of these to the next.
    pub bounds: Vec<u32>,
}

impl List {
    pub fn sets(&self) -> usize {
        self.bounds.len() - 1
    }
}

/// A placement on some of the rows.
#[derive(Clone, Copy)]
struct Partial {
    key: Key,
    path: u64,
}

/// Every placement on some rows, filed by the rank of its set of columns. It has no `REST`.
#[derive(Default)]
struct Part {
    records: Records<3>,
    bounds: Vec<u32>,
    ranks: Ranks,
    queens: usize,
}

impl Part {
    #[inline(always)]
    fn on(&self, columns: u32) -> Range<usize> {
        let rank = self.ranks.of(columns);
        self.bounds[rank] as usize..self.bounds[rank + 1] as usize
    }

    #[inline(always)]
    fn each(&self, columns: u32) -> impl Iterator<Item = Partial> {
        let range = self.on(columns);
        let word = |word| &self.records.word(word)[range.clone()];
        let (busy, quiet, path) = (word(BUSY), word(QUIET), word(PATH));
        let keys = busy.iter().zip(quiet).map(|(&busy, &quiet)| Key::from(busy) | Key::from(quiet) << 32);
        keys.zip(path).map(|(key, &path)| Partial { key, path: path.into() })
    }

    fn clear(&mut self, width: usize, queens: usize) {
        self.records.truncate(0);
        self.bounds.clear();
        self.bounds.push(0);
        self.ranks.reset(width, queens);
        self.queens = queens;
    }

    /// Becomes the one placement on no rows.
    fn start<B: Backend>(&mut self, backend: B, width: usize) {
        self.clear(width, 0);
        self.records.append(1).push::<B>([backend.splat(0); 3], 1);
        self.bounds.push(1);
    }

    /// The most placements that there can be with one more row.
    fn most_when_longer(&self, width: usize) -> usize {
        self.records.len() * (width - self.queens)
    }

    /// Becomes the placements of `shorter` with a queen on one more row.
    #[inline(always)]
    fn lengthen<B: Backend>(&mut self, backend: B, shorter: &Self, row: &Row, width: usize) {
        self.clear(width, shorter.queens + 1);
        let mut records = self.records.append(shorter.most_when_longer(width));
        let from = shorter.records.view();
        for columns in subsets(width, self.queens) {
            for column in members(columns & row.open) {
                let path = (column as u64) << (QUEEN_BITS * shorter.queens);
                let [busy, quiet, path, _] = splat(backend, row.keys[column % MAX_WIDTH], path);
                records.sift(
                    backend,
                    from,
                    shorter.on(columns ^ 1 << column),
                    #[inline(always)]
                    |old| {
                        let safe = (old[BUSY] & busy | old[QUIET] & quiet).zero_lanes();
                        ([old[BUSY] | busy, old[QUIET] | quiet, old[PATH] | path], safe)
                    },
                );
            }
            self.bounds.push(records.added() as u32);
        }
    }
}

#[inline(always)]
fn splat<B: Backend>(backend: B, key: Key, path: u64) -> [B::Vector; WORDS] {
    [
        backend.splat(key as u32),
        backend.splat((key >> 32) as u32),
        backend.splat(path as u32),
        backend.splat((path >> 32) as u32),
    ]
}

#[derive(Default)]
pub(crate) struct Lister {
    parts: [Part; 3],
    scratch: Part,
    list: List,
    /// How many placements the list has memory for.
    room: usize,
}

impl Lister {
    /// Gets ready to list the placements on these rows. The first part grows while it is within `most` placements.
    pub fn prepare<B: Backend>(&mut self, backend: B, rows: &[Row], width: usize, most: usize) {
        debug_assert!(rows.len() <= MAX_QUEENS && rows.len() <= width);
        let Self { parts: [first, second, third], scratch, .. } = self;
        let mut lengthen = |part: &mut Part, row| {
            std::mem::swap(part, scratch);
            kernel!(backend, || part.lengthen(backend, scratch, row, width));
        };
        first.start(backend, width);
        // The last row is left to `list`, which is asked for only some of the sets.
        for row in rows[..rows.len().saturating_sub(1)].iter().take(MAX_PART_ROWS) {
            if first.queens >= SMALL_PART_ROWS && first.most_when_longer(width) > most {
                break;
            }
            lengthen(first, row);
        }
        let mut later_rows = rows[first.queens..].chunks(SMALL_PART_ROWS);
        for part in [second, third] {
            part.start(backend, width);
            later_rows.next().into_iter().flatten().for_each(|row| lengthen(part, row));
        }
    }

    /// Lists sets of columns, which it numbers from `first_number`, for as long as they fit within `most` placements.
    pub fn list<B: Backend>(
        &mut self,
        backend: B,
        sets: &[u32],
        first_number: usize,
        most: usize,
        monitor: &Monitor,
    ) -> Result<&List> {
        self.list.records.truncate(0);
        self.list.bounds.clear();
        self.list.bounds.push(0);
        loop {
            let room = self.room.min(most);
            kernel!(backend, || self.add_sets(backend, sets, first_number, room, monitor))?;
            self.list.records.truncate(self.list.bounds[self.list.sets()] as usize);
            if self.list.sets() == sets.len() || room == most {
                return Ok(&self.list);
            }
            self.room = (room + room / 2 + 1024).min(most);
        }
    }

    /// Goes on with the sets that the list lacks, and stops within the first that there is no room for.
    #[inline(always)]
    fn add_sets<B: Backend>(
        &mut self,
        backend: B,
        sets: &[u32],
        first_number: usize,
        room: usize,
        monitor: &Monitor,
    ) -> Result<()> {
        let [first, second, third] = &self.parts;
        let from = first.records.view();
        let (second_shift, third_shift) =
            (QUEEN_BITS * first.queens, QUEEN_BITS * (first.queens + second.queens));
        let (len, done) = (self.list.records.len(), self.list.sets());
        let mut records = self.list.records.append(room - len);
        for (&columns, number) in sets.iter().zip(first_number as u64..).skip(done) {
            monitor.check()?;
            for third_columns in subsets_of(columns, third.queens) {
                for last in third.each(third_columns) {
                    let last_path = number << (32 + SET_SHIFT) | last.path << third_shift;
                    for second_columns in subsets_of(columns ^ third_columns, second.queens) {
                        let firsts = first.on(columns ^ third_columns ^ second_columns);
                        for middle in second.each(second_columns).filter(|middle| middle.key & last.key == 0)
                        {
                            if len + records.added() + firsts.len() > room {
                                return Ok(());
                            }
                            let [busy, quiet, path, rest] = splat(
                                backend,
                                middle.key | last.key,
                                last_path | middle.path << second_shift,
                            );
                            records.sift(
                                backend,
                                from,
                                firsts.clone(),
                                #[inline(always)]
                                |first| {
                                    let safe = (first[BUSY] & busy | first[QUIET] & quiet).zero_lanes();
                                    (
                                        [first[BUSY] | busy, first[QUIET] | quiet, first[PATH] | path, rest],
                                        safe,
                                    )
                                },
                            );
                        }
                    }
                }
            }
            self.list.bounds.push((len + records.added()) as u32);
        }
        Ok(())
    }
}
