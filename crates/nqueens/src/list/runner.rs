//! Doing a job, and handing its solutions over a chunk at a time.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::encode::{Encoder, SLACK};
use super::head::Head;
use super::job::{ListJob, Work};
use crate::board::{Group, Remainder};
use crate::engines::classes::{ClassPass, Sorter};
use crate::engines::listing::sort::SortSpace;
use crate::engines::listing::tail::{Tail, TailsWithHead};
use crate::engines::pieces::PiecePass;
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
    sorted: SortedJob,
    encoder: E,
}

/// The solutions of a runner's job, in order.
struct SortedJob {
    listing: Arc<SharedListing>,
    sorter: Sorter,
    /// A pass over the classes has its own tails. Those of a piece are in `tails`.
    class_pass: Option<ClassPass>,
    tails: Vec<Tail>,
    sorting_space: SortSpace,
    /// What the job has yet to hand over is in one of these two: ranges of the tails, or whole solutions.
    ranges: VecDeque<(Head, Range<usize>)>,
    picks: VecDeque<Vec<u16>>,
    progress: f64,
}

impl<E: Encoder> JobRunner<E> {
    pub fn new(listing: Arc<SharedListing>, encoder: E) -> Self {
        let sorted = SortedJob {
            listing,
            sorter: Sorter::default(),
            class_pass: None,
            tails: Vec::new(),
            sorting_space: SortSpace::default(),
            ranges: VecDeque::new(),
            picks: VecDeque::new(),
            progress: 0.0,
        };
        Self { sorted, encoder }
    }

    pub fn start(&mut self, job: ListJob) -> Result<()> {
        self.sorted.start(job)
    }

    /// Overwrites `chunk` with the job's next solutions.
    pub fn fill(&mut self, chunk: &mut Chunk) {
        let SortedJob { listing, class_pass, tails, ranges, picks, progress, .. } = &mut self.sorted;
        let solution_len = self.encoder.solution_len();
        let left = picks.len() + ranges.iter().map(|(_, range)| range.len()).sum::<usize>();
        let solutions = left.min((listing.chunk_bytes / size_of::<E::Item>() / solution_len.max(1)).max(1));
        let needed = ((solutions * solution_len + SLACK) * size_of::<E::Item>()).div_ceil(size_of::<u32>());
        if chunk.words.len() < needed {
            chunk.words = vec![0; needed];
        }
        let items: &mut [E::Item] = bytemuck::cast_slice_mut(&mut chunk.words);
        let tails = class_pass.as_ref().map_or(&tails[..], ClassPass::tails);
        let mut done = 0;
        while done < solutions {
            let out = &mut items[done * solution_len..];
            if let Some((head, range)) = ranges.front_mut() {
                let next = take_next(range, solutions - done, head.is_flipped);
                done += next.len();
                self.encoder.encode_tails(head, &tails[next], out);
                ranges.pop_front_if(|(_, range)| range.start == range.end);
            } else if let Some(picks) = picks.pop_front() {
                done += 1;
                self.encoder.encode(&listing.remainder.complete(&picks), out);
            }
        }
        (chunk.solutions, chunk.progress, chunk.ends_job) = (solutions, *progress, solutions == left);
    }
}

/// Cuts up to `most` positions off the start of a range, or off its end if it is read backwards.
fn take_next(range: &mut Range<usize>, most: usize, is_backwards: bool) -> Range<usize> {
    let len = most.min(range.len());
    if is_backwards {
        range.end -= len;
        range.end..range.end + len
    } else {
        range.start += len;
        range.start - len..range.start
    }
}

impl SortedJob {
    fn start(&mut self, ListJob { work, start, progress }: ListJob) -> Result<()> {
        debug_assert!(self.ranges.is_empty() && self.picks.is_empty());
        self.progress = progress;
        if let Some(pass) = self.class_pass.take() {
            pass.finish(&mut self.sorter);
        }
        match work {
            Work::Found(picks) => self.sort_found(picks),
            Work::Piece(pass, _in_use) => self.sort_piece(pass),
            Work::Classes(pass) => self.sort_classes(pass)?,
        }
        let tails = self.class_pass.as_ref().map_or(&self.tails[..], ClassPass::tails);
        self.ranges.retain_mut(|(head, range)| {
            let kept = head.not_before(&start, &tails[range.clone()]);
            *range = range.start + kept.start..range.start + kept.end;
            !kept.is_empty()
        });
        Ok(())
    }

    fn sort_found(&mut self, mut picks: Vec<Vec<u16>>) {
        let SharedListing { remainder, group, .. } = &*self.listing;
        if group.order() > 1 {
            picks.retain(|picks| group.is_first_of_class(&remainder.complete(picks), &mut Vec::new()));
        }
        picks.sort_unstable();
        self.picks = picks.into();
    }

    fn sort_piece(&mut self, pass: PiecePass) {
        let SharedListing { remainder, group, resources, .. } = &*self.listing;
        let (mut rows, mut image) = (vec![0; remainder.fixed.len()], Vec::new());
        for TailsWithHead { head, tails: mut range } in
            pass.sort(resources.backend, &mut self.tails, &mut self.sorting_space)
        {
            let head = Head::new(head);
            if group.order() > 1 {
                let all = range.clone();
                range.end = range.start;
                for at in all {
                    head.unpack(self.tails[at], &mut rows);
                    self.tails[range.end] = self.tails[at];
                    range.end += usize::from(group.is_first_of_class(&rows, &mut image));
                }
            }
            self.ranges.push_back((head, range));
        }
    }

    fn sort_classes(&mut self, pass: ClassPass) -> Result<()> {
        // The pieces are over, and the sorter needs their memory.
        (self.tails, self.sorting_space) = Default::default();
        for TailsWithHead { head, tails } in pass.prepare(&mut self.sorter, &self.listing.resources)? {
            if pass.is_flipped {
                self.ranges.push_front((Head::new(head).flipped(), tails));
            } else {
                self.ranges.push_back((Head::new(head), tails));
            }
        }
        self.class_pass = Some(pass);
        Ok(())
    }
}
