//! Keeping many tails in numbered *partitions*, when nobody knows in advance how many each will get.
//!
//! The store's memory is one array of *pages*. Each thread that writes has an open page for every partition, and takes
//! a new page when that one is full:
//!
//! ```text
//!   partition 0 ── page 3 ── page 0 (open)
//!   partition 1 ── page 1 ── page 4 ── page 2 (open)
//! ```

use std::iter::Zip;
use std::ops::RangeFrom;
use std::slice::IterMut;
use std::sync::Mutex;

use bytemuck::{Pod, Zeroable};

use super::boards::{Tails, Words};
use super::tail::Tail;
use crate::error::{Error, Result};
use crate::machine::{LargeBuffer, lock, on_threads};
use crate::simd::{MAX_LANES, prefetch};

/// The tails in a page, which are enough to fill the widest vectors.
pub(crate) const PAGE: usize = 4 * MAX_LANES;

/// The pages of a partition do not follow each other in memory, so a reader prefetches each this many pages before its
/// turn.
pub(crate) const PAGES_AHEAD: usize = 12;

/// A writer takes this many pages from the store at a time, and so seldom needs the lock.
const PAGES_PER_CHUNK: usize = 128;

const TAILS_PER_CHUNK: usize = PAGES_PER_CHUNK * PAGE;
type Chunk = [Page; PAGES_PER_CHUNK];

const TAILS_PER_CACHE_LINE: usize = align_of::<Page>() / size_of::<Tail>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Page(pub [Tail; PAGE]);

impl Page {
    #[inline(always)]
    pub fn prefetch(&self) {
        (0..PAGE).step_by(TAILS_PER_CACHE_LINE).for_each(|at| prefetch(&self.0, at));
    }
}

#[derive(Clone, Copy)]
struct FilledPage {
    index: u32,
    len: u32,
}

pub(crate) struct Store {
    memory: LargeBuffer<Page>,
    partitions: Vec<Vec<FilledPage>>,
}

impl Store {
    /// How many pages are enough for so many tails, however they are spread over the partitions and the threads.
    pub fn pages_for(tails: usize, partitions: usize, threads: usize) -> usize {
        (tails.div_ceil(PAGE) + threads * (partitions + PAGES_PER_CHUNK)).next_multiple_of(PAGES_PER_CHUNK)
    }

    /// Runs `write` on up to `threads` threads, and keeps what they have written in `memory`.
    pub fn fill(
        mut memory: LargeBuffer<Page>,
        partitions: usize,
        threads: usize,
        write: &(dyn Fn(&mut Writer<'_, '_>) -> Result<()> + Sync),
    ) -> Result<Self> {
        let all_pages = Mutex::new(vec![Vec::new(); partitions]);
        let free = Mutex::new(memory.as_chunks_mut().0.iter_mut().zip(0..));
        on_threads(threads, &|| {
            let pages = OwnPages { free: &free, chunks: Vec::new(), partitions: Vec::new() };
            let mut writer = Writer { pages, next: vec![0; partitions] };
            write(&mut writer)?;
            writer.finish(&mut lock(&all_pages));
            Ok(())
        })?;
        let partitions = std::mem::take(&mut *lock(&all_pages));
        Ok(Self { memory, partitions })
    }

    /// The partitions that have any tails.
    pub fn partitions_in_use(&self) -> impl Iterator<Item = usize> {
        (0..self.partitions.len()).filter(|&partition| !self.partitions[partition].is_empty())
    }

    /// The pages of a partition, each with the number of tails in it.
    pub fn pages(&self, partition: usize) -> impl Iterator<Item = (&Page, usize)> {
        let memory = &*self.memory;
        self.partitions[partition].iter().map(|page| (&memory[page.index as usize], page.len as usize))
    }

    pub fn len_of(&self, partition: usize) -> usize {
        self.partitions[partition].iter().map(|page| page.len as usize).sum()
    }

    /// Gives up the tails, so that the memory can serve another store.
    pub fn into_memory(self) -> LargeBuffer<Page> {
        self.memory
    }
}

/// One thread's way into a store. It numbers its own pages from 0, in the order in which it took them.
pub(crate) struct Writer<'a, 'memory> {
    pages: OwnPages<'a, 'memory>,
    /// For each partition, where its next tail goes, counted through all pages. If that is the start of a page, the
    /// partition needs a new page.
    next: Vec<u32>,
}

struct OwnPages<'a, 'memory> {
    /// The chunks that no writer has taken, each with its index in the store.
    free: &'a Mutex<Zip<IterMut<'memory, Chunk>, RangeFrom<u32>>>,
    chunks: Vec<(&'memory mut Chunk, u32)>,
    /// The partition of each page.
    partitions: Vec<u32>,
}

impl Writer<'_, '_> {
    /// Adds the first `len` tails, each to its partition. Fails with [`Error::TooLarge`] if the memory is full.
    #[inline(always)]
    pub fn add(&mut self, tails: &Tails, partitions: &Words, len: usize) -> Result<()> {
        let next = &mut self.next[..];
        for (&tail, &partition) in tails.iter().zip(partitions).take(len) {
            let next = &mut next[partition as usize];
            let position =
                if (*next as usize).is_multiple_of(PAGE) { self.pages.start_page(partition)? } else { *next };
            *next = position + 1;
            let position = position as usize;
            let chunk: &mut [Tail] =
                bytemuck::cast_slice_mut(self.pages.chunks[position / TAILS_PER_CHUNK].0);
            chunk[position % TAILS_PER_CHUNK] = tail;
            prefetch(chunk, position % TAILS_PER_CHUNK + TAILS_PER_CACHE_LINE);
        }
        Ok(())
    }

    fn finish(self, all_partitions: &mut [Vec<FilledPage>]) {
        let OwnPages { chunks, partitions, .. } = self.pages;
        for (page, &partition) in partitions.iter().enumerate() {
            let index = chunks[page / PAGES_PER_CHUNK].1 as usize * PAGES_PER_CHUNK + page % PAGES_PER_CHUNK;
            let len = PAGE.min(self.next[partition as usize] as usize - page * PAGE);
            all_partitions[partition as usize].push(FilledPage { index: index as u32, len: len as u32 });
        }
    }
}

impl OwnPages<'_, '_> {
    /// Gives a partition a new page, and returns where its first tail goes.
    #[cold]
    fn start_page(&mut self, partition: u32) -> Result<u32> {
        let page = self.partitions.len();
        if page == self.chunks.len() * PAGES_PER_CHUNK {
            self.chunks
                .push(lock(self.free).next().ok_or_else(|| Error::TooLarge("the store is full".into()))?);
        }
        self.partitions.push(partition);
        Ok((page * PAGE) as u32)
    }
}
