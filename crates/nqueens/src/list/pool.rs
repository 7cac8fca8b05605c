//! Running jobs on several threads, and reading their output in order with bounded memory.
//!
//! Each job has a short queue of chunks, and those queues stand in a short queue of their own, in the order
//! of the jobs. A reader that stops reading therefore stops the runners.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use super::encode::Encoder;
use super::jobs::Jobs;
use super::memory_plan::JOBS_PER_RUNNER;
use super::runner::{Chunk, JobRunner};
use crate::error::Result;
use crate::machine::{Monitor, lock, thread_refused};

type JobOutput = Receiver<Result<Chunk>>;

struct SharedJobs {
    /// Locked together, so that jobs are announced in the order in which they are taken.
    jobs: Mutex<(Jobs, SyncSender<Result<JobOutput>>)>,
    spare_chunks: Arc<Mutex<Vec<Chunk>>>,
    chunks_per_job: usize,
}

pub(super) struct JobPool {
    // Dropped in this order: closing the queues wakes the runners, and only then can they be joined.
    current: Option<JobOutput>,
    order: Receiver<Result<JobOutput>>,
    threads: PoolThreads,
    spare_chunks: Arc<Mutex<Vec<Chunk>>>,
}

struct PoolThreads {
    handles: Vec<JoinHandle<()>>,
    stop: Monitor,
}

impl JobPool {
    /// `stop` is the monitor that the jobs and the runners obey.
    pub fn start<E: Encoder>(
        jobs: Jobs,
        runners: Vec<JobRunner<E>>,
        chunks_per_job: usize,
        stop: Monitor,
    ) -> Result<Self> {
        debug_assert!(!runners.is_empty());
        let (announce, order) = sync_channel(JOBS_PER_RUNNER * runners.len() - 1);
        let threads = PoolThreads { handles: Vec::new(), stop };
        let mut pool = Self { current: None, order, threads, spare_chunks: Arc::default() };
        let jobs = Mutex::new((jobs, announce));
        let shared = Arc::new(SharedJobs { jobs, spare_chunks: pool.spare_chunks.clone(), chunks_per_job });
        for runner in runners {
            let shared = shared.clone();
            match thread::Builder::new().spawn(move || while_wanted(runner, &shared)) {
                Ok(handle) => pool.threads.handles.push(handle),
                Err(error) if pool.threads.handles.is_empty() => return Err(thread_refused(error).into()),
                // Any runner can do any job, so fewer are enough.
                Err(_) => break,
            }
        }
        Ok(pool)
    }

    /// Trades `chunk` for the next one. Returns false at the end.
    pub fn next_chunk(&mut self, chunk: &mut Chunk) -> Result<bool> {
        let output = match self.current.take().map(Ok).or_else(|| self.order.recv().ok()) {
            Some(output) => output?,
            None => {
                self.threads.join();
                return Ok(false);
            }
        };
        let next = output.recv().expect("a runner ends every job that it takes, unless it panicked")?;
        self.current = (!next.ends_job).then_some(output);
        lock(&self.spare_chunks).push(std::mem::replace(chunk, next));
        Ok(true)
    }
}

fn while_wanted<E: Encoder>(mut runner: JobRunner<E>, shared: &SharedJobs) {
    while do_next_job(&mut runner, shared).is_some() {}
}

/// `None` when there is no job or no reader.
fn do_next_job<E: Encoder>(runner: &mut JobRunner<E>, shared: &SharedJobs) -> Option<()> {
    let (send, output) = sync_channel(shared.chunks_per_job);
    let job = {
        let (jobs, announce) = &mut *shared.jobs.lock().ok()?;
        let job = match jobs.next() {
            Ok(job) => job?,
            Err(error) => {
                let _ = announce.send(Err(error));
                return None;
            }
        };
        if !job.is_sort_only() {
            announce.send(Ok(output)).ok()?;
        }
        job
    };
    if job.is_sort_only() {
        // If it is cancelled, the jobs that it was for say so.
        let _ = runner.start(job);
        return Some(());
    }
    if let Err(error) = runner.start(job) {
        let _ = send.send(Err(error));
        return None;
    }
    loop {
        let mut chunk = shared.spare_chunks.lock().ok()?.pop().unwrap_or_default();
        runner.fill(&mut chunk);
        let ends_job = chunk.ends_job;
        send.send(Ok(chunk)).ok()?;
        if ends_job {
            return Some(());
        }
    }
}

impl PoolThreads {
    /// Passes a runner's panic on, so that a listing cut short by a bug cannot pass for a whole one.
    fn join(&mut self) {
        for handle in self.handles.drain(..) {
            handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }
}

impl Drop for PoolThreads {
    fn drop(&mut self) {
        self.stop.cancel();
        for handle in self.handles.drain(..) {
            let _ = handle.join();
        }
    }
}
