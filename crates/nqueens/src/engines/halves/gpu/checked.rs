//! Counting on the card, and checking it against the processor.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::batch::BatchCounter;
use super::kernels::Shape;
use crate::board::members;
use crate::engines::halves::counter::UnitCounter;
use crate::engines::halves::scheme::{Cut, JoinUnit, Numbering, Unit};
use crate::engines::meter::Meter;
use crate::engines::units::Worker;
use crate::error::{Error, Result};
use crate::machine::Gpu;

/// The share of a thread's time that goes to recounting units on the processor.
const RECOUNT_SHARE: f64 = 0.1;

/// A wider unit would keep the processor for seconds or days, so a random part of it is recounted instead.
const MAX_RECOUNT_WIDTH: usize = 23;

/// Counts on the card, and recounts a sample of the units on the processor.
pub(super) struct CheckedWorker<'a> {
    gpu: &'a Gpu,
    numbering: Arc<Numbering>,
    bytes: u64,
    /// Made at the first unit, whose board shapes the kernels.
    card: Option<BatchCounter<'a>>,
    processor: Box<dyn UnitCounter>,
    random: fastrand::Rng,
    counting: Duration,
    recounting: Duration,
}

impl<'a> CheckedWorker<'a> {
    pub fn new(gpu: &'a Gpu, numbering: Arc<Numbering>, bytes: u64, processor: Box<dyn UnitCounter>) -> Self {
        Self {
            gpu,
            numbering,
            bytes,
            card: None,
            processor,
            random: fastrand::Rng::with_seed(RandomState::new().hash_one(0)),
            counting: Duration::ZERO,
            recounting: Duration::ZERO,
        }
    }
}

impl Worker for CheckedWorker<'_> {
    fn sum(&mut self, units: &[u64], meter: &mut Meter) -> Result<u128> {
        let mut joins = Vec::new();
        let mut half_turns = 0;
        for &number in units {
            match self.numbering.get(number) {
                Unit::Join(unit) => joins.push(unit),
                unit @ Unit::HalfTurn(..) => half_turns += self.processor.count(unit, meter)?,
            }
        }
        let Some(first) = joins.first() else { return Ok(half_turns) };
        let card = match &mut self.card {
            Some(card) => card,
            none => none.insert(BatchCounter::new(self.gpu, Shape::of(first.cut, self.gpu), self.bytes)?),
        };
        let start = Instant::now();
        let sums = card.count(&joins, meter)?;
        self.counting += start.elapsed();

        if !meter.is_timing() && self.recounting <= self.counting.mul_f64(RECOUNT_SHARE) {
            let start = Instant::now();
            let sample = self.random.usize(..joins.len());
            let part = random_part(joins[sample], &mut self.random);
            let unit = JoinUnit { cut: &part, ..joins[sample] };
            let unreported = &mut Meter::new(meter.monitor(), 0.0);
            let counted =
                if part == *joins[sample].cut { sums[sample] } else { card.count(&[unit], unreported)?[0] };
            if counted != self.processor.count(Unit::Join(unit), unreported)? {
                let problem =
                    self.gpu.error("it and the processor disagree, so trust nothing that it has counted");
                return Err(Error::Miscounted(problem.to_string()));
            }
            self.recounting += start.elapsed();
        }
        Ok(half_turns + sums.iter().sum::<u128>())
    }
}

/// The unit's cut, with random queens fixed next to it until [`MAX_RECOUNT_WIDTH`] columns are left.
pub(super) fn random_part(unit: JoinUnit<'_>, random: &mut fastrand::Rng) -> Cut {
    let mut cut = unit.cut.clone();
    for step in 0..(cut.rows.count_ones() as usize).saturating_sub(MAX_RECOUNT_WIDTH) {
        let column = cut.columns[step % 2][step / 2];
        let rows = [unit.left_rows, cut.rows ^ unit.left_rows][step % 2];
        if let Some(row) = random.choice(Vec::from_iter(members(cut.board.open[column] & rows))) {
            cut.board = cut.board.with_queen(row, column);
        }
    }
    cut
}
