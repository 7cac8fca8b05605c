//! Simulated annealing: try a random move, and make it unless it is worse. Make a worse one too, by chance.
//!
//! A move that adds d attacking pairs has the chance e^(−d / temperature). While it is hot, the search can climb out
//! of any local minimum. As it cools, it takes fewer and fewer such moves, and settles.

use std::ops::ControlFlow::{self, Continue};

use fastrand::Rng;

use super::choice::any_of;
use super::queens::{Move, Queens};
use super::step::{Odds, Outcome, Step, Stuck};

/// At the first temperature, a move that adds one pair has a chance of 37 %.
const FIRST_TEMPERATURE: f64 = 1.0;

/// Just above this, that chance is one in 200 million, which is rare even among the million moves of the largest board.
const LOWEST_TEMPERATURE: f64 = 0.05;

/// Each temperature is this share of the one before.
const COOLING: f64 = 0.9;

/// At each temperature it tries so many moves for each square of the board. A whole run of n = 32 then fits the default
/// limit of a trace.
const TRIES_PER_SQUARE: u32 = 3;

pub(super) fn search(
    queens: &mut Queens,
    random: &mut Rng,
    watch: &mut impl FnMut(Step) -> ControlFlow<()>,
) -> ControlFlow<(), Outcome> {
    let movable: Vec<_> = queens.permitted().movable_columns().collect();
    let tries_per_temperature = TRIES_PER_SQUARE * queens.size() * queens.size();
    let (mut temperature, mut tries) = (FIRST_TEMPERATURE, 0);
    while queens.attacking_pairs() > 0 {
        if tries == tries_per_temperature {
            (temperature, tries) = (temperature * COOLING, 0);
        }
        if temperature < LOWEST_TEMPERATURE {
            return Continue(Outcome::Stuck(Stuck::Frozen));
        }
        let Some(candidate) = random_move(queens, &movable, random) else {
            return Continue(Outcome::Stuck(Stuck::NoMove));
        };
        tries += 1;
        // The last digit of `f64::exp` differs from system to system, and a seed must not.
        let chance = libm::exp(-f64::from(candidate.worse_by()) / temperature);
        let is_made = random.f64() < chance;
        if is_made {
            queens.make(candidate);
        }
        watch(Step { candidate, is_made, odds: Some(Odds { temperature, chance }) })?;
    }
    Continue(Outcome::Solved)
}

/// The queen of one of the `movable` columns, to any row but her own.
fn random_move(queens: &Queens, movable: &[u32], random: &mut Rng) -> Option<Move> {
    let column = any_of(movable, random)?;
    loop {
        let row = any_of(queens.permitted().in_column(column), random)?;
        if row != queens.row_in(column) {
            return Some(queens.consider(column, row));
        }
    }
}
