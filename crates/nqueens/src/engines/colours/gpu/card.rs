//! Counting a job on the card, for a group of units at once.

use std::sync::Arc;

use super::budget::Budget;
use super::kept::KeptList;
use super::kernels::Kernels;
use super::meeting::Meeting;
use super::product::{matrix_start, matrix_width, sums};
use super::queue::Queue;
use super::shelf::Shelf;
use super::streams::{Piece, Streams, Target, shelve};
use crate::engines::colours::counter::{Listing, Pool, Tree};
use crate::engines::colours::job::Job;
use crate::engines::colours::lattices::{EVEN, ODD};
use crate::engines::colours::lists::Lister;
use crate::engines::colours::scheme::Numbering;
use crate::engines::counting::meter::Meter;
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::Backend;

/// One thread's lists, and its way to the card.
pub(super) struct CardCounter<'a, B: Backend> {
    backend: B,
    pub numbering: Arc<Numbering>,
    budget: Budget,
    pub queue: Queue<'a>,
    shelf: Arc<Shelf>,
    kept: [KeptList; 2],
    lister: Lister,
    /// Where either kept list is sorted.
    sorting: (Pool, Tree<B>),
}

impl<'a, B: Backend> CardCounter<'a, B> {
    pub fn new(
        backend: B,
        numbering: Arc<Numbering>,
        kernels: &'a Kernels,
        shelf: Arc<Shelf>,
        budget: Budget,
    ) -> Self {
        Self {
            backend,
            numbering,
            budget,
            queue: Queue::new(kernels, budget),
            shelf,
            kept: [0, 1].map(|colour| KeptList::new(colour, budget.strips)),
            lister: Lister::default(),
            sorting: Default::default(),
        }
    }

    /// A unit has two matrices.
    pub fn most_cells(&self) -> usize {
        self.budget.cells / 2
    }

    /// Keeps a colour's list of a job. Returns false if it has too many placements.
    pub fn keep(&mut self, job: &Job<'_>, colour: usize, monitor: &Monitor) -> Result<bool> {
        let Self { backend, budget: Budget { part, streamed: piece, .. }, ref mut lister, .. } = *self;
        let (kept, colour) = (&mut self.kept[colour], &self.numbering.colours[colour]);
        let listing = Listing { backend, job, lattice: &colour.kept, lister, part, piece, monitor };
        kept.keep(listing, &colour.traffic, &mut self.sorting, &self.queue)?;
        Ok(kept.is_kept())
    }

    /// What the job that was kept last is worth with each of these sets of odd rows, whose matrices must fit. `None`
    /// if the placements of one set of columns do not fit the budget, or a cell passes the ceiling.
    pub fn sums(&mut self, job: &Job<'_>, odds: &[usize], meter: &mut Meter) -> Result<Option<Vec<u128>>> {
        debug_assert!(odds.len() * job.cells() <= self.most_cells());
        if !self.kept.iter().all(KeptList::is_kept) {
            return Ok(None);
        }
        if self.kept.iter().any(|kept| kept.strips() == 0) {
            return Ok(Some(vec![0; odds.len()]));
        }
        self.queue.clear_cells(matrix_start(job, odds.len(), 0));
        if !(self.fill(job, EVEN, odds, meter)? && self.fill(job, ODD, odds, meter)?) {
            self.queue.settle(0, meter.monitor())?;
            return Ok(None);
        }
        let sums = sums(job, odds, &mut self.queue, meter.monitor())?;
        Ok((!self.queue.has_overflowed).then_some(sums))
    }

    /// Fills a colour's matrices. Returns false if the placements of one set do not fit.
    fn fill(&mut self, job: &Job<'_>, colour: usize, odds: &[usize], meter: &mut Meter) -> Result<bool> {
        let Self { backend, budget, ref mut lister, ref mut queue, .. } = *self;
        let (family, lattice) = (job.family, &self.numbering.colours[colour].streamed);
        let queens = lattice.queens(family.rows[ODD][0]);
        let (all_sets, wanted) =
            (lattice.columns_of(&family.columns[ODD - colour]), &job.columns[ODD - colour]);
        let meeting =
            Meeting::new(&self.kept[colour], (lattice, queens), matrix_width(job, colour), budget, queue)?;
        let mut streams = Streams::new(queens, budget);
        for (unit, &odd) in odds.iter().enumerate() {
            let black_rows = family.rows[ODD][odd];
            let target =
                Target { rows: lattice.filled_rows(black_rows), cells_at: matrix_start(job, unit, colour) };
            let prepare = |lister: &mut Lister| {
                lister.prepare(backend, &lattice.rows(black_rows), lattice.width, budget.part);
            };
            let shelved = self.shelf.get(family.place, (colour, odd), || {
                prepare(lister);
                let list = lister.list(backend, &all_sets, 0, budget.streamed, meter.monitor())?;
                Ok((list.sets() == all_sets.len()).then(|| shelve(list, queens, queue.gpu())))
            })?;
            if shelved.is_none() {
                prepare(lister);
            }
            let mut sets = wanted.clone();
            while !sets.is_empty() {
                let piece = match &shelved {
                    Some(list) => Piece::Shelved(list, sets.clone()),
                    None => Piece::Fresh(lister.list(
                        backend,
                        &all_sets[sets.clone()],
                        0,
                        budget.streamed,
                        meter.monitor(),
                    )?),
                };
                if piece.sets() == 0 {
                    return Ok(false);
                }
                if !streams.has_room_for(&piece) {
                    meeting.add_matches(&streams.take(), queue, meter)?;
                }
                streams.add(&piece, sets.start - wanted.start, target, queue);
                sets.start += piece.sets();
            }
        }
        meeting.add_matches(&streams.take(), queue, meter)?;
        Ok(true)
    }
}
