//! Whether min-conflicts can still get anywhere.
//!
//! Its *plateau* is the boards that it can reach by steps that gain nothing. If none of those boards offers a step that
//! gains, it is trapped. Looking at them draws no random number, so it does not change where the search goes.

use std::collections::{HashSet, VecDeque};

use super::queens::{Queens, best_of};
use super::step::Stuck;

/// A puzzle without a solution may have a plateau too wide to visit. We give up on it after so many boards.
const MOST_BOARDS: usize = 10_000;

/// Visits the plateau, the nearest boards first. It returns `None` as soon as one has a step that gains.
pub(super) fn why_no_way_down(queens: &Queens) -> Option<Stuck> {
    let mut known = HashSet::from([queens.rows().to_vec()]);
    let mut unvisited = VecDeque::from([queens.rows().to_vec()]);
    let mut visited = 0;
    while let Some(rows) = unvisited.pop_front() {
        if visited == MOST_BOARDS {
            return Some(Stuck::WidePlateau { boards: visited });
        }
        visited += 1;
        let board = Queens::new(queens.permitted(), rows);
        for best in board.attacked_columns().into_iter().flat_map(|column| best_of(board.moves_in(column))) {
            if best.is_better() {
                return None;
            }
            // One board more than we visit is enough to show that the plateau goes on.
            if known.len() <= MOST_BOARDS {
                let mut next = board.rows().to_vec();
                next[best.column as usize - 1] = best.to;
                if known.insert(next.clone()) {
                    unvisited.push_back(next);
                }
            }
        }
    }
    Some(Stuck::Trapped { boards: visited })
}
