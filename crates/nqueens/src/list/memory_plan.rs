//! Sharing a listing's memory between its searches, the mirror and the queues.

use super::mirror;
use super::pool::{BYTES_PER_JOB, JOBS_PER_RUNNER};
use super::runner::CHUNK_BYTES;
use super::selection::Selection;
use crate::error::Result;
use crate::machine::{MIB, Resources};

const DEFAULT_MEMORY: u64 = 256 * MIB;

pub(super) struct MemoryPlan {
    pub threads: usize,
    pub total: u64,
    pub has_mirror: bool,
    pub chunks_per_job: usize,
}

impl MemoryPlan {
    /// The searches come first, then the mirror. The queues get what is left, down to one chunk for each job.
    pub fn of(selection: &Selection, solution_bytes: usize, resources: &Resources) -> Result<Self> {
        let size = selection.puzzle.size();
        // The tables and tails of a runner's largest job, as measured.
        let search = match size {
            17..=32 => 44 * MIB,
            _ => 12 * MIB,
        };
        let chunk = CHUNK_BYTES.max(solution_bytes) as u64;
        let least = search + chunk * (JOBS_PER_RUNNER as u64 + 2);
        let (threads, each) = resources.share_memory(DEFAULT_MEMORY, least)?;
        let spare = (each - least) * threads as u64;

        let has_mirror =
            selection.is_whole_board() && size <= mirror::LARGEST_BOARD && spare >= mirror::MEMORY;
        let for_queues = spare - if has_mirror { mirror::MEMORY } else { 0 };
        let per_job = (for_queues / (threads * JOBS_PER_RUNNER) as u64).min(BYTES_PER_JOB as u64);
        Ok(Self {
            threads,
            total: each * threads as u64,
            has_mirror,
            chunks_per_job: 1 + (per_job / chunk) as usize,
        })
    }
}
