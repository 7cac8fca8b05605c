//! Hill climbing: look at every move of every queen, and make the best one as long as it gains.
//!
//! A *sideways* move leaves as many attacking pairs as there were. Some of those in a row may lead to a board from
//! which it goes down again. They may also go round for ever, so their number has a limit.

use std::ops::ControlFlow::{self, Continue};

use fastrand::Rng;

use super::choice::any_of;
use super::queens::{Queens, best_of};
use super::step::{Outcome, Step, Stuck};

pub(super) fn search(
    queens: &mut Queens,
    most_sideways: u32,
    random: &mut Rng,
    watch: &mut impl FnMut(Step) -> ControlFlow<()>,
) -> ControlFlow<(), Outcome> {
    let mut sideways = 0;
    while queens.attacking_pairs() > 0 {
        let moves = (1..=queens.size()).flat_map(|column| queens.moves_in(column));
        let Some(best) = any_of(&best_of(moves.filter(|candidate| !candidate.is_stay())), random) else {
            return Continue(Outcome::Stuck(Stuck::NoMove));
        };
        if best.is_better() {
            sideways = 0;
        } else if best.worse_by() > 0 {
            return Continue(Outcome::Stuck(Stuck::LocalMinimum));
        } else if sideways < most_sideways {
            sideways += 1;
        } else {
            return Continue(Outcome::Stuck(Stuck::Plateau { sideways }));
        }
        queens.make(best);
        watch(Step::made(best))?;
    }
    Continue(Outcome::Solved)
}
