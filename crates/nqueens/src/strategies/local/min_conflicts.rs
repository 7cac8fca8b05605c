//! Min-conflicts: pick a random queen that is attacked, and move her to the row where the fewest queens attack her.
//!
//! Her own row competes too, so a step never makes things worse. It looks at one column, where hill climbing looks at
//! all of them.

use std::ops::ControlFlow::{self, Continue};

use fastrand::Rng;

use super::choice::any_of;
use super::plateau::why_no_way_down;
use super::queens::{Queens, best_of};
use super::step::{Outcome, Step, Stuck};

pub(super) fn search(
    queens: &mut Queens,
    random: &mut Rng,
    watch: &mut impl FnMut(Step) -> ControlFlow<()>,
) -> ControlFlow<(), Outcome> {
    let mut steps_without_gain = 0;
    while queens.attacking_pairs() > 0 {
        // The textbook's loop would go on for ever in a trap. So now and then we look whether it is in one.
        if steps_without_gain == queens.size() {
            if let Some(stuck) = why_no_way_down(queens) {
                return Continue(Outcome::Stuck(stuck));
            }
            steps_without_gain = 0;
        }
        let column = any_of(&queens.attacked_columns(), random);
        let Some(best) = column.and_then(|column| any_of(&best_of(queens.moves_in(column)), random)) else {
            return Continue(Outcome::Stuck(Stuck::NoMove));
        };
        steps_without_gain = if best.is_better() { 0 } else { steps_without_gain + 1 };
        queens.make(best);
        watch(Step::made(best))?;
    }
    Continue(Outcome::Solved)
}
