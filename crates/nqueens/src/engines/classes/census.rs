//! How many solutions begin with each three rows.

use std::ops::Range;

use crate::engines::listing::boards::{MAX_SIZE, OPENING, Words};

const OPENINGS: usize = MAX_SIZE.pow(OPENING as u32);

/// The openings that begin with these rows, which count from 1.
pub(crate) fn openings_with(rows: &[u32]) -> Range<usize> {
    debug_assert!(rows.len() <= OPENING);
    rows.iter().fold(0..OPENINGS, |wider, &row| {
        let len = wider.len() / MAX_SIZE;
        wider.start + (row as usize - 1) * len..wider.start + row as usize * len
    })
}

/// This minus an opening is that opening upside down. No row is past the last, so none borrows from its neighbour.
pub(super) fn last_opening(size: usize) -> usize {
    openings_with(&[size as u32; OPENING]).start
}

/// The first two rows of an opening, from 1.
pub(super) fn head_of(opening: usize) -> [u32; 2] {
    [opening / MAX_SIZE / MAX_SIZE, opening / MAX_SIZE % MAX_SIZE].map(|row| row as u32 + 1)
}

/// Cuts openings into runs that have one head.
pub(super) fn by_head(Range { start, end }: Range<usize>) -> Vec<Range<usize>> {
    let heads = start / MAX_SIZE..end.div_ceil(MAX_SIZE);
    heads.map(|head| start.max(head * MAX_SIZE)..end.min((head + 1) * MAX_SIZE)).collect()
}

/// For each opening, how many upright images have it. Some images are alike, so that is a little more than the listing
/// has.
pub(super) struct Census(Box<[u32; OPENINGS]>);

impl Census {
    pub fn new() -> Self {
        Self(Box::new([0; OPENINGS]))
    }

    /// Counts the first `len` of each list of openings. Neighbours are often alike, so the lists take turns.
    #[inline(always)]
    pub fn count<const LISTS: usize>(&mut self, lists: [Words; LISTS], len: usize) {
        let images = &mut *self.0;
        for at in 0..len.min(lists[0].len()) {
            lists.iter().for_each(|openings| images[openings[at] as usize] += 1);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0.iter()).for_each(|(images, more)| *images += more);
    }

    pub fn images(&self, openings: Range<usize>) -> &[u32] {
        &self.0[openings]
    }

    pub fn total(&self, openings: Range<usize>) -> usize {
        self.images(openings).iter().map(|&images| images as usize).sum()
    }

    /// Runs of openings that share their first row, each with at most `most` images if that can be.
    pub fn cut(&self, most: usize) -> Vec<Range<usize>> {
        let mut cuts: Vec<Range<usize>> = Vec::new();
        let mut total = 0;
        for (opening, &images) in self.0.iter().enumerate().filter(|&(_, &images)| images > 0) {
            total += images as usize;
            match cuts.last_mut() {
                Some(cut) if total <= most && head_of(cut.start)[0] == head_of(opening)[0] => {
                    cut.end = opening + 1;
                }
                _ => {
                    cuts.push(opening..opening + 1);
                    total = images as usize;
                }
            }
        }
        cuts
    }
}
