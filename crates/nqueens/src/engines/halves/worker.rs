//! Counting the units of the join, for one thread.

use std::sync::Arc;

use super::counter::UnitCounter;
use super::scheme::Numbering;
use crate::engines::counting::meter::Meter;
use crate::engines::counting::units::Worker;
use crate::error::Result;

/// The same type is also the engine's [`picker`](super::picker).
pub(super) struct HalfWorker {
    pub numbering: Arc<Numbering>,
    pub counter: Box<dyn UnitCounter>,
}

impl HalfWorker {
    pub fn count(&mut self, unit: u64, meter: &mut Meter) -> Result<u128> {
        self.counter.count(self.numbering.get(unit), meter)
    }
}

impl Worker for HalfWorker {
    fn sum(&mut self, units: &[u64], meter: &mut Meter) -> Result<u128> {
        units.iter().map(|&unit| self.count(unit, meter)).sum()
    }
}
