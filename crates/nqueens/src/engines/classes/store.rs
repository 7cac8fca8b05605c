//! The first solution of each class, in eight bytes, filed by its queens on the four sides.

use bytemuck::{Pod, Zeroable};

use crate::engines::listing::boards::{Boards, MAX_SIZE, two_digit_numbers};
use crate::engines::listing::tail::Tail;
use crate::machine::Pages;
use crate::simd::{Backend, MAX_LANES, prefetch};

/// So many classes fill the widest vectors.
pub(super) const PAGE: usize = 4 * MAX_LANES;

/// Pages are allocated in slabs, of two to the power of this. Up to some size, all classes would not fill a huge page.
const LONG_SLAB_BITS: u32 = 15;
const SHORT_SLAB_BITS: u32 = 9;
const LARGEST_WITH_SHORT_SLABS: usize = 14;

/// The most distances of a line from the nearer edge.
const DISTANCES: usize = MAX_SIZE / 2;

const FILES: usize = DISTANCES * MAX_SIZE * DISTANCES * DISTANCES;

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

/// What the classes of a file have in common.
#[derive(Clone, Copy)]
pub(super) struct Label {
    /// The rows of the first and the last column.
    pub ends: [usize; 2],
    /// How far the queens on the top and the bottom row are from a corner.
    pub top: usize,
    pub bottom: usize,
}

/// What one thread has found, in no order.
pub(super) struct Store {
    slabs: Vec<Pages<Page>>,
    slab_bits: u32,
    /// The numbers of each file's pages.
    files: Vec<Vec<u32>>,
    /// For each file, where its next class goes, counted through all pages. At the start of a page it needs a new one.
    next: Vec<u32>,
    pages: usize,
}

impl Store {
    pub fn new(size: usize) -> Self {
        let slab_bits = if size <= LARGEST_WITH_SHORT_SLABS { SHORT_SLAB_BITS } else { LONG_SLAB_BITS };
        Self { slabs: Vec::new(), slab_bits, files: vec![Vec::new(); FILES], next: vec![0; FILES], pages: 0 }
    }

    /// Adds the first `len` of some boards, which are upright.
    #[inline(always)]
    pub fn add<B: Backend>(&mut self, backend: B, boards: &Boards<B>, len: usize) {
        let tails = boards.upright(false).inner_columns();
        let [first, last, top, bottom] = boards.sides();
        let ends = first * backend.splat(MAX_SIZE as u32) + last;
        let files = two_digit_numbers(
            backend,
            ends,
            DISTANCES.pow(2),
            top * backend.splat(DISTANCES as u32) + bottom,
        );
        for at in 0..len.min(PAGE) {
            let file = files[at] as usize;
            let mut next = self.next[file] as usize;
            if next.is_multiple_of(PAGE) {
                next = self.new_page(file) * PAGE;
            }
            self.next[file] = next as u32 + 1;
            let (slab, page) = self.locate(next / PAGE);
            self.slabs[slab][page].0[next % PAGE] = tails[at];
        }
    }

    /// The slab of a page, and its place there.
    #[inline(always)]
    fn locate(&self, page: usize) -> (usize, usize) {
        (page >> self.slab_bits, page % (1 << self.slab_bits))
    }

    #[cold]
    fn new_page(&mut self, file: usize) -> usize {
        if self.pages == self.slabs.len() << self.slab_bits {
            self.slabs.push(Pages::zeroed(1 << self.slab_bits));
        }
        self.files[file].push(self.pages as u32);
        self.pages += 1;
        self.pages - 1
    }

    /// The numbers of the files that have any classes, with their labels.
    pub fn labels(&self) -> impl Iterator<Item = (usize, Label)> {
        (0..FILES).filter(|&file| self.next[file] > 0).map(|file| {
            let (ends, distances) = (file / DISTANCES.pow(2), file % DISTANCES.pow(2));
            let ends = [ends / MAX_SIZE, ends % MAX_SIZE];
            (file, Label { ends, top: distances / DISTANCES, bottom: distances % DISTANCES })
        })
    }

    /// The pages of a file, each with the number of its classes.
    pub fn pages(&self, file: usize) -> impl Iterator<Item = (&Page, usize)> {
        let next = self.next[file] as usize;
        self.files[file].iter().map(move |&page| {
            let (slab, place) = self.locate(page as usize);
            (&self.slabs[slab][place], (next - page as usize * PAGE).min(PAGE))
        })
    }
}
