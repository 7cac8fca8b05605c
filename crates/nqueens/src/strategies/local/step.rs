//! What a local search tells whoever watches it.

use super::queens::Move;

/// One turn of a search's loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub candidate: Move,
    /// Only annealing rejects a move.
    pub is_made: bool,
    /// Only annealing has any.
    pub odds: Option<Odds>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Odds {
    pub temperature: f64,
    /// That the move is made, from 0 to 1.
    pub chance: f64,
}

impl Step {
    pub(super) fn made(candidate: Move) -> Self {
        Self { candidate, is_made: true, odds: None }
    }

    /// On the board after the step.
    pub fn attacking_pairs(self) -> u32 {
        if self.is_made { self.candidate.pairs_after } else { self.candidate.pairs_before }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Solved,
    Stuck(Stuck),
}

/// Why a search gives up. Its name in JSON is that of the variant, in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Stuck {
    /// The puzzle lets no queen move, or for min-conflicts no queen that is attacked.
    NoMove,
    /// Every move would leave more attacking pairs.
    LocalMinimum,
    /// The best moves would leave as many, and hill climbing has made all the `sideways` moves in a row that it may.
    Plateau { sideways: u32 },
    /// Min-conflicts can only go round among so many `boards`, all with the same number of attacking pairs.
    Trapped { boards: usize },
    /// None of the nearest `boards` that min-conflicts can reach has a way down, and there are more.
    WidePlateau { boards: usize },
    /// Annealing has cooled so far that it takes almost no worse move.
    Frozen,
}
