//! Counting a job on the card, for a group of units at once.

use std::sync::Arc;

use super::budget::GpuBudget;
use super::build_side::GpuBuildSide;
use super::cache::GpuProbeCache;
use super::join::GpuJoin;
use super::probe_lists::{ProbeLists, ProbePiece, Target, upload};
use super::product::{matrix_start, matrix_width, sums};
use super::queue::GpuQueue;
use super::shaders::Shaders;
use crate::engines::colours::counter::{BuildBuffer, BuildLister, Tree};
use crate::engines::colours::job::Job;
use crate::engines::colours::lattices::{BLACK, ODD, WHITE, probe_parity};
use crate::engines::colours::lists::Lister;
use crate::engines::colours::scheme::Numbering;
use crate::engines::counting::meter::Meter;
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::Backend;

/// One thread's lists, and its queue to the card.
pub(super) struct CardCounter<'a, B: Backend> {
    backend: B,
    pub numbering: Arc<Numbering>,
    budget: GpuBudget,
    pub queue: GpuQueue<'a>,
    cache: Arc<GpuProbeCache>,
    build_side: [GpuBuildSide; 2],
    lister: Lister,
    /// Memory for sorting the build side of either colour.
    sorting: (BuildBuffer, Tree<B>),
}

impl<'a, B: Backend> CardCounter<'a, B> {
    pub fn new(
        backend: B,
        numbering: Arc<Numbering>,
        shaders: &'a Shaders,
        cache: Arc<GpuProbeCache>,
        budget: GpuBudget,
    ) -> Self {
        Self {
            backend,
            numbering,
            budget,
            queue: GpuQueue::new(shaders, budget),
            cache,
            build_side: [0, 1].map(|colour| GpuBuildSide::new(colour, budget.strips)),
            lister: Lister::default(),
            sorting: Default::default(),
        }
    }

    /// A unit has two matrices.
    pub fn most_cells(&self) -> usize {
        self.budget.cells / 2
    }

    /// Sends a colour's build side to the card. Returns false if it has too many placements.
    pub fn build_index(&mut self, job: &Job<'_>, colour: usize, monitor: &Monitor) -> Result<bool> {
        let Self { backend, budget: GpuBudget { part, probes: piece, .. }, ref mut lister, .. } = *self;
        let (build_side, colour) = (&mut self.build_side[colour], &self.numbering.colours[colour]);
        let build_lister =
            BuildLister { backend, job, lattice: &colour.build_side, lister, part, piece, monitor };
        build_side.build_index(build_lister, &colour.probe_squares, &mut self.sorting, &self.queue)?;
        Ok(build_side.is_built())
    }

    /// The sum of the job that was built last, for each of these sets of odd rows. All their matrices must fit at once.
    /// Returns `None` if the placements of one set of columns do not fit the budget, or if a cell passes the ceiling.
    pub fn sums(&mut self, job: &Job<'_>, odds: &[usize], meter: &mut Meter) -> Result<Option<Vec<u128>>> {
        debug_assert!(odds.len() * job.cells() <= self.most_cells());
        if !self.build_side.iter().all(GpuBuildSide::is_built) {
            return Ok(None);
        }
        if self.build_side.iter().any(|build_side| build_side.strips() == 0) {
            return Ok(Some(vec![0; odds.len()]));
        }
        self.queue.clear_cells(matrix_start(job, odds.len(), 0));
        if !(self.fill(job, BLACK, odds, meter)? && self.fill(job, WHITE, odds, meter)?) {
            self.queue.settle(0, meter.monitor())?;
            return Ok(None);
        }
        let sums = sums(job, odds, &mut self.queue, meter.monitor())?;
        Ok((!self.queue.has_overflowed).then_some(sums))
    }

    /// Fills a colour's matrices. Returns false if the placements of one set do not fit.
    fn fill(&mut self, job: &Job<'_>, colour: usize, odds: &[usize], meter: &mut Meter) -> Result<bool> {
        let Self { backend, budget, ref mut lister, ref mut queue, .. } = *self;
        let (family, lattice) = (job.family, &self.numbering.colours[colour].probe_side);
        let queens = lattice.queens(family.rows[ODD][0]);
        let (all_sets, wanted) =
            (lattice.columns_of(&family.columns[probe_parity(colour)]), &job.columns[probe_parity(colour)]);
        let join = GpuJoin::new(
            &self.build_side[colour],
            (lattice, queens),
            matrix_width(job, colour),
            budget,
            queue,
        )?;
        let mut probe_lists = ProbeLists::new(queens, budget);
        for (unit, &odd) in odds.iter().enumerate() {
            let black_rows = family.rows[ODD][odd];
            let target =
                Target { rows: lattice.filled_rows(black_rows), cells_at: matrix_start(job, unit, colour) };
            let prepare = |lister: &mut Lister| {
                lister.prepare(backend, &lattice.rows(black_rows), lattice.width, budget.part);
            };
            let cached = self.cache.get(family.index, (colour, odd), || {
                prepare(lister);
                let list = lister.list(backend, &all_sets, 0, budget.probes, meter.monitor())?;
                Ok((list.sets() == all_sets.len()).then(|| upload(list, queens, queue.gpu())))
            })?;
            if cached.is_none() {
                prepare(lister);
            }
            let mut sets = wanted.clone();
            while !sets.is_empty() {
                let piece = match &cached {
                    Some(list) => ProbePiece::Cached(list, sets.clone()),
                    None => ProbePiece::Fresh(lister.list(
                        backend,
                        &all_sets[sets.clone()],
                        0,
                        budget.probes,
                        meter.monitor(),
                    )?),
                };
                if piece.sets() == 0 {
                    return Ok(false);
                }
                if !probe_lists.has_room_for(&piece) {
                    join.add_matches(&probe_lists.take(), queue, meter)?;
                }
                probe_lists.add(&piece, sets.start - wanted.start, target, queue);
                sets.start += piece.sets();
            }
        }
        join.add_matches(&probe_lists.take(), queue, meter)?;
        Ok(true)
    }
}
