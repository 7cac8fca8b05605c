//! Lists of small records, laid out for vectors.

use std::ops::Range;

use crate::simd::{Backend, MAX_LANES, Vector};

/// The set of lanes whose number is below `count`.
#[inline(always)]
pub(crate) fn lanes_below<B: Backend>(count: usize) -> u32 {
    (1 << count.min(B::LANES)) - 1
}

/// A list of records of `W` words, stored as one array for each word. The arrays run on past the last
/// record, so a whole vector can be loaded or stored at any record.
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
        self.len = len;
    }

    #[inline(always)]
    pub fn view(&self, range: Range<usize>) -> View<'_, W> {
        let mut words = [&[][..]; W];
        for (view, all) in words.iter_mut().zip(&self.words) {
            *view = &all[range.start..][..range.end - range.start + MAX_LANES];
        }
        View { words, len: range.end - range.start }
    }

    #[inline(always)]
    pub fn all(&self) -> View<'_, W> {
        self.view(0..self.len)
    }

    /// Opens the end of the list for at most `most` more records.
    #[inline(always)]
    pub fn append(&mut self, most: usize) -> Appender<'_, W> {
        self.append_from(0..0, most).1
    }

    /// As [`Self::append`], with a view of earlier records, which must end [`MAX_LANES`] before the list does.
    #[inline(always)]
    pub fn append_from(&mut self, source: Range<usize>, most: usize) -> (View<'_, W>, Appender<'_, W>) {
        if self.words[0].len() < self.len + most + MAX_LANES {
            self.grow(most);
        }
        let (mut from, mut to) = ([&[][..]; W], std::array::from_fn(|_| &mut [][..]));
        for ((from, to), all) in from.iter_mut().zip(&mut to).zip(&mut self.words) {
            let (filled, free) = all.split_at_mut(self.len);
            (*from, *to) = (&filled[source.start..], &mut free[..most + MAX_LANES]);
        }
        (View { words: from, len: source.len() }, Appender { words: to, added: 0, len: &mut self.len })
    }

    /// Adds `count` records that hold anything.
    pub fn pad(&mut self, count: usize) {
        self.append(count).added = count;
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

/// Consecutive records, and the slack after them.
#[derive(Clone, Copy)]
pub(crate) struct View<'a, const W: usize> {
    words: [&'a [u32]; W],
    len: usize,
}

impl<'a, const W: usize> View<'a, W> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    /// One word of every record.
    #[inline(always)]
    pub fn word(self, word: usize) -> &'a [u32] {
        &self.words[word][..self.len]
    }

    /// Calls `visit` with the records a vector at a time, and the set of lanes that hold one.
    #[inline(always)]
    pub fn for_each<B: Backend>(mut self, backend: B, mut visit: impl FnMut([B::Vector; W], u32)) {
        // Equal lengths let the compiler check bounds once for all words.
        for words in &mut self.words {
            *words = &words[..self.len + MAX_LANES];
        }
        let mut at = 0;
        while at < self.len {
            let mut record = [backend.splat(0); W];
            for (vector, words) in record.iter_mut().zip(self.words) {
                *vector = backend.load(&words[at..]);
            }
            visit(record, lanes_below::<B>(self.len - at));
            at += B::LANES;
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
    /// Adds the records in the lanes `keep`, without a branch.
    #[inline(always)]
    pub fn push<V: Vector>(&mut self, record: [V; W], keep: u32) {
        for (words, vector) in self.words.iter_mut().zip(record) {
            vector.compress(keep).store(&mut words[self.added..]);
        }
        self.added += keep.count_ones() as usize;
    }
}

impl<const W: usize> Drop for Appender<'_, W> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.len += self.added;
    }
}
