//! The placements of the four lattices, for the black rows that the finder is working on.

use std::collections::HashMap;

use crate::engines::colours::counter::Cell;
use crate::engines::colours::lattices::{BLACK, EVEN, Lattice, ODD, WHITE};
use crate::engines::colours::lists::{BUSY, Lister, PATH, PlacementList, QUEEN_BITS, QUIET};
use crate::engines::colours::scheme::{BlackRows, Numbering};
use crate::engines::colours::tuning::EVEN_ROWS_AT_ONCE;
use crate::error::{Error, Result};
use crate::machine::Monitor;
use crate::simd::Backend;

/// The most queens that a path of one word holds.
pub(super) const QUEENS_IN_A_PATH: usize = u32::BITS as usize / QUEEN_BITS;

/// This many placements can be read at once, from any position.
pub(super) const SLACK: usize = 32;

/// The most placements of one lattice. Sixteen bits must be able to number them.
const MAX_PLACEMENTS: usize = u16::MAX as usize;

/// A list of placements may take this share of the memory. The lister needs about five times as much to make it.
const SHARE_OF_A_LIST: usize = 20;

/// Where the placements on one set of columns are.
#[derive(Clone, Copy)]
pub(super) struct SetRange {
    pub start: u16,
    pub len: u16,
    /// A bit for each of the first 32.
    pub bits: u32,
}

impl SetRange {
    #[inline(always)]
    pub fn new(start: u16, len: u16) -> Self {
        Self { start, len, bits: !u32::MAX.unbounded_shl(len.into()) }
    }

    /// What is left of the range after so many placements, if anything is.
    #[inline(always)]
    pub fn after(self, skipped: usize) -> Option<Self> {
        (usize::from(self.len) > skipped)
            .then(|| Self::new(self.start + skipped as u16, self.len - skipped as u16))
    }
}

/// The placements of one lattice on given rows, grouped by their sets of columns.
pub(super) struct Placements {
    /// The words `BUSY`, `QUIET` and `PATH` of each placement. Each array has [`SLACK`] at its end.
    words: [Vec<u32>; 3],
    sets: Vec<SetRange>,
    /// The most placements on one set.
    pub longest: usize,
    /// The quiet diagonals that any placement holds.
    pub quiet: u32,
    pub row_parity: usize,
    pub column_parity: usize,
    /// The rows that its queens take, in the order in which a path has them.
    pub rows: u32,
}

impl Placements {
    fn new(list: &PlacementList, [row_parity, column_parity]: [usize; 2], rows: u32) -> Self {
        let words = [BUSY, QUIET, PATH].map(|word| [list.records.word(word), &[0; SLACK]].concat());
        let sets = Vec::from_iter(
            list.bounds.windows(2).map(|set| SetRange::new(set[0] as u16, (set[1] - set[0]) as u16)),
        );
        let longest = sets.iter().map(|set| set.len).max().unwrap_or(0).into();
        let quiet = words[QUIET].iter().fold(0, |all, quiet| all | quiet);
        Self { words, sets, longest, quiet, row_parity, column_parity, rows }
    }

    fn bytes(&self) -> usize {
        self.words.len() * size_of_val(&self.words[PATH][..]) + size_of_val(&self.sets[..])
    }

    #[inline(always)]
    pub fn view(&self) -> PlacementView<'_> {
        let [busy, quiet, paths] = &self.words;
        let words = [busy, &quiet[..busy.len()], &paths[..busy.len()]];
        PlacementView { words, sets: &self.sets, column_parity: self.column_parity }
    }
}

/// What a kernel needs of [`Placements`]. Its words are equally long, so one bounds check serves all.
#[derive(Clone, Copy)]
pub(super) struct PlacementView<'a> {
    pub words: [&'a [u32]; 3],
    sets: &'a [SetRange],
    column_parity: usize,
}

impl<'a> PlacementView<'a> {
    /// Where the placements of a cell are.
    #[inline(always)]
    pub fn of_cell(self, cell: Cell) -> SetRange {
        self.sets[cell.set(self.column_parity)]
    }

    /// The words of [`SLACK`] placements from `start` on, which may run into the slack.
    #[inline(always)]
    pub fn window(self, start: u16) -> [&'a [u32; SLACK]; 3] {
        let start = usize::from(start);
        let window = |word: usize| &self.words[word][start..start + SLACK].as_chunks().0[0];
        [window(BUSY), window(QUIET), window(PATH)]
    }
}

/// Lists placements, and keeps them for later terms while they fit the memory.
pub(super) struct PlacementCache {
    lister: Lister,
    /// The most placements in a list.
    most: usize,
    /// The most bytes in all lists, and how many they have now.
    room: usize,
    used: usize,
    family: usize,
    /// For each parity and each set of black rows, the placements of black and of white.
    lists: [HashMap<usize, [Placements; 2]>; 2],
}

impl PlacementCache {
    pub fn within(bytes: usize) -> Self {
        let most = MAX_PLACEMENTS.min(bytes / SHARE_OF_A_LIST / size_of::<[u32; 3]>());
        Self {
            lister: Lister::default(),
            most,
            room: bytes / 4 * 3,
            used: 0,
            family: 0,
            lists: Default::default(),
        }
    }

    /// The two lattices of black, and the two of white. Fails with [`Error::TooLarge`] if one does not fit.
    pub fn get<B: Backend>(
        &mut self,
        backend: B,
        numbering: &Numbering,
        rows: BlackRows<'_>,
        monitor: &Monitor,
    ) -> Result<[[&Placements; 2]; 2]> {
        if std::mem::replace(&mut self.family, rows.family.index) != rows.family.index
            || self.used > self.room
        {
            (self.lists, self.used) = Default::default();
        }
        let sets = [rows.even, rows.odd];
        for parity in [EVEN, ODD] {
            if self.lists[parity].contains_key(&sets[parity]) {
                continue;
            }
            if parity == EVEN {
                // The next batch may need the same odd rows again, but hardly the same even rows.
                self.lists[EVEN].retain(|even, _| even / EVEN_ROWS_AT_ONCE == rows.even / EVEN_ROWS_AT_ONCE);
            }
            let [black, white] = numbering.colours.each_ref().map(|colour| {
                let lattice = if parity == EVEN { &colour.build_side } else { &colour.probe_side };
                self.list(backend, lattice, parity, rows, monitor)
            });
            self.lists[parity].insert(sets[parity], [black?, white?]);
            self.used = self.lists.iter().flat_map(HashMap::values).flatten().map(Placements::bytes).sum();
        }
        Ok([BLACK, WHITE].map(|colour| [EVEN, ODD].map(|parity| &self.lists[parity][&sets[parity]][colour])))
    }

    fn list<B: Backend>(
        &mut self,
        backend: B,
        lattice: &Lattice,
        row_parity: usize,
        BlackRows { family, even, odd }: BlackRows<'_>,
        monitor: &Monitor,
    ) -> Result<Placements> {
        let too_large = || Error::TooLarge("a lattice has too many placements for the finder".into());
        let black_rows = family.rows[row_parity][[even, odd][row_parity]];
        if lattice.queens(black_rows) > QUEENS_IN_A_PATH {
            return Err(too_large());
        }
        // Even rows go with only some sets of columns, and odd rows with any.
        let mut sets = &family.columns[lattice.column_parity][..];
        if row_parity == EVEN {
            sets = &sets[..family.column_sets(even)[lattice.column_parity]];
        }
        self.lister.prepare(backend, &lattice.rows(black_rows), lattice.width, self.most);
        let list = self.lister.list(backend, &lattice.columns_of(sets), 0, self.most, monitor)?;
        if list.sets() < sets.len() {
            return Err(too_large());
        }
        Ok(Placements::new(list, [row_parity, lattice.column_parity], lattice.filled_rows(black_rows)))
    }
}
