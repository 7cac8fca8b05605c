//! What the engines may use.

use std::num::NonZero;
use std::ops::Range;

use super::memory::{MIB, address_space_left, memory_limit, out_of_memory};
use super::monitor::{Monitor, Outlook};
use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::simd::{AnyBackend, Simd};

/// More threads than any machine has cores: a larger number is a typing error.
const MAX_THREADS: usize = 4096;

/// The memory for code and stacks. Together with the least that one thread needs, it leaves room for a small puzzle in
/// the 12 MiB that the manual promises.
const PROCESS_MEMORY: u64 = 7 * MIB;

/// A thread takes 66 MiB of address space before it does anything: its stack, and a heap that glibc sets aside for it.
/// A listing starts two threads for each that it is allowed, one to search and one to write.
const ADDRESS_SPACE_PER_THREAD: u64 = 2 * 66 * MIB;

/// A growing list maps up to this many times the memory that it uses.
const MAPPED_PER_USED: u64 = 2;

/// For a thread that counts, or answers the questions of a batch.
pub(crate) const DEFAULT_MEMORY_PER_THREAD: u64 = 512 * MIB;
pub(crate) const LEAST_MEMORY_PER_THREAD: u64 = 4 * MIB;

/// Threads, vector instructions, memory and a [`Monitor`]. They change the speed of an answer, never the answer.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Settings {
    threads: Option<usize>,
    simd: Simd,
    memory: Option<u64>,
    monitor: Monitor,
}

impl Settings {
    /// All cores, the fastest instructions and the default memory budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most threads to search on, from 1 to 4096.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The vector instructions to use. Work fails with [`Error::Unavailable`] if the processor lacks them.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// A memory budget in bytes for all threads together. Fewer threads run if it cannot feed them all.
    ///
    /// The default is 256 MiB for a list, with 64 MiB more for each thread after the second, and 512 MiB a thread for a
    /// count. A long list takes up to 680 MiB more, if that is within a quarter of the machine's memory. The default
    /// stays within the machine's memory, the limit of the process's control group, and what Slurm has given the job.
    /// Any budget shrinks to fit `ulimit -v` and `ulimit -d`.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// A smaller default budget, for work that holds memory of its own.
    pub(crate) fn memory_unless_set(self, bytes: u64) -> Self {
        Self { memory: self.memory.or_else(|| Some(within_limit(bytes))), ..self }
    }

    /// The handle through which the work reports progress and can be cancelled.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// The number of threads that these settings allow.
    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    pub(crate) fn resolve(&self) -> Result<Resources> {
        let threads = self.thread_count();
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::Invalid(format!("threads must be from 1 to {MAX_THREADS}, not {threads}")));
        }
        self.monitor.set_progress(0.0);
        self.monitor.set_outlook(Outlook::Unknown);
        Ok(Resources {
            // WebAssembly cannot start a thread.
            threads: if cfg!(target_family = "wasm") { 1 } else { threads },
            backend: self.simd.backend()?,
            memory: self.memory,
            monitor: self.monitor.clone(),
            overhead: PROCESS_MEMORY,
        })
    }
}

/// A quarter of what there is stays free for other processes and the page cache.
fn within_limit(default: u64) -> u64 {
    memory_limit().map_or(default, |limit| default.min(limit / 4 * 3))
}

/// [`Settings`] that were checked against the machine.
#[derive(Clone, Debug)]
pub(crate) struct Resources {
    pub threads: usize,
    pub backend: AnyBackend,
    pub memory: Option<u64>,
    pub monitor: Monitor,
    /// What the process needs besides the engines' buffers.
    pub overhead: u64,
}

impl Resources {
    /// Takes the puzzle out of the budget. As measured, its copies and the text that it came from need about
    /// 80 bytes for each square.
    pub fn holding(self, puzzle: &Puzzle) -> Self {
        let squares = puzzle.queens().len() + puzzle.blocked().len() + puzzle.banned().len();
        Self { overhead: self.overhead + 80 * squares as u64, ..self }
    }

    /// The resources for one stage of the work. [`Monitor::stage`] explains `range`.
    pub fn stage(&self, range: Range<f64>) -> Self {
        Self { monitor: self.monitor.stage(range), ..self.clone() }
    }

    /// How many threads the budget feeds with `least` bytes each, and how many bytes each then has.
    pub fn share_memory(&self, default: u64, least: u64) -> Result<(usize, u64)> {
        debug_assert!(least > 0);
        let budget = self.memory.unwrap_or_else(|| within_limit(default));
        let usable = budget.saturating_sub(self.overhead);
        if usable < least {
            let needed = (self.overhead + least).div_ceil(MIB);
            return Err(Error::Invalid(format!("the memory budget is too small; allow {needed} MiB")));
        }
        let threads = (usable / least).min(self.threads as u64);
        let (threads, usable) = match address_space_left() {
            Some(left) => within_address_space(left, threads, usable, least)?,
            None => (threads, usable),
        };
        Ok((threads as usize, usable / threads))
    }
}

/// As many of the `threads` and of the `bytes` as fit in the address space that is `left`.
fn within_address_space(left: u64, threads: u64, bytes: u64, least: u64) -> Result<(u64, u64)> {
    if left / MAPPED_PER_USED < least {
        return Err(out_of_memory("one thread", least * MAPPED_PER_USED, left));
    }
    // A thread with next to no memory is of little use.
    let for_each = ADDRESS_SPACE_PER_THREAD + least.max(32 * MIB) * MAPPED_PER_USED;
    let threads = threads.min(left / for_each).max(1);
    // A single thread is the caller's, which has its space already.
    let for_threads = if threads > 1 { threads * ADDRESS_SPACE_PER_THREAD } else { 0 };
    Ok((threads, bytes.min((left - for_threads) / MAPPED_PER_USED)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(target_family = "wasm", ignore = "needs threads")]
    fn a_small_budget_feeds_fewer_threads() {
        let share = |bytes| Settings::new().threads(8).memory(bytes).resolve()?.share_memory(0, 10 * MIB);
        assert_eq!(share(37 * MIB).unwrap(), (3, 10 * MIB));
        assert_eq!(share(807 * MIB).unwrap(), (8, 100 * MIB));
        assert!(share(16 * MIB).unwrap_err().to_string().contains("allow 17 MiB"));
    }

    #[test]
    fn a_limit_on_address_space_takes_threads_and_memory() {
        let within = |left| within_address_space(left * MIB, 8, 4096 * MIB, 10 * MIB);
        assert_eq!(within(1 << 20).unwrap(), (8, 4096 * MIB));
        assert_eq!(within(400).unwrap(), (2, 68 * MIB));
        assert_eq!(within(20).unwrap(), (1, 10 * MIB));
        assert!(within(19).unwrap_err().to_string().contains("needs about 20 MiB"));
    }
}
