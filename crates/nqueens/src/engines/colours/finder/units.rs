//! Going through the units of an empty board's count, for their solutions.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layer::{LayerFinder, Take};
use crate::engines::boards::MAX_SIZE;
use crate::engines::colours::counter::{
    BATCHES_PER_THREAD, BUSY, Budget, Job, Lister, PATH, Product, QUIET, Stream, StreamBuffer, UnitCounter,
};
use crate::engines::colours::lattices::{EVEN, ODD};
use crate::engines::colours::scheme::{BlackRows, BundleUnit, Numbering, Unit};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::Backend;

/// The units of a board, which the threads share out.
pub(crate) struct Search {
    numbering: Arc<Numbering>,
    batch: u64,
    taken: AtomicU64,
}

impl Search {
    pub fn new(size: usize, threads: usize) -> Self {
        debug_assert!((4..=MAX_SIZE).contains(&size));
        let numbering = Numbering::of(&(size as u32).into(), false).expect("the board is within the limit");
        let batches = if threads == 1 { 1 } else { BATCHES_PER_THREAD * threads as u64 };
        Self {
            batch: numbering.len().div_ceil(batches),
            numbering: numbering.into(),
            taken: AtomicU64::new(0),
        }
    }

    fn next_batch(&self) -> Option<Range<u64>> {
        let first = self.taken.fetch_add(self.batch, Relaxed);
        (first < self.numbering.len()).then(|| first..self.numbering.len().min(first + self.batch))
    }
}

/// One thread's part in a [`Search`].
pub(crate) struct Finder<'a, B: Backend> {
    backend: B,
    search: &'a Search,
    budget: Budget,
    lister: Lister,
    /// The black and the white list, by the parity and the place of the black rows.
    lists: [HashMap<usize, [StreamBuffer; 2]>; 2],
    cells: Vec<[usize; 2]>,
    layer: LayerFinder,
}

impl<'a, B: Backend> Finder<'a, B> {
    pub fn new(backend: B, search: &'a Search, bytes: u64) -> Self {
        Self {
            backend,
            search,
            budget: Budget::within(bytes),
            lister: Lister::default(),
            lists: Default::default(),
            cells: Vec::new(),
            layer: LayerFinder::default(),
        }
    }

    /// Between them, the threads give `take` a solution of each class. A few classes come more than once.
    pub fn run(&mut self, monitor: &Monitor, take: &mut Take<'_, B>) -> Result<()> {
        let numbering = &self.search.numbering;
        let mut counter = UnitCounter::new(self.backend, numbering.clone(), self.budget);
        let (mut last_family, mut last_bundle) = (0, 0);
        while let Some(batch) = self.search.next_batch() {
            for number in batch {
                let Unit::Colours(BundleUnit { family, evens, odd }) = numbering.get(number) else {
                    unreachable!("only a count of classes has other units")
                };
                if std::mem::replace(&mut last_family, family.place) != family.place {
                    self.lists = Default::default();
                }
                if std::mem::replace(&mut last_bundle, evens.start) != evens.start {
                    self.lists[EVEN].clear();
                }
                let job = Job::whole(family, evens);
                counter.for_each_layer(&job, odd, monitor, |product| self.find_in(product, monitor, take))?;
            }
        }
        Ok(())
    }

    fn find_in(&mut self, product: &Product<'_>, monitor: &Monitor, take: &mut Take<'_, B>) -> Result<()> {
        let rows = product.rows;
        product.cells_with_solutions(self.backend, &mut self.cells);
        self.cells.retain(|&cell| rows.leads(cell));
        if self.cells.is_empty() {
            return Ok(());
        }
        self.make_lists(rows, monitor)?;
        let [black_kept, white_kept] = self.lists[EVEN][&rows.even].each_ref().map(StreamBuffer::stream);
        let [black_streamed, white_streamed] =
            self.lists[ODD][&rows.odd].each_ref().map(StreamBuffer::stream);
        self.layer.find(
            self.backend,
            [[black_kept, black_streamed], [white_streamed, white_kept]],
            &self.cells,
        );
        self.layer.hand_over(self.backend, &self.search.numbering, rows, take);
        Ok(())
    }

    fn make_lists(&mut self, rows: BlackRows<'_>, monitor: &Monitor) -> Result<()> {
        let Self { backend, search, budget, lister, lists, .. } = self;
        for (parity, place) in [(EVEN, rows.even), (ODD, rows.odd)] {
            let Entry::Vacant(entry) = lists[parity].entry(place) else { continue };
            let mut made = [StreamBuffer::default(), StreamBuffer::default()];
            for (colour, made) in search.numbering.colours.iter().zip(&mut made) {
                let lattice = if parity == EVEN { &colour.kept } else { &colour.streamed };
                let sets = lattice.columns_of(&rows.family.columns[lattice.column_parity]);
                lister.prepare(
                    *backend,
                    &lattice.rows(rows.family.rows[parity][place]),
                    lattice.width,
                    budget.part,
                );
                let list = lister.list(*backend, &sets, 0, usize::MAX, monitor)?;
                *made = StreamBuffer::copy_of(Stream::of(list), &[BUSY, QUIET, PATH]);
            }
            entry.insert(made);
        }
        Ok(())
    }
}
