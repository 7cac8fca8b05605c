//! Doing a job, and handing its solutions over a chunk at a time.

use std::sync::Arc;

use super::encode::{Encoder, SLACK};
use super::found::FoundTails;
use super::mirror::Mirror;
use super::sparse::{self, SparseFirst};
use super::walk::{Job, Work};
use crate::board::{Group, Remainder};
use crate::engines::halves::joiner;
use crate::engines::tail::{TailSearch, TailTask};
use crate::machine::Resources;

/// Large enough that handing a chunk over costs little, and small enough for a second-level cache.
pub(super) const CHUNK_BYTES: usize = 256 << 10;

/// Consecutive solutions, encoded.
#[derive(Default)]
pub(super) struct Chunk<T> {
    /// The solutions, and then slack.
    pub items: Vec<T>,
    pub solutions: usize,
    pub progress: f64,
    pub ends_job: bool,
}

/// What all runners of a listing share.
pub(super) struct Listing {
    pub remainder: Arc<Remainder>,
    pub group: Group,
    pub mirror: Option<Mirror>,
}

pub(super) struct JobRunner<E> {
    listing: Arc<Listing>,
    search: Box<dyn TailSearch>,
    encoder: E,
    /// The job's solutions are in one of these two, and the other is empty.
    found: FoundTails,
    picks: Vec<Vec<u16>>,
    handed_over: usize,
    progress: f64,
}

impl<E: Encoder> JobRunner<E> {
    pub fn new(listing: Arc<Listing>, encoder: E, resources: &Resources) -> Self {
        let mut search = joiner(resources.backend, listing.remainder.fixed.len());
        if listing.remainder.fixed.len() >= sparse::FROM_SIZE {
            search = Box::new(SparseFirst::new(search, resources));
        }
        Self {
            listing,
            search,
            encoder,
            found: FoundTails::default(),
            picks: Vec::new(),
            handed_over: 0,
            progress: 0.0,
        }
    }

    pub fn start(&mut self, job: Job) {
        self.handed_over = 0;
        self.progress = job.progress;
        self.found.tails.clear();
        self.picks.clear();
        match job.work {
            Work::Tail(task) => self.find_tails(&task),
            Work::Found(mut picks) => {
                let Listing { remainder, group, .. } = &*self.listing;
                if group.order() > 1 {
                    picks
                        .retain(|picks| group.is_first_of_class(&remainder.complete(picks), &mut Vec::new()));
                }
                picks.sort_unstable();
                self.picks = picks;
            }
        }
    }

    fn find_tails(&mut self, task: &TailTask) {
        let Listing { group, mirror, .. } = &*self.listing;
        self.found.reset(task);
        if let Some(tails) = mirror.as_ref().and_then(|mirror| mirror.take(task)) {
            self.found.tails = tails;
        } else {
            self.search.search(task, &mut self.found.tails);
            if let Some(mirror) = mirror {
                mirror.keep(task, &self.found.tails);
            }
        }
        if group.order() > 1 {
            self.found.keep_first_of_class(task.board.size, group);
        }
    }

    /// Overwrites `chunk` with the job's next solutions.
    pub fn fill(&mut self, chunk: &mut Chunk<E::Item>) {
        let solution_len = self.encoder.solution_len();
        let left = self.found.tails.len() + self.picks.len() - self.handed_over;
        let solutions = left.min((CHUNK_BYTES / size_of::<E::Item>() / solution_len.max(1)).max(1));
        let needed = solutions * solution_len + SLACK;
        if chunk.items.len() < needed {
            chunk.items = vec![E::Item::default(); needed];
        }
        let next = self.handed_over..self.handed_over + solutions;
        if self.found.tails.is_empty() {
            for (index, picks) in self.picks[next].iter().enumerate() {
                self.encoder.encode(
                    &self.listing.remainder.complete(picks),
                    &mut chunk.items[index * solution_len..],
                );
            }
        } else {
            self.encoder.encode_tails(&self.found, &self.found.tails[next], &mut chunk.items);
        }
        self.handed_over += solutions;
        chunk.solutions = solutions;
        chunk.progress = self.progress;
        chunk.ends_job = solutions == left;
    }
}
