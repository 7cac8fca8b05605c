//! Counting on the card, and checking it against the processor.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::card::CardCounter;
use super::tuning::RECOUNT_SHARE;
use crate::engines::colours::job::Job;
use crate::engines::colours::scheme::Numbering;
use crate::engines::colours::worker::JobCounter;
use crate::engines::counting::meter::{Meter, Span};
use crate::error::{Error, Result};
use crate::machine::{Monitor, seeded_or_fresh};
use crate::simd::Backend;

pub(super) struct CheckedCounter<'a, B: Backend, P> {
    card: CardCounter<'a, B>,
    /// The processor recounts a sample of the card's sums, and counts whatever the card cannot.
    processor: P,
    random: fastrand::Rng,
    start: Instant,
    recounting: Duration,
}

impl<'a, B: Backend, P: JobCounter> CheckedCounter<'a, B, P> {
    pub fn new(card: CardCounter<'a, B>, processor: P) -> Self {
        Self {
            card,
            processor,
            random: seeded_or_fresh(None),
            start: Instant::now(),
            recounting: Duration::ZERO,
        }
    }

    fn on_processor(&mut self, job: &Job<'_>, odds: &[usize], monitor: &Monitor) -> Result<u128> {
        self.processor.count(job, odds, 1.0, Span::WHOLE, &mut Meter::new(monitor, 0.0))
    }

    /// Recounts a random one of the card's sums, if there is time.
    fn check(&mut self, job: &Job<'_>, odds: &[usize], sums: &[u128], monitor: &Monitor) -> Result<()> {
        if self.recounting > self.start.elapsed().mul_f64(RECOUNT_SHARE) {
            return Ok(());
        }
        let (start, sample) = (Instant::now(), self.random.usize(..odds.len()));
        if self.on_processor(job, &[odds[sample]], monitor)? != sums[sample] {
            let problem = self
                .card
                .queue
                .gpu()
                .error("it and the processor disagree, so trust nothing that it has counted");
            return Err(Error::Miscounted(problem.to_string()));
        }
        self.recounting += start.elapsed();
        Ok(())
    }
}

impl<B: Backend, P: JobCounter> JobCounter for CheckedCounter<'_, B, P> {
    fn numbering(&self) -> &Arc<Numbering> {
        &self.card.numbering
    }

    fn most_cells(&self) -> usize {
        self.card.most_cells()
    }

    fn build_index(&mut self, job: &Job<'_>, colour: usize, monitor: &Monitor) -> Result<bool> {
        self.card.build_index(job, colour, monitor)
    }

    fn count_built(&mut self, job: &Job<'_>, odds: &[usize], span: Span, meter: &mut Meter) -> Result<u128> {
        let (mut total, mut done) = (0, 0);
        for group in odds.chunks(self.most_cells() / job.cells()) {
            total += match self.card.sums(job, group, meter)? {
                Some(sums) if meter.is_timing() => sums.iter().sum(),
                Some(sums) => self.check(job, group, &sums, meter.monitor()).map(|()| sums.iter().sum())?,
                None => self.on_processor(job, group, meter.monitor())?,
            };
            done += group.len() as u64;
            meter.reach(span.part(0..done, odds.len() as u64));
        }
        Ok(total)
    }
}
