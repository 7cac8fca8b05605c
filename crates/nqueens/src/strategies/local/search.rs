//! The choice of a local search.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::queens::Queens;
use super::step::{Outcome, Step};
use super::{annealing, hill_climbing, min_conflicts};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LocalSearch {
    /// It makes at most so many `sideways` moves in a row.
    HillClimbing {
        sideways: u32,
    },
    MinConflicts,
    Annealing,
}

impl LocalSearch {
    /// Moves the queens, and tells `watch` each step, until the search ends or `watch` breaks.
    pub fn run(
        self,
        queens: &mut Queens,
        random: &mut Rng,
        mut watch: impl FnMut(Step) -> ControlFlow<()>,
    ) -> ControlFlow<(), Outcome> {
        match self {
            Self::HillClimbing { sideways } => hill_climbing::search(queens, sideways, random, &mut watch),
            Self::MinConflicts => min_conflicts::search(queens, random, &mut watch),
            Self::Annealing => annealing::search(queens, random, &mut watch),
        }
    }
}
