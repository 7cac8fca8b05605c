//! Listing all placements of a lattice on given rows, grouped by the set of columns that they take.
//!
//! We cut the rows into up to three *parts*, and list the placements of each part in advance, adding one row at a time.
//! A whole placement is then one placement of each part, where the three share no column and no diagonal. The first
//! part gets as many rows as the memory allows, so the other two have few placements.

use std::ops::Range;

use crate::board::members;
use crate::engines::colours::lattices::{Key, LatticeRow, MAX_QUEENS, MAX_WIDTH};
use crate::engines::counting::subsets::{SubsetIndex, subsets, subsets_of};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::{Backend, Records, Vector, kernel};

/// A placement is four words. The first two are its *key*, the diagonals that its queens hold. The last two have its
/// *path*, the column of each queen in four bits.
///
/// ```text
///   bit     31                                0
///   BUSY    │ the 32 busiest diagonals        │
///   QUIET   │ the other diagonals             │
///   PATH    │ 7 │ 6 │ 5 │ 4 │  3 │  2 │ 1 │ 0 │    the columns of queens 0 to 7
///   REST    │ number of set │ 11 │ 10 │ 9 │ 8 │    its set of columns, and queens 8 to 11
/// ```
pub(crate) const BUSY: usize = 0;
pub(crate) const QUIET: usize = 1;
pub(crate) const PATH: usize = 2;
pub(super) const REST: usize = 3;
pub(super) const WORDS: usize = 4;

/// Where `REST` has the number of the set.
pub(super) const SET_SHIFT: u32 = 16;

pub(super) const QUEEN_BITS: usize = MAX_WIDTH.ilog2() as usize;

/// The most queens that a path of one word holds.
pub(super) const QUEENS_IN_A_PATH: usize = u32::BITS as usize / QUEEN_BITS;

/// The most rows in a part. Its paths must fit one word.
const MAX_PART_ROWS: usize = QUEENS_IN_A_PATH;

/// A part with this many rows fits any budget, and three such hold all queens.
const SMALL_PART_ROWS: usize = MAX_QUEENS / 3;

/// The placements on some consecutive sets of columns.
#[derive(Default)]
pub(crate) struct PlacementList {
    pub records: Records<WORDS>,
    /// The placements of set i are those in `bounds[i]..bounds[i + 1]`.
    pub bounds: Vec<u32>,
}

impl PlacementList {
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

/// Every placement on some rows, grouped by their sets of columns. These placements have no `REST` word.
#[derive(Default)]
struct Part {
    records: Records<3>,
    bounds: Vec<u32>,
    set_index: SubsetIndex,
    queens: usize,
}

impl Part {
    #[inline(always)]
    fn on(&self, columns: u32) -> Range<usize> {
        let index = self.set_index.of(columns);
        self.bounds[index] as usize..self.bounds[index + 1] as usize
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
        self.set_index.reset(width, queens);
        self.queens = queens;
    }

    /// Resets the part to no rows. It then has one placement, the empty one.
    fn start<B: Backend>(&mut self, backend: B, width: usize) {
        self.clear(width, 0);
        self.records.append(1).push::<B>([backend.splat(0); 3], 1);
        self.bounds.push(1);
    }

    /// The most placements that there can be with one more row.
    fn most_when_longer(&self, width: usize) -> usize {
        self.records.len() * (width - self.queens)
    }

    /// Fills the part with each placement of `shorter`, extended by a queen on `row` in every possible way.
    #[inline(always)]
    fn lengthen<B: Backend>(&mut self, backend: B, shorter: &Self, row: &LatticeRow, width: usize) {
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
    list: PlacementList,
    /// How many placements the list has memory for.
    room: usize,
}

impl Lister {
    /// Gets ready to list the placements on these rows. The first part grows while it is within `most` placements.
    pub fn prepare<B: Backend>(&mut self, backend: B, rows: &[LatticeRow], width: usize, most: usize) {
        debug_assert!(rows.len() <= MAX_QUEENS && rows.len() <= width);
        let Self { parts: [first, second, third], scratch, .. } = self;
        let mut lengthen = |part: &mut Part, row| {
            std::mem::swap(part, scratch);
            kernel!(backend, || part.lengthen(backend, scratch, row, width));
        };
        first.start(backend, width);
        // The first part never takes the last row. So whole placements are made only for the sets that `list` is asked
        // for.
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

    /// Lists the placements on each of `sets`, and numbers those sets from `first_number`. It stops before the first
    /// set that would take the list past `most` placements.
    pub fn list<B: Backend>(
        &mut self,
        backend: B,
        sets: &[u32],
        first_number: usize,
        most: usize,
        monitor: &Monitor,
    ) -> Result<&PlacementList> {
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

    /// Adds the sets that the list still lacks. If a set does not fit in `room`, it stops in the middle of that set.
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
