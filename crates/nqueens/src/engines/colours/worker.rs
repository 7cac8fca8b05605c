//! Summing units on any device, by cutting them into jobs that fit its memory.

use std::sync::Arc;

use super::job::Job;
use super::lattices::{BLACK, EVEN, MAX_QUEENS, ODD, WHITE, build_parity};
use super::scheme::{BundleUnit, Numbering, Unit};
use crate::engines::counting::meter::{Meter, Span};
use crate::engines::counting::units::Worker;
use crate::error::Result;
use crate::machine::Monitor;

/// What counts jobs for one thread, on the processor or on a graphics card.
pub(super) trait JobCounter {
    fn numbering(&self) -> &Arc<Numbering>;

    /// The most cells in a matrix.
    fn most_cells(&self) -> usize;

    /// Builds the index of a job's build side, for one colour. Returns false if there are too many
    /// placements.
    fn build_index(&mut self, job: &Job<'_>, colour: usize, monitor: &Monitor) -> Result<bool>;

    /// The sum of the job that was built last, over these sets of odd rows. A job that cannot be halved comes here even
    /// if it is too large.
    fn count_built(&mut self, job: &Job<'_>, odds: &[usize], span: Span, meter: &mut Meter) -> Result<u128>;

    /// The sum of a job over these sets of odd rows. `uses` is only for an estimate: it says how many sets of odd rows
    /// one index would serve in the real count.
    fn count(
        &mut self,
        job: &Job<'_>,
        odds: &[usize],
        uses: f64,
        span: Span,
        meter: &mut Meter,
    ) -> Result<u128> {
        let mut total = 0;
        self.visit_parts(job, odds.len() as f64 / uses, span, meter, &mut |counter, part, span, meter| {
            total += counter.count_built(part, odds, span, meter)?;
            Ok(())
        })?;
        Ok(total)
    }

    /// Halves a job until it fits, and calls `visit` for each part once its indexes are built. Of two parts that differ
    /// only in their odd columns, the part with the earlier sets comes first. An estimate counts only `share` of the
    /// time that building takes.
    fn visit_parts(
        &mut self,
        job: &Job<'_>,
        share: f64,
        span: Span,
        meter: &mut Meter,
        visit: &mut impl FnMut(&mut Self, &Job<'_>, Span, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let mut queens = self.numbering().colours.iter().flat_map(|colour| job.family.queens(colour));
        if job.cells() == 0 || queens.any(|queens| queens > MAX_QUEENS) {
            return Ok(());
        }
        let Some(halves) = meter.scaled(share, |meter| self.build_or_halve(job, meter.monitor()))? else {
            return visit(self, job, span, meter);
        };
        let (taken, factor) = meter.sample_of(0..halves.len(), 1);
        for half in taken {
            let span = span.part(half as u64..half as u64 + 1, 2);
            meter.scaled(factor, |meter| self.visit_parts(&halves[half], share, span, meter, visit))?;
        }
        Ok(())
    }

    /// Builds the indexes of both colours. If the job is too large for that, returns its two halves.
    fn build_or_halve<'a>(&mut self, job: &Job<'a>, monitor: &Monitor) -> Result<Option<[Job<'a>; 2]>> {
        let longer_side = if job.columns[EVEN].len() >= job.columns[ODD].len() { EVEN } else { ODD };
        if job.is_larger_than(self.most_cells())
            && let Some(halves) = job.halves(longer_side)
        {
            return Ok(Some(halves));
        }
        for colour in [BLACK, WHITE] {
            if !self.build_index(job, colour, monitor)?
                && let Some(halves) = job.halves(build_parity(colour))
            {
                return Ok(Some(halves));
            }
        }
        Ok(None)
    }
}

pub(super) struct ColourWorker<C> {
    pub counter: C,
}

impl<C: JobCounter> Worker for ColourWorker<C> {
    fn sum(&mut self, numbers: &[u64], meter: &mut Meter) -> Result<u128> {
        let numbering = self.counter.numbering().clone();
        let mut total = 0;
        let mut units = Vec::new();
        for &number in numbers {
            match numbering.get(number) {
                Unit::Colours(unit) => units.push(unit),
                Unit::HalfTurn(search, first_rows) => {
                    total += numbering.scale() * search.count(first_rows, meter.monitor())?;
                }
            }
        }
        let mut done = 0;
        for run in units.chunk_by(BundleUnit::shares_bundle) {
            let BundleUnit { family, evens, .. } = &run[0];
            let odds = Vec::from_iter(run.iter().map(|unit| unit.odd));
            let uses = meter.uses(family.odd_row_sets(evens));
            let span = Span::of_units(done..done + run.len());
            total += self.counter.count(&Job::whole(family, evens.clone()), &odds, uses, span, meter)?;
            done += run.len();
        }
        Ok(total)
    }
}
