//! A listing in progress: its chunks in order, cut to the solutions that were asked for.

use std::sync::Arc;

use super::encode::Encoder;
use super::jobs::Jobs;
use super::memory_plan::MemoryPlan;
use super::pool::JobPool;
use super::runner::{Chunk, JobRunner, SharedListing};
use super::selection::Selection;
use super::skip;
use super::walk::Walk;
use crate::board::{Group, Masks, Remainder};
use crate::error::Result;
use crate::machine::{Monitor, Outlook, Resources};

/// Encoded solutions, and how many they are, which is never 0.
type Encoded<'a, T> = (&'a [T], usize);

enum Producer<E: Encoder> {
    Nothing,
    /// The reader's own thread does the work.
    Alone(Box<(Jobs, JobRunner<E>)>),
    Pool(JobPool),
}

pub(super) struct Stream<E: Encoder> {
    producer: Producer<E>,
    chunk: Chunk,
    solution_len: usize,
    to_drop: u128,
    limit: Option<u64>,
    delivered: u64,
    monitor: Monitor,
}

impl<E: Encoder> Stream<E> {
    pub fn start(selection: &Selection, resources: Resources, encoder: E) -> Result<Self> {
        let resources = resources.holding(&selection.puzzle);
        let solution_len = encoder.solution_len();
        let solution_bytes = solution_len * size_of::<E::Item>();
        let plan = MemoryPlan::of(selection, solution_bytes, &resources)?;
        let mut stream = Self {
            producer: Producer::Nothing,
            chunk: Chunk { ends_job: true, ..Chunk::default() },
            solution_len,
            to_drop: selection.skip,
            limit: selection.limit,
            delivered: 0,
            monitor: resources.monitor.clone(),
        };
        let Some(remainder) =
            Remainder::of(&selection.puzzle).map(Arc::new).filter(|_| selection.limit != Some(0))
        else {
            return Ok(stream);
        };
        if selection.skip > 0 && skip::is_plainly_past_the_end(&remainder, selection.skip) {
            return Ok(stream);
        }
        // The solutions of a puzzle, and the first ones of their classes, are spread unevenly.
        if selection.puzzle.is_unconstrained() && !selection.unique {
            resources.monitor.set_outlook(Outlook::Even);
        }
        let group = if selection.unique { Group::of(&selection.puzzle) } else { Group::default() };
        // Dropping the stream must stop its threads without cancelling the caller's monitor.
        let resources = Resources { monitor: resources.monitor.follower(), ..resources };
        let mut walk = Walk::new(remainder.clone(), group.clone());
        if skip::is_worth_counting(selection.skip, solution_bytes)
            && !selection.unique
            && plan.classes.is_none_or(|classes| classes.size > skip::LARGEST_TO_LIST_AND_DROP)
            && let Some(board) =
                Masks::of(&selection.puzzle).filter(|board| board.size >= skip::LEAST_SIZE_TO_COUNT)
        {
            let for_counts = Resources {
                memory: Some(plan.total + resources.overhead),
                monitor: resources.monitor.part(),
                ..resources.clone()
            };
            let Some(position) = skip::locate(&selection.puzzle, &board, selection.skip, &for_counts)? else {
                return Ok(stream);
            };
            walk.jump_to(&position.head);
            stream.to_drop = position.before;
        }
        let resources = Resources { threads: plan.threads, ..resources };
        let wanted = selection.limit.map_or(f64::INFINITY, |limit| stream.to_drop as f64 + limit as f64);
        let jobs = Jobs::new(walk, &plan, wanted, selection.is_read_as_it_comes, resources.clone())?;
        let listing = Arc::new(SharedListing {
            remainder,
            group,
            resources: resources.clone(),
            chunk_bytes: plan.chunk_bytes,
        });
        let runner = || JobRunner::new(listing.clone(), encoder.clone());
        stream.producer = if plan.threads == 1 {
            Producer::Alone(Box::new((jobs, runner())))
        } else {
            let runners = std::iter::repeat_with(runner).take(plan.threads).collect();
            Producer::Pool(JobPool::start(jobs, runners, plan.chunks_per_job, resources.monitor)?)
        };
        Ok(stream)
    }

    pub fn next(&mut self) -> Result<Option<Encoded<'_, E::Item>>> {
        while self.next_chunk()? {
            let dropped = self.to_drop.min(self.chunk.solutions as u128) as usize;
            self.to_drop -= dropped as u128;
            let wanted = self.limit.map_or(u64::MAX, |limit| limit - self.delivered);
            let solutions = wanted.min((self.chunk.solutions - dropped) as u64) as usize;
            self.delivered += solutions as u64;
            let of_limit = self.limit.map_or(0.0, |limit| self.delivered as f64 / limit as f64);
            self.monitor.reach(self.chunk.progress.max(of_limit));
            if solutions as u64 == wanted {
                self.producer = Producer::Nothing;
            }
            if solutions > 0 {
                let items: &[E::Item] = bytemuck::cast_slice(&self.chunk.words);
                return Ok(Some((
                    &items[dropped * self.solution_len..][..solutions * self.solution_len],
                    solutions,
                )));
            }
        }
        self.producer = Producer::Nothing;
        self.monitor.set_progress(1.0);
        Ok(None)
    }

    fn next_chunk(&mut self) -> Result<bool> {
        match &mut self.producer {
            Producer::Nothing => Ok(false),
            Producer::Pool(pool) => self.monitor.check().and_then(|()| pool.next_chunk(&mut self.chunk)),
            Producer::Alone(alone) => {
                self.monitor.check()?;
                let (jobs, runner) = &mut **alone;
                if self.chunk.ends_job {
                    let Some(job) = jobs.next()? else { return Ok(false) };
                    runner.start(job)?;
                }
                runner.fill(&mut self.chunk);
                Ok(true)
            }
        }
    }
}
