//! Choosing the lister, and sharing the memory between the classes, the runners and the queues.

use super::pool::{BYTES_PER_JOB, JOBS_PER_RUNNER};
use super::selection::Selection;
use super::skip::is_dropped_from_classes;
use super::walk::ONE_JOB;
use crate::board::guess_solutions;
use crate::engines::classes::{ClassPlan, Classes};
use crate::engines::listing::boards::MAX_SIZE;
use crate::engines::listing::tail::Tail;
use crate::error::Result;
use crate::machine::{MIB, Resources};

/// The default budget is this much for each thread, and for two more. One thread gets as much as two.
const DEFAULT_PER_THREAD: u64 = 64 * MIB;

/// Large enough that handing a chunk over costs little, and small enough for a second-level cache.
const CHUNK_BYTES: usize = 256 << 10;

/// The classes fill a chunk so quickly that it pays to wake the reader less often.
const LONG_CHUNK_BYTES: usize = 1 << 20;
const LONG_CHUNKS_PER_JOB: usize = 2;

/// A listing repays the search for the classes if the walk would find this share of all solutions.
const WORTH_THE_CLASSES: f64 = 0.1;

/// One thread writes so many bytes from the classes before more would have got going.
const WORTH_THREADS: f64 = (8 * MIB) as f64;

/// The classes are quicker than the walk if they leave memory for at least one in this many of its threads.
const LEAD_OF_THE_CLASSES: usize = 4;

pub(super) struct MemoryPlan {
    pub threads: usize,
    pub total: u64,
    pub classes: Option<ClassPlan>,
    pub chunk_bytes: usize,
    pub chunks_per_job: usize,
}

impl MemoryPlan {
    /// The searches come first. The queues get what is left, down to one chunk for each job.
    pub fn of(selection: &Selection, solution_bytes: usize, resources: &Resources) -> Result<Self> {
        let size = selection.puzzle.size() as usize;
        // The tables and tails of a runner's largest job, as measured.
        let search = match size {
            ..=ONE_JOB => 2 * MIB,
            17..=32 => 44 * MIB,
            _ => 12 * MIB,
        };
        let chunk = CHUNK_BYTES.max(solution_bytes);
        let least = search + queues(chunk, 1);
        let default = DEFAULT_PER_THREAD * (resources.threads.max(2) as u64 + 2);
        let (threads, each) = resources.share_memory(default, least)?;
        let total = each * threads as u64;
        let for_each_job = ((each - least) / JOBS_PER_RUNNER as u64).min(BYTES_PER_JOB as u64);
        let chunks_per_job = 1 + (for_each_job / chunk as u64) as usize;
        let walk = Self { threads, total, classes: None, chunk_bytes: CHUNK_BYTES, chunks_per_job };
        Ok(if wants_classes(selection, solution_bytes) {
            walk.with_classes(selection, solution_bytes, search)
        } else {
            walk
        })
    }

    /// Changes nothing if the classes would leave too little for the runners, which need `search` bytes each.
    fn with_classes(self, selection: &Selection, solution_bytes: usize, search: u64) -> Self {
        let size = selection.puzzle.size() as usize;
        let for_runners = self.total.saturating_sub(Classes::bytes(size));
        let runners = self.threads.min((for_runners / (search + queues(CHUNK_BYTES, 1))) as usize);
        if runners * LEAD_OF_THE_CLASSES < self.threads {
            return self;
        }
        let is_short = 2.0 * guess_solutions(size as u32) * (solution_bytes as f64) < WORTH_THREADS;
        let runners = if is_short { 1 } else { runners };
        let each = for_runners / runners as u64;
        let has_room = each >= search + queues(LONG_CHUNK_BYTES, LONG_CHUNKS_PER_JOB);
        let (chunk_bytes, chunks_per_job) =
            if runners > 1 && has_room { (LONG_CHUNK_BYTES, LONG_CHUNKS_PER_JOB) } else { (CHUNK_BYTES, 1) };
        // As measured: the space for sorting, the unfilled pages, and what the allocator keeps of the searches.
        let sorter = Classes::bytes(size) / 64 + 5 * MIB;
        let for_tails = (each - queues(chunk_bytes, chunks_per_job) - sorter) * runners as u64;
        let classes = Some(ClassPlan {
            size,
            unique: selection.unique,
            finder_bytes: search,
            sorters: runners,
            tails: (for_tails / size_of::<Tail>() as u64).try_into().unwrap_or(usize::MAX),
        });
        Self { threads: runners, classes, chunk_bytes, chunks_per_job, ..self }
    }
}

/// The memory of a runner's chunks: those that its jobs have waiting, and two in use.
fn queues(chunk_bytes: usize, chunks_per_job: usize) -> u64 {
    chunk_bytes as u64 * (JOBS_PER_RUNNER * chunks_per_job + 2) as u64
}

fn wants_classes(selection: &Selection, solution_bytes: usize) -> bool {
    let size = selection.puzzle.size();
    if !selection.puzzle.is_unconstrained() || !(ONE_JOB + 1..=MAX_SIZE).contains(&(size as usize)) {
        return false;
    }
    let (all, skip) = (2.0 * guess_solutions(size), selection.skip as f64);
    let limit = selection.limit.map_or(f64::INFINITY, |limit| limit as f64);
    let walked = if selection.unique {
        // The walk finds a whole class for each that it lists, and cannot count those that it skips.
        8.0 * (skip + limit)
    } else if is_dropped_from_classes(size, selection.skip, solution_bytes) {
        skip + limit
    } else {
        limit.min(all - skip)
    };
    walked >= WORTH_THE_CLASSES * all
}
