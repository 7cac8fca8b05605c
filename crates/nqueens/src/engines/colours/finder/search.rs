//! Sharing the choices of rows among the threads.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::assembly::{Assembly, MAX_LATTICE_WIDTH, TakeBoards};
use super::placements::PlacementCache;
use super::term::TermFinder;
use crate::board::{Masks, Puzzle};
use crate::engines::colours::counter::{Budget, Cell, CpuCounter, Product, Sieve};
use crate::engines::colours::job::Job;
use crate::engines::colours::lattices::{EVEN, ODD};
use crate::engines::colours::scheme::{BlackRows, Numbering};
use crate::engines::colours::tuning::{BATCHES_PER_THREAD, EVEN_ROWS_AT_ONCE};
use crate::engines::colours::worker::JobCounter;
use crate::engines::counting::meter::{Meter, Span};
use crate::engines::listing::boards::MAX_SIZE;
use crate::error::Result;
use crate::machine::{Monitor, Resources};
use crate::simd::{AnyBackend, Backend, with_byte_backend};

/// What a thread takes at a time: some sets of even rows and some sets of odd rows, by their indexes in one family.
struct RowBatch {
    family: usize,
    evens: Range<usize>,
    odds: Range<usize>,
    /// About how much of the search is done after it.
    progress: f64,
}

/// A search that any number of threads may work on.
pub(crate) struct Finder {
    /// The engine's paths list the queens by row, and a listing needs them by column. So this is for the board with
    /// its rows and columns swapped.
    numbering: Arc<Numbering>,
    backend: AnyBackend,
    /// The memory of each thread.
    bytes: u64,
    /// It is cancelled when one thread fails, so that the others stop too.
    monitor: Monitor,
    batches: Vec<RowBatch>,
    batches_taken: AtomicUsize,
}

impl Finder {
    /// A search for a solution of each class of an empty board. It finds more than one of a few classes.
    pub fn of_classes(size: usize, bytes: u64, resources: &Resources) -> Self {
        debug_assert!(size >= 4);
        let numbering =
            Numbering::of(&Puzzle::new(size as u32), false).expect("the board is within the limit");
        Self::new(numbering, bytes, resources)
    }

    /// A search for every way to fill these free lines of a board. They count from 1.
    pub fn of_all(board: &Masks, rows: &[u32], columns: &[u32], bytes: u64, resources: &Resources) -> Self {
        Self::new(Numbering::of_lines(&board.transposed(), columns, rows), bytes, resources)
    }

    fn new(numbering: Numbering, bytes: u64, resources: &Resources) -> Self {
        debug_assert!(numbering.width() <= MAX_SIZE);
        debug_assert!(numbering.columns.iter().all(|columns| columns.len() <= MAX_LATTICE_WIDTH));
        Self {
            batches: batches(&numbering, resources.threads),
            numbering: Arc::new(numbering),
            backend: resources.backend,
            bytes,
            monitor: resources.monitor.follower(),
            batches_taken: AtomicUsize::new(0),
        }
    }

    /// Takes batches until none is left, and gives their solutions to `take`. Fails with `Error::TooLarge` if the
    /// placements of a lattice do not fit the memory.
    pub fn work<B: Backend>(&self, backend: B, take: &mut TakeBoards<'_, B>) -> Result<()> {
        let mut placements = PlacementCache::within(backend, self.bytes as usize / 4);
        let (mut term, mut assembly) = (TermFinder::new(backend), Assembly::new(backend, &self.numbering));
        let (mut sieve, mut listed) = (Sieve::default(), Vec::new());
        let mut find_term = |product: &Product<'_>| {
            let mut cells = sieve.cells(backend, product.layers, product.columns.clone());
            if self.numbering.uses_symmetry() {
                cells = without_lost_ties(product.rows, cells, &mut listed);
            }
            if cells.is_empty() {
                return Ok(());
            }
            term.find(&mut assembly, placements.get(product, &self.monitor)?, cells, take)
        };
        // The counter uses instructions that the rest does not need, so it has its own choice of a back end.
        let counted = with_byte_backend!(self.backend, backend => self.count(backend, &mut find_term));
        counted.inspect_err(|_| self.monitor.cancel())
    }

    /// Fills the matrices for each choice of rows, and calls `visit` with them.
    fn count<B: Backend>(&self, backend: B, visit: &mut dyn FnMut(&Product<'_>) -> Result<()>) -> Result<()> {
        let mut counter =
            CpuCounter::new(backend, self.numbering.clone(), Budget::for_listing(self.bytes / 4 * 3));
        let meter = &mut Meter::new(&self.monitor, 0.0);
        while let Some(batch) = self.batches.get(self.batches_taken.fetch_add(1, Relaxed)) {
            let whole = Job::whole(&self.numbering.families[batch.family], batch.evens.clone());
            counter.visit_parts(&whole, 1.0, Span::WHOLE, meter, &mut |counter, job, _, meter| {
                for odd in batch.odds.clone() {
                    counter.visit_products(job, odd, meter, &mut |product, _| visit(product))?;
                }
                Ok(())
            })?;
            self.monitor.reach(batch.progress);
        }
        Ok(())
    }
}

/// The cells of an empty board that a listing takes. `listed` is the memory for them.
fn without_lost_ties<'a>(rows: BlackRows<'_>, cells: &[Cell], listed: &'a mut Vec<Cell>) -> &'a [Cell] {
    let first_ties =
        Vec::from_iter((0..rows.family.column_sets(rows.even)[EVEN]).map(|even| rows.first_tie(even)));
    listed.clear();
    listed.extend_from_slice(cells);
    listed.retain(|cell| {
        cell.set(ODD) < first_ties[cell.set(EVEN)] || rows.wins_tie([cell.set(EVEN), cell.set(ODD)])
    });
    listed
}

fn batches(numbering: &Numbering, threads: usize) -> Vec<RowBatch> {
    let mut jobs = Vec::new();
    for family in &numbering.families {
        let sets = family.rows[EVEN].len();
        let evens =
            (0..sets).step_by(EVEN_ROWS_AT_ONCE).map(|first| first..sets.min(first + EVEN_ROWS_AT_ONCE));
        jobs.extend(evens.map(|evens| (family.odd_row_sets(&evens), Job::whole(family, evens))));
    }
    let all_cells: usize = jobs.iter().map(|(odds, job)| odds * job.cells()).sum();
    // Each batch builds its own tree, so a single thread takes all odd rows at once.
    let most_cells =
        if threads == 1 { all_cells } else { all_cells / (BATCHES_PER_THREAD as usize * threads) };
    let (mut batches, mut done) = (Vec::new(), 0);
    for (odds, job) in jobs.into_iter().filter(|(odds, job)| odds * job.cells() > 0) {
        let len = odds.div_ceil((odds * job.cells()).div_ceil(most_cells.max(1)));
        for odds in (0..odds).step_by(len).map(|first| first..odds.min(first + len)) {
            done += odds.len() * job.cells();
            let progress = done as f64 / all_cells as f64;
            batches.push(RowBatch { family: job.family.index, evens: job.evens.clone(), odds, progress });
        }
    }
    batches
}
