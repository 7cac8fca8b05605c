//! Doing a job, and handing its solutions over a chunk at a time.

use std::sync::Arc;

use super::encode::{Encoder, SLACK};
use super::found::Tails;
use super::mirror::Mirror;
use super::tail::{Joiner, TailSearch};
use super::walk::Job;
use crate::board::Group;
use crate::simd::{AnyBackend, with_backend};

/// Large enough that handing a chunk over costs little, and small enough for a second-level cache.
pub(super) const CHUNK_BYTES: usize = 256 << 10;

/// Consecutive solutions, encoded.
#[derive(Default)]
pub(super) struct Chunk<T> {
    /// The records, and then slack.
    pub items: Vec<T>,
    pub solutions: usize,
    pub progress: f64,
    pub ends_job: bool,
}

pub(super) struct Worker<E> {
    search: Box<dyn TailSearch>,
    encoder: E,
    group: Group,
    mirror: Option<Arc<Mirror>>,
    found: Tails,
    handed_over: usize,
    progress: f64,
}

impl<E: Encoder> Worker<E> {
    pub fn new(backend: AnyBackend, encoder: E, group: Group, mirror: Option<Arc<Mirror>>) -> Self {
        let search: Box<dyn TailSearch> = with_backend!(backend, backend => Box::new(Joiner::new(backend)));
        Self { search, encoder, group, mirror, found: Tails::default(), handed_over: 0, progress: 0.0 }
    }

    pub fn start(&mut self, job: Job) {
        let task = &job.task;
        self.found.reset(task);
        if let Some(tails) = self.mirror.as_ref().and_then(|mirror| mirror.take(task)) {
            self.found.tails = tails;
        } else {
            self.search.search(task, &mut self.found.tails);
            self.mirror.iter().for_each(|mirror| mirror.keep(task, &self.found.tails));
        }
        if self.group.order() > 1 {
            self.found.keep_first_of_class(task.board.size, &self.group);
        }
        (self.handed_over, self.progress) = (0, job.progress);
    }

    /// Overwrites `chunk` with the job's next solutions.
    pub fn fill(&mut self, chunk: &mut Chunk<E::Item>) {
        let record_len = self.encoder.record_len();
        let left = self.found.tails.len() - self.handed_over;
        let solutions = left.min((CHUNK_BYTES / size_of::<E::Item>() / record_len.max(1)).max(1));
        let needed = solutions * record_len + SLACK;
        if chunk.items.len() < needed {
            chunk.items = vec![E::Item::default(); needed];
        }
        self.encoder.encode_tails(
            &self.found,
            &self.found.tails[self.handed_over..][..solutions],
            &mut chunk.items,
        );
        self.handed_over += solutions;
        (chunk.solutions, chunk.progress, chunk.ends_job) = (solutions, self.progress, solutions == left);
    }
}
