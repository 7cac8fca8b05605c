//! Storing the first solution of each class, in eight bytes.
//!
//! The store is partitioned by the queens on the four edges of the board. The number of a *partition* has four digits,
//! and a class then needs only its inner columns, as a [`Tail`]:
//!
//! ```text
//!   │ row in the first column │ row in the last column │ top queen's distance from a corner │ bottom queen's │
//! ```

use bytemuck::{Pod, Zeroable};

use super::tuning::{LARGEST_WITH_SHORT_CHUNKS, LONG_CHUNK_BITS, SHORT_CHUNK_BITS};
use crate::engines::listing::boards::{Boards, MAX_SIZE, two_digit_numbers};
use crate::engines::listing::tail::Tail;
use crate::machine::LargeBuffer;
use crate::simd::{Backend, MAX_LANES, prefetch};

/// The classes in a page, which are enough to fill the widest vectors.
pub(super) const PAGE: usize = 4 * MAX_LANES;

/// How many different distances a line can have from the nearer edge.
const DISTANCES: usize = MAX_SIZE / 2;

const PARTITIONS: usize = DISTANCES * MAX_SIZE * DISTANCES * DISTANCES;

/// The inner columns of some classes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Page(pub [Tail; PAGE]);

impl Page {
    #[inline(always)]
    pub fn prefetch(&self) {
        let tails_per_line = align_of::<Self>() / size_of::<Tail>();
        (0..PAGE).step_by(tails_per_line).for_each(|at| prefetch(&self.0, at));
    }
}

/// What the classes of a partition have in common.
#[derive(Clone, Copy)]
pub(super) struct EdgeQueens {
    /// The rows of the first and the last column.
    pub ends: [usize; 2],
    /// How far the queens on the top and the bottom row are from a corner.
    pub top: usize,
    pub bottom: usize,
}

/// What one thread has found, in no order.
pub(super) struct ClassStore {
    chunks: Vec<LargeBuffer<Page>>,
    chunk_bits: u32,
    /// The numbers of each partition's pages.
    partitions: Vec<Vec<u32>>,
    /// For each partition, where its next class goes, counted through all pages. If that is the start of a page, the
    /// partition needs a new page.
    next: Vec<u32>,
    pages: usize,
}

impl ClassStore {
    pub fn new(size: usize) -> Self {
        let chunk_bits = if size <= LARGEST_WITH_SHORT_CHUNKS { SHORT_CHUNK_BITS } else { LONG_CHUNK_BITS };
        Self {
            chunks: Vec::new(),
            chunk_bits,
            partitions: vec![Vec::new(); PARTITIONS],
            next: vec![0; PARTITIONS],
            pages: 0,
        }
    }

    /// Adds the first `len` of some boards, which are upright.
    #[inline(always)]
    pub fn add<B: Backend>(&mut self, backend: B, boards: &Boards<B>, len: usize) {
        let tails = boards.upright(false).inner_columns();
        let [first, last, top, bottom] = boards.edges();
        let ends = first * backend.splat(MAX_SIZE as u32) + last;
        let partitions = two_digit_numbers(
            backend,
            ends,
            DISTANCES.pow(2),
            top * backend.splat(DISTANCES as u32) + bottom,
        );
        for at in 0..len.min(PAGE) {
            let partition = partitions[at] as usize;
            let mut next = self.next[partition] as usize;
            if next.is_multiple_of(PAGE) {
                next = self.new_page(partition) * PAGE;
            }
            self.next[partition] = next as u32 + 1;
            let (chunk, page) = self.locate(next / PAGE);
            self.chunks[chunk][page].0[next % PAGE] = tails[at];
        }
    }

    /// The chunk of a page, and its index there.
    #[inline(always)]
    fn locate(&self, page: usize) -> (usize, usize) {
        (page >> self.chunk_bits, page % (1 << self.chunk_bits))
    }

    #[cold]
    fn new_page(&mut self, partition: usize) -> usize {
        if self.pages == self.chunks.len() << self.chunk_bits {
            self.chunks.push(LargeBuffer::zeroed(1 << self.chunk_bits));
        }
        self.partitions[partition].push(self.pages as u32);
        self.pages += 1;
        self.pages - 1
    }

    /// The partitions that have any classes, each with its queens on the edges.
    pub fn partitions_in_use(&self) -> impl Iterator<Item = (usize, EdgeQueens)> {
        (0..PARTITIONS).filter(|&partition| self.next[partition] > 0).map(|partition| {
            let (ends, distances) = (partition / DISTANCES.pow(2), partition % DISTANCES.pow(2));
            let ends = [ends / MAX_SIZE, ends % MAX_SIZE];
            (partition, EdgeQueens { ends, top: distances / DISTANCES, bottom: distances % DISTANCES })
        })
    }

    /// The pages of a partition, each with the number of classes in it.
    pub fn pages(&self, partition: usize) -> impl Iterator<Item = (&Page, usize)> {
        let next = self.next[partition] as usize;
        self.partitions[partition].iter().map(move |&page| {
            let (chunk, index) = self.locate(page as usize);
            (&self.chunks[chunk][index], (next - page as usize * PAGE).min(PAGE))
        })
    }
}
