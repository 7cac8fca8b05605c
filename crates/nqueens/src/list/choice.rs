//! Choosing the next piece of a listing.
//!
//! A large piece costs the least for each solution, but nothing comes out until all of it is found. So before a large
//! piece, we list its start from smaller pieces. The large piece finds those solutions again, and they are dropped.
//! If nobody reads the listing before its end, we take the large piece at once.

use std::ops::Range;

use super::walk::Walk;
use crate::engines::pieces::{Piece, PieceEstimate};

/// A piece that costs this much is found before anybody notices: in about two milliseconds.
const INSTANT: f64 = 2e6;

/// A piece may cost this many times as much as all before it. With more, the reader waits longer for it. With less, we
/// find more solutions twice.
const GROWTH: f64 = 16.0;

/// A reader such as `head` may want no more than this many solutions, and should not wait long for them.
const FIRST_SOLUTIONS: f64 = 128_000.0;

/// They are *urgent* until they are out, if the largest piece costs more than a tenth of a second. A piece may then
/// cost only four times as much as all before it.
const NOTICEABLE: f64 = 100e6;
const SLOWER_GROWTH: f64 = 4.0;

/// Those solutions come sooner from a few smaller pieces than from one that has more than this.
const MOST_WHILE_URGENT: f64 = 6.0 * FIRST_SOLUTIONS;

/// A piece of which this share is listed already is better finished in smaller pieces.
const MOST_LISTED: f64 = 0.25;

/// A piece may have this many times the solutions that are still wanted. If most of its time goes into the search and
/// not into its solutions, then spare solutions cost little, and it may have more.
const MOST_PER_WANTED: f64 = 1.5;
const MOST_PER_WANTED_IF_CHEAP: f64 = 4.5;

/// Whether a reader who still wants so many solutions wants enough of a piece.
pub(super) fn is_wanted(estimate: PieceEstimate, still_wanted: f64) -> bool {
    let most = if estimate.is_mostly_search() { MOST_PER_WANTED_IF_CHEAP } else { MOST_PER_WANTED };
    estimate.solutions <= most * still_wanted || estimate.cost() <= INSTANT
}

/// A node on the walk's path that could be listed as one piece.
pub(super) struct Candidate {
    pub depth: usize,
    /// `None` for the whole of an empty board, of which only the classes need to be found.
    pub piece: Option<Piece>,
    pub estimate: PieceEstimate,
    /// About how many solutions the listing has before this node.
    pub found_before: f64,
}

pub(super) struct Choice {
    /// From the root down.
    candidates: Vec<Candidate>,
    /// The cost of the pieces so far.
    spent: f64,
    is_read_as_it_comes: bool,
}

impl Choice {
    /// `classes` has an estimate if the classes are to be used.
    pub fn new(classes: Option<PieceEstimate>, is_read_as_it_comes: bool) -> Self {
        let whole = classes.map(|estimate| Candidate { depth: 0, piece: None, estimate, found_before: 0.0 });
        Self { candidates: Vec::from_iter(whole), spent: 0.0, is_read_as_it_comes }
    }

    /// Call this when the walk has come to a new node. It forgets the candidates that the walk has left, or has got too
    /// far into. The classes are never forgotten.
    pub fn follow(&mut self, walk: &Walk) {
        let now = walk.span(walk.depth()).start;
        let is_mostly_unlisted = |span: Range<f64>| now - span.start <= MOST_LISTED * (span.end - span.start);
        self.candidates.retain(|candidate| {
            candidate.piece.is_none()
                || candidate.depth < walk.depth() && is_mostly_unlisted(walk.span(candidate.depth))
        });
    }

    pub fn has_candidate_at(&self, depth: usize) -> bool {
        self.candidates.iter().any(|candidate| candidate.depth == depth)
    }

    /// Adds the current node.
    pub fn add(&mut self, candidate: Candidate) {
        self.candidates.push(candidate);
    }

    /// The piece to list now, if any is right. The listing has `found` solutions so far.
    pub fn take(&mut self, found: f64) -> Option<Candidate> {
        let largest = self.candidates.first()?.estimate.cost();
        let is_urgent = found < FIRST_SOLUTIONS && largest > NOTICEABLE;
        let growth = if is_urgent { SLOWER_GROWTH } else { GROWTH };
        let allowed = INSTANT + growth * self.spent;
        let chosen = if largest <= allowed || !self.is_read_as_it_comes {
            0
        } else {
            // The largest is allowed once we have spent `largest / growth`, and it repeats all that we list before it.
            // So a smaller piece should not cost more than that, nor find many more solutions than are urgent.
            let most_cost = allowed.min(largest / growth);
            let most_solutions = if is_urgent { MOST_WHILE_URGENT } else { f64::INFINITY };
            self.candidates.iter().position(|Candidate { estimate, .. }| {
                estimate.cost() <= INSTANT
                    || estimate.cost() <= most_cost && estimate.solutions <= most_solutions
            })?
        };
        self.spent += self.candidates[chosen].estimate.cost();
        Some(self.candidates.remove(chosen))
    }

    /// Counts the work of a trial that has found so many solutions.
    pub fn spend_on_trial(&mut self, solutions: usize) {
        self.spent += PieceEstimate::most_cost_by_lines(solutions as f64);
    }
}
