//! Doing a job, and handing its solutions over a chunk at a time.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::encode::{Encoder, SLACK};
use super::head::Head;
use super::job::{ListJob, Work};
use super::sparse::{self, SparseFirst};
use crate::board::{Group, Remainder};
use crate::engines::classes::{ClassPass, Sorter};
use crate::engines::halves::joiner;
use crate::engines::listing::tail::{Tail, TailSearch, TailTask};
use crate::error::Result;
use crate::machine::Resources;

/// Consecutive solutions, encoded.
#[derive(Default)]
pub(super) struct Chunk {
    /// The solutions, and then slack. An encoder sees these words as its own items.
    pub words: Vec<u32>,
    pub solutions: usize,
    pub progress: f64,
    pub ends_job: bool,
}

/// What all runners of a listing share.
pub(super) struct SharedListing {
    pub remainder: Arc<Remainder>,
    pub group: Group,
    pub resources: Resources,
    pub chunk_bytes: usize,
}

pub(super) struct JobRunner<E> {
    listing: Arc<SharedListing>,
    search: Option<Box<dyn TailSearch>>,
    sorter: Sorter,
    encoder: E,
    /// If the job is a pass, that pass has its tails. Otherwise they are in `tails`.
    pass: Option<ClassPass>,
    tails: Vec<Tail>,
    /// What the job has yet to hand over is in one of these two: ranges of the tails, or whole solutions.
    ranges: VecDeque<(Head, Range<usize>)>,
    picks: VecDeque<Vec<u16>>,
    progress: f64,
}

impl<E: Encoder> JobRunner<E> {
    pub fn new(listing: Arc<SharedListing>, encoder: E) -> Self {
        Self {
            listing,
            search: None,
            sorter: Sorter::default(),
            encoder,
            pass: None,
            tails: Vec::new(),
            ranges: VecDeque::new(),
            picks: VecDeque::new(),
            progress: 0.0,
        }
    }

    pub fn start(&mut self, job: ListJob) -> Result<()> {
        debug_assert!(self.ranges.is_empty() && self.picks.is_empty());
        self.progress = job.progress;
        if let Some(pass) = self.pass.take() {
            pass.finish(&mut self.sorter);
        }
        match job.work {
            Work::Tail(task) => self.find_tails(task),
            Work::Pass(pass) => self.start_pass(pass)?,
            Work::Found(mut picks) => {
                let SharedListing { remainder, group, .. } = &*self.listing;
                if group.order() > 1 {
                    picks
                        .retain(|picks| group.is_first_of_class(&remainder.complete(picks), &mut Vec::new()));
                }
                picks.sort_unstable();
                self.picks = picks.into();
            }
        }
        Ok(())
    }

    fn find_tails(&mut self, task: TailTask) {
        let SharedListing { group, resources, .. } = &*self.listing;
        let size = task.board.size;
        let search = self.search.get_or_insert_with(|| {
            let join = joiner(resources.backend, size);
            if size >= sparse::FROM_SIZE { Box::new(SparseFirst::new(join, resources)) } else { join }
        });
        search.search(&task, &mut self.tails);
        let head = Head::new(task.head, size);
        if group.order() > 1 {
            let (mut rows, mut image) = (vec![0; size], Vec::new());
            self.tails.retain(|&tail| {
                head.unpack(tail, &mut rows);
                group.is_first_of_class(&rows, &mut image)
            });
        }
        self.ranges.push_back((head, 0..self.tails.len()));
    }

    fn start_pass(&mut self, pass: ClassPass) -> Result<()> {
        // The walk is over, and the sorter needs its memory.
        if self.search.take().is_some() {
            self.tails = Vec::new();
        }
        let size = self.listing.remainder.fixed.len();
        for range in pass.prepare(&mut self.sorter, &self.listing.resources)? {
            let head = Head::new(range.head[..2].to_vec(), size);
            if pass.is_flipped {
                self.ranges.push_front((head.flipped(size), range.tails));
            } else {
                self.ranges.push_back((head, range.tails));
            }
        }
        self.pass = Some(pass);
        Ok(())
    }

    /// Overwrites `chunk` with the job's next solutions.
    pub fn fill(&mut self, chunk: &mut Chunk) {
        let solution_len = self.encoder.solution_len();
        let left = self.ranges.front().map_or(self.picks.len(), |(_, tails)| tails.len());
        let solutions =
            left.min((self.listing.chunk_bytes / size_of::<E::Item>() / solution_len.max(1)).max(1));
        let needed = ((solutions * solution_len + SLACK) * size_of::<E::Item>()).div_ceil(size_of::<u32>());
        if chunk.words.len() < needed {
            chunk.words = vec![0; needed];
        }
        let items: &mut [E::Item] = bytemuck::cast_slice_mut(&mut chunk.words);
        if let Some((head, tails)) = self.ranges.front_mut() {
            let (next, rest) = if head.is_flipped {
                (tails.end - solutions..tails.end, tails.start..tails.end - solutions)
            } else {
                (tails.start..tails.start + solutions, tails.start + solutions..tails.end)
            };
            *tails = rest;
            let all = self.pass.as_ref().map_or(&self.tails[..], ClassPass::tails);
            self.encoder.encode_tails(head, &all[next], items);
            self.ranges.pop_front_if(|_| solutions == left);
        } else {
            for (index, picks) in self.picks.drain(..solutions).enumerate() {
                let rows = self.listing.remainder.complete(&picks);
                self.encoder.encode(&rows, &mut items[index * solution_len..]);
            }
        }
        chunk.solutions = solutions;
        chunk.progress = self.progress;
        chunk.ends_job = self.ranges.is_empty() && self.picks.is_empty();
    }
}
