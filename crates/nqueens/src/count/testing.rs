//! An engine with a fault, for the tests of what guards against one.

use super::choice::{self, SharedDevice};
use crate::board::Puzzle;
use crate::engines::counting::meter::Meter;
use crate::engines::counting::units::{Engine, Pace, Scheme, Units, Worker};
use crate::error::Result;
use crate::machine::Settings;

/// Given the board's size and the right sum of some units, it says what the engine reports.
type Tamper<'a> = &'a (dyn Fn(u32, u128) -> Result<u128> + Sync);

/// The join, on one thread and with the self-check, but with every sum tampered with.
pub(super) struct FaultyEngine<'a> {
    sound: Box<dyn Engine>,
    tamper: Tamper<'a>,
}

struct FaultyWorker<'a> {
    sound: Box<dyn Worker + 'a>,
    size: u32,
    tamper: Tamper<'a>,
}

pub(super) fn sound_engine(scheme: Scheme, settings: &Settings) -> Box<dyn Engine> {
    choice::engine(&Puzzle::default(), Some(scheme), &SharedDevice::default(), &settings.resolve().unwrap())
        .unwrap()
}

impl<'a> FaultyEngine<'a> {
    pub fn new(tamper: Tamper<'a>) -> Self {
        Self { sound: sound_engine(Scheme::Halves1, &Settings::new()), tamper }
    }
}

impl Engine for FaultyEngine<'_> {
    fn units(&self, puzzle: &Puzzle, unique: bool) -> Units<'_> {
        let units = self.sound.units(puzzle, unique);
        let (size, tamper, new_sound_worker) = (puzzle.size(), self.tamper, units.new_worker);
        Units {
            pace: Pace { threads: 1, batch: 1, wants_self_check: true, ..units.pace },
            new_worker: Box::new(move || Box::new(FaultyWorker { sound: new_sound_worker(), size, tamper })),
            ..units
        }
    }
}

impl Worker for FaultyWorker<'_> {
    fn sum(&mut self, units: &[u64], meter: &mut Meter) -> Result<u128> {
        (self.tamper)(self.size, self.sound.sum(units, meter)?)
    }
}
