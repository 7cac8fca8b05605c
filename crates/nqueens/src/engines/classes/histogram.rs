//! How many solutions have each *prefix*: the rows of the first three columns, as one number.
//!
//! ```text
//!   prefix = (row in column 0 × 18 + row in column 1) × 18 + row in column 2       Rows count from 0.
//! ```

use std::ops::Range;

use crate::engines::listing::boards::{MAX_SIZE, PREFIX_LEN, Words};

const PREFIXES: usize = MAX_SIZE.pow(PREFIX_LEN as u32);

/// The prefixes that begin with these rows, which count from 1.
pub(crate) fn prefixes_with(rows: &[u32]) -> Range<usize> {
    debug_assert!(rows.len() <= PREFIX_LEN);
    rows.iter().fold(0..PREFIXES, |wider, &row| {
        let len = wider.len() / MAX_SIZE;
        wider.start + (row as usize - 1) * len..wider.start + row as usize * len
    })
}

/// The prefix that has the last row three times. Subtracting a prefix from it turns that prefix upside down, since no
/// digit needs to borrow.
pub(super) fn last_prefix(size: usize) -> usize {
    prefixes_with(&[size as u32; PREFIX_LEN]).start
}

/// The first two rows of a prefix, counted from 1.
pub(super) fn head_of(prefix: usize) -> [u32; 2] {
    [prefix / MAX_SIZE / MAX_SIZE, prefix / MAX_SIZE % MAX_SIZE].map(|row| row as u32 + 1)
}

/// Cuts a range of prefixes into ranges that each have the same first two rows.
pub(super) fn by_head(Range { start, end }: Range<usize>) -> Vec<Range<usize>> {
    let heads = start / MAX_SIZE..end.div_ceil(MAX_SIZE);
    heads.map(|head| start.max(head * MAX_SIZE)..end.min((head + 1) * MAX_SIZE)).collect()
}

/// For each prefix, how many upright images have it. A symmetric solution has equal images, so this is a little more
/// than the listing has.
pub(super) struct Histogram(Box<[u32; PREFIXES]>);

impl Histogram {
    pub fn new() -> Self {
        Self(Box::new([0; PREFIXES]))
    }

    /// Counts the first `len` prefixes of each list. Neighbours in a list are often equal, and adding to one counter
    /// twice in a row is slow, so the lists take turns.
    #[inline(always)]
    pub fn count<const LISTS: usize>(&mut self, lists: [Words; LISTS], len: usize) {
        let images = &mut *self.0;
        for at in 0..len.min(lists[0].len()) {
            lists.iter().for_each(|prefixes| images[prefixes[at] as usize] += 1);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0.iter()).for_each(|(images, more)| *images += more);
    }

    pub fn images(&self, prefixes: Range<usize>) -> &[u32] {
        &self.0[prefixes]
    }

    pub fn total(&self, prefixes: Range<usize>) -> usize {
        self.images(prefixes).iter().map(|&images| images as usize).sum()
    }

    /// Cuts all prefixes into ranges. The prefixes of a range have the same first row, and at most `most` images if
    /// that is possible.
    pub fn cut(&self, most: usize) -> Vec<Range<usize>> {
        let mut cuts: Vec<Range<usize>> = Vec::new();
        let mut total = 0;
        for (prefix, &images) in self.0.iter().enumerate().filter(|&(_, &images)| images > 0) {
            total += images as usize;
            match cuts.last_mut() {
                Some(cut) if total <= most && head_of(cut.start)[0] == head_of(prefix)[0] => {
                    cut.end = prefix + 1;
                }
                _ => {
                    cuts.push(prefix..prefix + 1);
                    total = images as usize;
                }
            }
        }
        cuts
    }
}
