//! Lists of small records, laid out for vectors.
//!
//! Each word of the records has an array of its own, so one load takes that word of several records. The arrays
//! run on past the last record, so a whole vector can be loaded or stored at any of them. With four lanes:
//!
//! ```text
//!              record 0    1    2    3    4    5  │ slack, which holds anything
//!   word 0           a0   b0   c0   d0   e0   f0  │  ?    ?    ?    ?
//!   word 1           a1   b1   c1   d1   e1   f1  │  ?    ?    ?    ?
//!                                        └─── a load at 4 ────┘
//! ```
//!
//! To filter, move the wanted lanes to the front, store the whole vector at the end of the list, and advance
//! the end by the wanted ones only. The next store overwrites the others, so no branch is needed.

use std::ops::Range;

use super::hints::prefetch;
use super::vector::{Backend, MAX_LANES, Vector};

/// The set of lanes whose number is below `count`.
#[inline(always)]
pub(crate) fn lanes_below<B: Backend>(count: usize) -> u32 {
    (1 << count.min(B::LANES)) - 1
}

/// Where the vector at `at` lies. No list is as long as 2³², and saying so spares a check for overflow.
#[inline(always)]
fn window<B: Backend>(at: usize) -> Range<usize> {
    debug_assert!(u32::try_from(at).is_ok());
    let start = at as u32 as usize;
    start..start + B::LANES
}

/// A list of records of `W` words.
pub(crate) struct Records<const W: usize> {
    words: [Vec<u32>; W],
    len: usize,
}

impl<const W: usize> Default for Records<W> {
    fn default() -> Self {
        Self { words: std::array::from_fn(|_| vec![0; MAX_LANES]), len: 0 }
    }
}

impl<const W: usize> Records<W> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        debug_assert!(len <= self.len);
        self.len = len;
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_, W> {
        let mut words = [&[][..]; W];
        for (view, all) in words.iter_mut().zip(&self.words) {
            *view = &all[..self.len + MAX_LANES];
        }
        View { words }
    }

    /// One word of every record.
    #[inline(always)]
    pub fn word(&self, word: usize) -> &[u32] {
        &self.words[word][..self.len]
    }

    /// Opens the end of the list for at most `most` more records.
    #[inline(always)]
    pub fn append(&mut self, most: usize) -> Appender<'_, W> {
        self.split(most).1
    }

    /// As [`Self::append`], with a view of the earlier records. It has no slack of its own: see [`Self::pad`].
    #[inline(always)]
    pub fn split(&mut self, most: usize) -> (View<'_, W>, Appender<'_, W>) {
        if self.words[0].len() < self.len + most + MAX_LANES {
            self.grow(most);
        }
        let mut from = [&[][..]; W];
        let mut to = std::array::from_fn(|_| &mut [][..]);
        for ((from, to), all) in from.iter_mut().zip(&mut to).zip(&mut self.words) {
            let (filled, free) = all.split_at_mut(self.len);
            *from = filled;
            *to = &mut free[..most + MAX_LANES];
        }
        (View { words: from }, Appender { words: to, added: 0, len: &mut self.len })
    }

    /// Expands each record from `first` on into one record for each set bit of its `word`. We append a copy without the
    /// lowest of those bits, and then treat that copy in the same way. So each bit ends up as the lowest bit of exactly
    /// one record.
    #[inline(always)]
    pub fn copy_for_each_bit<B: Backend>(&mut self, backend: B, word: usize, mut first: usize) {
        while first < self.len {
            let count = B::LANES.min(self.len - first);
            let mut record = self.view().load(backend, first);
            record[word] = record[word] & (record[word] + backend.splat(u32::MAX));
            self.append(B::LANES).push::<B>(record, !record[word].zero_lanes() & lanes_below::<B>(count));
            first += count;
        }
    }

    /// Two different words of every record from `first` on.
    #[inline(always)]
    pub fn words_mut(&mut self, words: [usize; 2], first: usize) -> [&mut [u32]; 2] {
        let [a, b] = self.words.get_disjoint_mut(words).expect("the words are different");
        [&mut a[first..self.len], &mut b[first..self.len]]
    }

    /// Adds records for the caller to fill in.
    #[inline(always)]
    pub fn extend(&mut self, count: usize) -> [&mut [u32]; W] {
        self.append(count).added = count;
        let first = self.len - count;
        self.words.each_mut().map(|words| &mut words[first..][..count])
    }

    /// Adds a vector's worth of records that hold anything, as slack for those before them.
    pub fn pad(&mut self) {
        self.append(MAX_LANES).added = MAX_LANES;
    }

    #[cold]
    fn grow(&mut self, most: usize) {
        let needed = self.len + most + MAX_LANES;
        for words in &mut self.words {
            // Only what is written becomes resident, so the vector's own doubling costs no memory.
            words.resize(needed + needed / 16, 0);
        }
    }
}

/// Records and the slack after them. Its arrays are equally long, so one bounds check serves all.
#[derive(Clone, Copy)]
pub(crate) struct View<'a, const W: usize> {
    words: [&'a [u32]; W],
}

impl<'a, const W: usize> View<'a, W> {
    /// One word of every record, and of the slack.
    pub fn word(self, word: usize) -> &'a [u32] {
        self.words[word]
    }

    /// A vector of records, which may run into the slack.
    #[inline(always)]
    pub fn load<B: Backend>(self, backend: B, at: usize) -> [B::Vector; W] {
        let mut record = [backend.splat(0); W];
        for (vector, words) in record.iter_mut().zip(self.words) {
            *vector = backend.load(&words[window::<B>(at)]);
        }
        record
    }

    /// One record in every lane.
    #[inline(always)]
    pub fn splat<B: Backend>(self, backend: B, at: usize) -> [B::Vector; W] {
        let mut record = [backend.splat(0); W];
        for (vector, words) in record.iter_mut().zip(self.words) {
            *vector = backend.splat(words[at]);
        }
        record
    }

    /// Starts fetching both ends of a short list into the cache.
    #[inline(always)]
    pub fn prefetch(self, range: &Range<usize>) {
        for words in self.words {
            prefetch(words, range.start);
            prefetch(words, range.end);
        }
    }
}

/// The open end of a [`Records`]. The list takes the new records when this is dropped.
pub(crate) struct Appender<'a, const W: usize> {
    words: [&'a mut [u32]; W],
    added: usize,
    len: &'a mut usize,
}

impl<const W: usize> Appender<'_, W> {
    #[inline(always)]
    pub fn added(&self) -> usize {
        self.added
    }

    /// Adds the records in the lanes `keep`, without a branch.
    #[inline(always)]
    pub fn push<B: Backend>(&mut self, record: [B::Vector; W], keep: u32) {
        self.push_mapped::<B>(record, keep, |_, vector| vector);
    }

    /// As [`Self::push`], with `map` applied to each word and its vector once that is compressed.
    #[inline(always)]
    pub fn push_mapped<B: Backend>(
        &mut self,
        record: [B::Vector; W],
        keep: u32,
        map: impl Fn(usize, B::Vector) -> B::Vector,
    ) {
        debug_assert!(keep >> B::LANES == 0);
        for (word, (words, vector)) in self.words.iter_mut().zip(record).enumerate() {
            map(word, vector.compress(keep)).store(&mut words[window::<B>(self.added)]);
        }
        self.added += keep.count_ones() as usize;
    }

    /// As [`Self::push`], when most lanes are seldom kept. It then stores only half of a wide vector. A whole one
    /// nearly always crosses a cache line, and that slows the loads that follow it.
    #[inline(always)]
    pub fn push_few<B: Backend>(&mut self, record: [B::Vector; W], keep: u32) {
        const HALF: usize = MAX_LANES / 2;
        if B::LANES <= HALF || keep.count_ones() as usize > HALF {
            return self.push::<B>(record, keep);
        }
        for (words, vector) in self.words.iter_mut().zip(record) {
            words[window::<B>(self.added)][..HALF]
                .copy_from_slice(&vector.compress(keep).strips().as_flattened()[..HALF]);
        }
        self.added += keep.count_ones() as usize;
    }

    /// Adds the records in the first `count` lanes.
    #[inline(always)]
    pub fn push_first<B: Backend>(&mut self, record: [B::Vector; W], count: usize) {
        debug_assert!(count <= B::LANES);
        for (words, vector) in self.words.iter_mut().zip(record) {
            vector.store(&mut words[window::<B>(self.added)]);
        }
        self.added += count;
    }

    /// Maps and filters `range` of `from`. `sift` gives the new records and the lanes to keep.
    #[inline(always)]
    pub fn sift<B: Backend, const FROM: usize>(
        &mut self,
        backend: B,
        from: View<'_, FROM>,
        range: Range<usize>,
        sift: impl Fn([B::Vector; FROM]) -> ([B::Vector; W], u32),
    ) {
        debug_assert!(range.start <= range.end);
        let mut at = range.start;
        let mut keep = 0;
        while at < range.end {
            let record;
            (record, keep) = sift(from.load(backend, at));
            self.push::<B>(record, keep);
            at += B::LANES;
        }
        // The last vector may have reached past the range. Taking those records back is cheaper than masking in every
        // step.
        self.added -= (keep >> (range.end + B::LANES - at)).count_ones() as usize;
    }
}

impl<const W: usize> Drop for Appender<'_, W> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.len += self.added;
    }
}
