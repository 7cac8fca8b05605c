//! Counting on the card, with the processor looking over its shoulder.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::batch::{BatchCounter, MAX_PIECES};
use super::kernels::Shape;
use crate::board::members;
use crate::engines::halves::engine::Worker;
use crate::engines::halves::scheme::{Cut, JoinUnit, Unit};
use crate::engines::meter::Meter;
use crate::error::{Error, Result};
use crate::machine::Gpu;

/// Each has buffers of its own, so the card works for one while the others read back, plan or double-check.
pub(crate) const GPU_THREADS: usize = 3;

/// The share of a thread's time that goes to recounting units on the processor.
const RECOUNT_SHARE: f64 = 0.1;

/// A wider unit would keep the processor for seconds or days, so a random part of it is recounted instead.
const MAX_RECOUNT_WIDTH: usize = 23;

/// Enough units to fill a card, and few enough that checkpoints keep up. A unit costs about five times
/// as much for each further column.
pub(crate) fn units_per_batch(gpu: &Gpu, width: usize) -> u64 {
    let full_up_to = if gpu.adapter.is_software { 15 } else { 20 };
    (MAX_PIECES as u64).unbounded_shr(2 * width.saturating_sub(full_up_to) as u32).max(1)
}

/// Counts on the card, and recounts a sample of the units on the processor.
pub(crate) struct CheckedWorker<'a> {
    gpu: &'a Gpu,
    bytes: u64,
    /// Made at the first unit, whose board shapes the kernels.
    card: Option<BatchCounter<'a>>,
    processor: Box<dyn Worker>,
    random: fastrand::Rng,
    counting: Duration,
    recounting: Duration,
}

impl<'a> CheckedWorker<'a> {
    pub fn new(gpu: &'a Gpu, bytes: u64, processor: Box<dyn Worker>) -> Self {
        let (random, never) = (fastrand::Rng::with_seed(RandomState::new().hash_one(0)), Duration::ZERO);
        Self { gpu, bytes, card: None, processor, random, counting: never, recounting: never }
    }
}

impl Worker for CheckedWorker<'_> {
    fn count_all(&mut self, units: &[Unit<'_>], meter: &mut Meter) -> Result<u128> {
        let (mut joins, mut others) = (Vec::new(), Vec::new());
        for &unit in units {
            match unit {
                Unit::Join(unit) => joins.push(unit),
                Unit::HalfTurn(..) => others.push(unit),
            }
        }
        let others = self.processor.count_all(&others, meter)?;
        let Some(first) = joins.first() else { return Ok(others) };
        let card = match &mut self.card {
            Some(card) => card,
            none => none.insert(BatchCounter::new(self.gpu, Shape::of(first.cut, self.gpu), self.bytes)?),
        };
        let start = Instant::now();
        let sums = card.count(&joins, meter)?;
        self.counting += start.elapsed();

        if !meter.is_timing() && self.recounting <= self.counting.mul_f64(RECOUNT_SHARE) {
            let (sample, start) = (self.random.usize(..joins.len()), Instant::now());
            let (part, unreported) =
                (random_part(joins[sample], &mut self.random), &mut Meter::new(meter.monitor(), 0.0));
            let unit = JoinUnit { cut: &part, ..joins[sample] };
            let counted =
                if part == *joins[sample].cut { sums[sample] } else { card.count(&[unit], unreported)?[0] };
            if counted != self.processor.count_all(&[Unit::Join(unit)], unreported)? {
                let problem =
                    self.gpu.error("it and the processor disagree, so trust nothing that it has counted");
                return Err(Error::Miscounted(problem.to_string()));
            }
            self.recounting += start.elapsed();
        }
        Ok(others + sums.iter().sum::<u128>())
    }
}

/// The unit's cut, with random queens fixed next to it until [`MAX_RECOUNT_WIDTH`] columns are left.
pub(super) fn random_part(unit: JoinUnit<'_>, random: &mut fastrand::Rng) -> Cut {
    let mut cut = unit.cut.clone();
    for step in 0..(cut.rows.count_ones() as usize).saturating_sub(MAX_RECOUNT_WIDTH) {
        let (column, rows) =
            (cut.columns[step % 2][step / 2], [unit.left_rows, cut.rows ^ unit.left_rows][step % 2]);
        if let Some(row) = random.choice(Vec::from_iter(members(cut.board.open[column] & rows))) {
            cut.board = cut.board.with_queen(row, column);
        }
    }
    cut
}
