//! A sampler whose ranks go through the units of a count.
//!
//! While counting, we record the sum of each *part*, which is one unit or, if there are too many units, a few. A rank
//! then tells us its part at once, and only the units that were drawn are counted again.

use std::sync::Mutex;

use super::sampler::Sampler;
use crate::board::{MAX_LINES, Remainder};
use crate::count::sum_of_all;
use crate::engines::counting::meter::Meter;
use crate::engines::counting::units::{Engine, Pick, Picker, Units, Worker};
use crate::error::Result;
use crate::machine::{Monitor, Resources, lock, on_threads};

/// The sums of this many parts take 2 MiB.
pub(super) const MAX_PARTS: u64 = 1 << 17;

/// A unit that was drawn is counted about so many more times.
const RECOUNTS: f64 = 2.0;

pub(super) struct UnitSampler<'a> {
    engine: &'a dyn Engine,
    remainder: &'a Remainder,
    units: Units<'a>,
    units_per_part: u64,
    /// The first rank of each part.
    starts: Vec<u128>,
}

/// A worker that notes the sums of the parts.
struct Recorder<'a> {
    picker: Box<dyn Picker + 'a>,
    units_per_part: u64,
    sums: &'a Mutex<Vec<u128>>,
}

impl Worker for Recorder<'_> {
    fn sum(&mut self, units: &[u64], meter: &mut Meter) -> Result<u128> {
        let sums = self.picker.sums(units, meter)?;
        let mut of_parts = lock(self.sums);
        for (unit, sum) in units.iter().zip(&sums) {
            of_parts[(unit / self.units_per_part) as usize] += sum;
        }
        Ok(sums.iter().sum())
    }
}

impl<'a> UnitSampler<'a> {
    pub fn new(engine: &'a dyn Engine, remainder: &'a Remainder, most_parts: u64) -> Self {
        let units = engine.units(remainder.puzzle(), false);
        Self {
            engine,
            remainder,
            units_per_part: units.len.div_ceil(most_parts).max(1),
            units,
            starts: Vec::new(),
        }
    }

    fn new_picker(&self) -> Box<dyn Picker + 'a> {
        self.units.new_picker.as_ref().expect("the engine is the processor's")()
    }

    /// The first rank of the first part after `rank` that starts a batch of units. `None` after the last.
    fn end_of_batch(&self, rank: u128) -> Option<u128> {
        let parts = self.units.pace.batch.div_ceil(self.units_per_part) as usize;
        self.starts.get((self.part_of(rank) + 1).next_multiple_of(parts)).copied()
    }

    fn part_of(&self, rank: u128) -> usize {
        self.starts.partition_point(|&start| start <= rank) - 1
    }

    /// Finds the unit of each rank.
    fn picks(&self, mut ranks: &[u128], picker: &mut dyn Picker, monitor: &Monitor) -> Result<Vec<Pick>> {
        let mut picks = Vec::with_capacity(ranks.len());
        while let Some(&first) = ranks.first() {
            let part = self.part_of(first);
            let first_unit = part as u64 * self.units_per_part;
            let units = Vec::from_iter(first_unit..self.units.len.min(first_unit + self.units_per_part));
            // The last unit has whatever is left of the part.
            let sums = picker.sums(&units[..units.len() - 1], &mut Meter::new(monitor, 0.0))?;
            let mut start = self.starts[part];
            for (place, &unit) in units.iter().enumerate() {
                let end = match sums.get(place) {
                    Some(sum) => start + sum,
                    None => self.starts.get(part + 1).copied().unwrap_or(u128::MAX),
                };
                let in_unit;
                (in_unit, ranks) = ranks.split_at(ranks.partition_point(|&rank| rank < end));
                picks.extend(in_unit.iter().map(|rank| Pick { unit, rank: rank - start }));
                start = end;
            }
        }
        Ok(picks)
    }
}

impl Sampler for UnitSampler<'_> {
    fn count_ranks(&mut self, resources: &Resources) -> Result<Option<u128>> {
        let Self { units: Units { scheme, len, divisor, pace, timing_plan, .. }, units_per_part, .. } = *self;
        let sums = &Mutex::new(vec![0; len.div_ceil(units_per_part) as usize]);
        let new_worker = || Box::new(Recorder { picker: self.new_picker(), units_per_part, sums }) as _;
        let units = Units {
            scheme,
            len,
            divisor,
            pace,
            timing_plan,
            new_worker: Box::new(new_worker),
            new_picker: None,
            unit_of: None,
        };
        let total = sum_of_all(self.engine, &units, &resources.monitor)?;
        drop(units);

        self.starts = std::mem::take(&mut lock(sums));
        let mut before = 0;
        for start in &mut self.starts {
            before += std::mem::replace(start, before);
        }
        Ok(Some(total))
    }

    fn cost(&self, ranks: usize) -> f64 {
        RECOUNTS * (ranks as f64 / self.units.len as f64).min(1.0)
    }

    fn draw(&self, ranks: &[u128], resources: &Resources) -> Result<Vec<u8>> {
        let Remainder { rows, columns, .. } = self.remainder;
        let mut places = [0; MAX_LINES];
        for (&row, place) in rows.iter().zip(0..) {
            places[row as usize - 1] = place;
        }
        let mut solutions = vec![0; ranks.len() * columns.len()];
        let waiting = Mutex::new((ranks, &mut solutions[..]));
        let next_batch = || {
            let (ranks, solutions) = &mut *lock(&waiting);
            let end = self.end_of_batch(*ranks.first()?);
            let len = ranks.partition_point(|&rank| end.is_none_or(|end| rank < end));
            ranks.split_off(..len).zip(solutions.split_off_mut(..len * columns.len()))
        };
        on_threads(self.units.pace.threads.min(ranks.len()), &|| {
            let mut picker = self.new_picker();
            while let Some((batch, out)) = next_batch() {
                let picks = self.picks(batch, &mut *picker, &resources.monitor)?;
                let found = picker.solutions(&picks, &resources.monitor)?;
                let entries =
                    found.iter().flat_map(|rows| columns.iter().map(|&column| rows[column as usize - 1]));
                for (place, row) in out.iter_mut().zip(entries) {
                    *place = places[usize::from(row)];
                }
                resources.monitor.advance(batch.len() as f64 / ranks.len() as f64);
            }
            Ok(())
        })?;
        Ok(solutions)
    }
}
