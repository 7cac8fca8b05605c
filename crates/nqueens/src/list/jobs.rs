//! The jobs of a listing, in order. Making them includes the search for their solutions, which runs on all threads.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use super::choice::{Candidate, Choice, is_wanted};
use super::job::{ListJob, Work};
use super::memory_plan::MemoryPlan;
use super::trial::Trials;
use super::walk::Walk;
use crate::board::MAX_LINES;
use crate::engines::classes::{ClassPlan, Classes, class_passes, prefixes_with};
use crate::engines::listing::boards::PREFIX_LEN;
use crate::engines::pieces::{Piece, PieceEstimate, PiecePlan, PieceSolutions, piece_passes};
use crate::error::{Error, Result};
use crate::machine::Resources;

/// Every node gets a trial, and most of those give up. They do so at this many solutions, and so waste little.
const SHORT_TRIAL: usize = 32;

/// A node that is expected to have few solutions gets a trial for up to this many.
const LONG_TRIAL: usize = 4096;

/// Even the first long trial may find this many solutions, since that takes only about two milliseconds.
const FIRST_LONG_TRIAL: usize = 256;

/// A node that is up to this many times too large is halved, if need be again and again. A half takes three quarters of
/// the time of the whole search, so for a larger node it is cheaper to go down a column.
const MOST_PARTS: f64 = 3.0;

/// About this share of a piece's time goes into finding its solutions, and the rest into sorting and writing them.
const SHARE_OF_THE_SEARCH: f64 = 0.6;

pub(super) struct Jobs {
    walk: Walk,
    choice: Choice,
    trials: Trials,
    pieces: PiecePlan,
    classes: Option<ClassPlan>,
    resources: Resources,
    ready: VecDeque<ListJob>,
    /// The last piece, whose memory the next one takes over. The receiver says when its passes are done.
    last_piece: Option<(Arc<PieceSolutions>, Receiver<()>)>,
    /// About how many solutions the reader wants in all, and how many the jobs so far have.
    wanted: f64,
    found: f64,
    /// The progress after the last job.
    progress: f64,
}

impl Jobs {
    /// Fails if the trials do not fit the memory.
    pub fn new(
        walk: Walk,
        plan: &MemoryPlan,
        wanted: f64,
        is_read_as_it_comes: bool,
        resources: Resources,
    ) -> Result<Self> {
        Ok(Self {
            trials: Trials::new(&walk, &resources)?,
            progress: walk.span(walk.depth()).start,
            walk,
            choice: Choice::new(
                plan.classes.map(|classes| PieceEstimate::of_classes(classes.size)),
                is_read_as_it_comes,
            ),
            pieces: plan.pieces,
            classes: plan.classes,
            resources,
            ready: VecDeque::new(),
            last_piece: None,
            wanted,
            found: 0.0,
        })
    }

    pub fn next(&mut self) -> Result<Option<ListJob>> {
        while self.ready.is_empty() && self.walk.advance() {
            self.resources.monitor.check()?;
            self.choice.follow(&self.walk);
            self.visit_node()?;
        }
        Ok(self.ready.pop_front())
    }

    /// Makes jobs of the current node, or of a node above it. If it makes none, the walk goes further down.
    fn visit_node(&mut self) -> Result<()> {
        if self.walk.width() == 0 {
            self.add_found(vec![self.walk.picks().to_vec()]);
            return Ok(());
        }
        if self.take_candidate()? || self.try_lines(self.first_trial())? {
            return Ok(());
        }
        // A node that waits to be listed whole must not be halved. That is the root, when it is to have classes.
        if self.choice.has_candidate_at(self.walk.depth()) {
            return Ok(());
        }
        let Some(piece) = self.walk.piece() else { return Ok(()) };
        if PieceEstimate::is_too_wide(&piece, self.still_wanted()) {
            return Ok(());
        }
        let estimate = PieceEstimate::of(&piece);
        if estimate.is_quicker_by_lines(self.still_wanted()) {
            let most = LONG_TRIAL.min(FIRST_LONG_TRIAL + self.found as usize);
            // A trial that gives up is wasted, so it needs some room for a poor estimate.
            if 2.0 * estimate.solutions <= most as f64 {
                self.try_lines(most)?;
            }
        } else if self.fits(&piece, estimate) && is_wanted(estimate, self.still_wanted()) {
            let (depth, found_before) = (self.walk.depth(), self.found);
            self.choice.add(Candidate { depth, piece: Some(piece), estimate, found_before });
            self.take_candidate()?;
        } else if self.is_worth_halving(&piece, estimate) {
            self.walk.halve();
        }
        Ok(())
    }

    fn fits(&self, piece: &Piece, estimate: PieceEstimate) -> bool {
        self.pieces.holds(piece, estimate, self.resources.threads)
    }

    /// For a piece that is too large for the memory, or for the reader.
    fn is_worth_halving(&self, piece: &Piece, estimate: PieceEstimate) -> bool {
        let part = estimate.part(MOST_PARTS);
        // Halves save memory, and the time for their solutions. They do not shorten the search.
        let to_be_found = if estimate.is_mostly_search() { estimate } else { part };
        self.fits(piece, part) && is_wanted(to_be_found, self.still_wanted())
    }

    /// About how many more solutions we must find.
    fn still_wanted(&self) -> f64 {
        if self.walk.group.order() == 1 {
            return self.wanted - self.found;
        }
        // The reader wants classes. The walk avoids most images, but with a queen in the corner it finds two of each
        // class. Some puzzles have more. So we always want half as many again as we have found, which keeps the pieces
        // growing.
        (2.0 * self.wanted - self.found).max(self.found / 2.0)
    }

    /// The most solutions of the trial that each node gets. Before the first solution is out, this is 0: a trial then
    /// only decides whether the node has any solution, which is the quickest way to the first.
    fn first_trial(&self) -> usize {
        let Self { walk, found, .. } = self;
        // A tight puzzle is searched far faster whole than column by column, so its root gets every chance.
        if walk.depth() == 0 && !walk.is_narrow() && !walk.remainder.puzzle().is_unconstrained() {
            return LONG_TRIAL;
        }
        let has_pieces = walk.remainder.fixed.len() <= MAX_LINES;
        (*found as usize).min(if has_pieces { SHORT_TRIAL } else { LONG_TRIAL })
    }

    /// Runs a trial at the current node, and returns whether it has finished the node.
    fn try_lines(&mut self, most: usize) -> Result<bool> {
        let Some(solutions) = self.trials.run(&self.walk, most, &self.resources)? else { return Ok(false) };
        self.add_found(solutions);
        Ok(true)
    }

    /// Finishes the current node, which has these solutions.
    fn add_found(&mut self, solutions: Vec<Vec<u16>>) {
        self.found += solutions.len() as f64;
        self.choice.spend_on_trial(solutions.len());
        self.progress = self.progress.max(self.walk.span(self.walk.depth()).end);
        self.walk.leave(self.walk.depth());
        if solutions.is_empty() {
            self.resources.monitor.reach(self.progress);
        } else {
            self.ready.push_back(ListJob {
                work: Work::Found(solutions),
                start: Vec::new(),
                progress: self.progress,
            });
        }
    }

    /// Lists the piece that is right for now, and returns whether there was one.
    fn take_candidate(&mut self) -> Result<bool> {
        while let Some(Candidate { depth, piece, estimate, found_before }) = self.choice.take(self.found) {
            let of_wanted =
                ((found_before + estimate.solutions) / (self.found + self.still_wanted())).min(1.0);
            let end = self.walk.span(depth).end.max(of_wanted).max(self.progress);
            let middle = self.progress + SHARE_OF_THE_SEARCH * (end - self.progress);
            let for_search = self.resources.stage(self.progress..middle);
            let start = self.walk.start();
            let passes = match piece {
                Some(piece) => self.find_piece(piece, estimate, found_before, &for_search),
                None => self.find_classes(&start, &for_search),
            };
            let passes = match passes {
                // The estimate was too low. Smaller pieces will do.
                Err(Error::TooLarge(_)) => continue,
                other => other?,
            };
            let job = |(done, work)| ListJob {
                work,
                start: start.clone(),
                progress: middle + done * (end - middle),
            };
            self.ready.extend(passes.into_iter().map(job));
            self.progress = end;
            self.walk.leave(depth);
            return Ok(true);
        }
        Ok(false)
    }

    /// The passes over a piece, each with the share of the piece that is done after it.
    fn find_piece(
        &mut self,
        piece: Piece,
        estimate: PieceEstimate,
        found_before: f64,
        resources: &Resources,
    ) -> Result<Vec<(f64, Work)>> {
        let solutions = Arc::new(PieceSolutions::find(
            piece,
            estimate,
            self.pieces,
            self.wait_for_last_piece(),
            resources,
        )?);
        self.found = found_before + solutions.len as f64;
        let (in_use, done) = channel();
        let passes = piece_passes(&solutions, self.pieces.pass_len);
        self.last_piece = Some((solutions, done));
        Ok(passes.into_iter().map(|pass| (pass.progress, Work::Piece(pass, in_use.clone()))).collect())
    }

    /// As [`Self::find_piece`], for the solutions of an empty board from the rows `start` on.
    fn find_classes(&mut self, start: &[u32], resources: &Resources) -> Result<Vec<(f64, Work)>> {
        drop(self.wait_for_last_piece());
        let classes =
            Classes::find(self.classes.expect("only a plan with classes makes this candidate"), resources)?;
        let passes = class_passes(classes, prefixes_with(&start[..start.len().min(PREFIX_LEN)]).start);
        Ok(passes.into_iter().map(|pass| (pass.progress, Work::Classes(pass))).collect())
    }

    /// Waits until no runner reads the last piece. That is soon, since a runner sorts its pass before it writes any.
    fn wait_for_last_piece(&mut self) -> Option<PieceSolutions> {
        let (solutions, done) = self.last_piece.take()?;
        let _ = done.recv();
        Arc::into_inner(solutions)
    }
}
