//! Counting the pairs of keys, one from each of two lists, that share no bit.
//!
//! Keys with some bit need only meet the keys without it, so each split on a busy bit saves about a fifth of
//! the work. Splits go on until the bits that still matter fit one word, and then until one list is a block.

use super::block::{BlockJoin, KEY_BITS};
use super::key_stack::{KeyList, KeyStack, SAMPLE};
use crate::board::members;
use crate::engines::meter::{Meter, Span};
use crate::error::Result;
use crate::simd::Backend;

/// Fewer pairs take under a millisecond, which is too little to report.
const NOTICEABLE: u64 = 1 << 28;

/// An estimate does all of a join with fewer pairs, which takes some milliseconds.
const WORTH_SAMPLING: u64 = 1 << 33;

/// Copying a key in a split takes about as long as testing this many pairs.
const PAIRS_PER_COPY: u64 = 30;

pub(super) struct PairCounter<B: Backend> {
    backend: B,
    pub wide: KeyStack<B, 2>,
    narrow: KeyStack<B, 1>,
    blocks: BlockJoin<B>,
}

fn area(a: &KeyList, b: &KeyList) -> u64 {
    a.len() as u64 * b.len() as u64
}

fn by_length(a: KeyList, b: KeyList) -> (KeyList, KeyList) {
    if a.len() <= b.len() { (a, b) } else { (b, a) }
}

fn split_at(keys: &KeyList, len: usize) -> (KeyList, KeyList) {
    (keys.start..keys.start + len, keys.start + len..keys.end)
}

impl<B: Backend> PairCounter<B> {
    pub fn new(backend: B, wide_bytes: u64, narrow_bytes: u64) -> Self {
        let (wide, narrow) = (KeyStack::new(backend, wide_bytes), KeyStack::new(backend, narrow_bytes));
        Self { backend, wide, narrow, blocks: BlockJoin::new(backend) }
    }

    /// The weighted sum over several pairs of lists on the wide stack.
    pub fn count_all(
        &mut self,
        joins: &[(&KeyList, &KeyList, u64)],
        span: Span,
        meter: &mut Meter,
    ) -> Result<u64> {
        let whole: u64 = joins.iter().map(|(a, b, _)| area(a, b)).sum();
        let (mut before, mut total) = (0, 0);
        for &(a, b, weight) in joins {
            let part = span.part(before..before + area(a, b), whole);
            before += area(a, b);
            if whole >= WORTH_SAMPLING && !meter.enters(part) {
                continue;
            }
            total += weight * self.count_wide(a.clone(), b.clone(), part, meter)?;
            if area(a, b) >= NOTICEABLE {
                meter.reach(part);
            }
        }
        Ok(total)
    }

    fn count_wide(&mut self, a: KeyList, b: KeyList, span: Span, meter: &mut Meter) -> Result<u64> {
        let (short, long) = by_length(a, b);
        if short.is_empty() {
            return Ok(0);
        }
        let live = self.wide.union(&short) & self.wide.union(&long);
        let (fits_a_word, keys) = (live.count_ones() as usize <= KEY_BITS, short.len() + long.len());
        if fits_a_word && self.narrow.has_room(keys) {
            let (list, tabled) = (self.fold(&short, live), self.fold(&long, live));
            let pairs = self.count_narrow(list, tabled, meter);
            self.narrow.records.truncate(0);
            return pairs;
        }
        if fits_a_word || !self.wide.has_room(keys) {
            let (first, second) = split_at(&long, long.len() / 2);
            return self.count_all(&[(&short, &first, 1), (&short, &second, 1)], span, meter);
        }
        let (in_short, in_long) = (self.wide.census(&short), self.wide.census(&long));
        let saving =
            |bit: &usize| u32::from(in_short.as_flattened()[*bit]) * u32::from(in_long.as_flattened()[*bit]);
        let bit = 1 << (0..64).filter(|bit| live >> bit & 1 == 1).max_by_key(saving).unwrap_or(0);

        let height = self.wide.begin();
        let long_without = self.wide.push_matching(&long, bit, 0);
        let long_with = self.wide.push_matching(&long, bit, bit);
        let short_without = self.wide.push_matching(&short, bit, 0);
        let pairs =
            self.count_all(&[(&short, &long_without, 1), (&short_without, &long_with, 1)], span, meter);
        self.wide.records.truncate(height);
        pairs
    }

    /// Copies keys to the narrow stack, moving each live bit of the high word into the place of a dead one.
    fn fold(&mut self, keys: &KeyList, live: u64) -> KeyList {
        let (start, staying) = (self.narrow.records.len(), live as u32);
        let moves = members((live >> 32) as u32).zip(members(!staying));
        self.backend.enter(
            #[inline(always)]
            || {
                let [low, high] = [0, 1].map(|word| &self.wide.records.word(word)[keys.clone()]);
                let folded = self.narrow.records.extend(keys.len());
                folded.iter_mut().zip(low).for_each(|(key, low)| *key = low & staying);
                for (from, to) in moves {
                    folded.iter_mut().zip(high).for_each(|(key, high)| *key |= (high >> from & 1) << to);
                }
            },
        );
        start..self.narrow.records.len()
    }

    /// Cuts `tabled` into blocks, and runs as little of `list` past each as the splits allow.
    fn count_narrow(&mut self, list: KeyList, tabled: KeyList, meter: &Meter) -> Result<u64> {
        let block = BlockJoin::<B>::BLOCK;
        if list.is_empty() || tabled.is_empty() {
            return Ok(0);
        }
        meter.check()?;
        if tabled.len() > block
            && self.narrow.has_room(list.len() + tabled.len())
            && let Some(bit) = self.best_bit(&list, &tabled)
        {
            let height = self.narrow.begin();
            let without = self.narrow.push_matching(&tabled, bit, 0);
            let all = without.start..self.narrow.push_matching(&tabled, bit, bit).end;
            // Keys with the bit fill up the others' last block, which meets the whole list in any case.
            let (mixed, with) = split_at(&all, without.len().next_multiple_of(block).min(all.len()));
            let list_without = self.narrow.push_matching(&list, bit, 0);
            // The census can be wrong, and a split that spares nothing would never end.
            let pairs = (!with.is_empty() && list_without.len() < list.len()).then(|| {
                Ok(self.count_narrow(list.clone(), mixed, meter)?
                    + self.count_narrow(list_without, with, meter)?)
            });
            self.narrow.records.truncate(height);
            if let Some(pairs) = pairs {
                return pairs;
            }
        }
        let words = |keys: KeyList| &self.narrow.records.word(0)[keys];
        Ok(self.blocks.disjoint_pairs(words(list), words(tabled)))
    }

    /// The bit that spares the most look-ups, if that pays for the split.
    fn best_bit(&self, list: &KeyList, tabled: &KeyList) -> Option<u64> {
        let ([in_list], [in_tabled]) = (self.narrow.census(list), self.narrow.census(tabled));
        let saving = |bit: usize| {
            let without = tabled.len() - tabled.len() * usize::from(in_tabled[bit]) / SAMPLE;
            let spared = tabled.len().saturating_sub(without.next_multiple_of(BlockJoin::<B>::BLOCK));
            // The second term prefers the safer of two estimates that round alike.
            usize::from(in_list[bit]) * (4 * spared + usize::from(spared > 0) * (tabled.len() - without))
        };
        let (saving, bit) = (0..KEY_BITS).map(|bit| (saving(bit), bit)).max()?;
        let spared_pairs = saving as u64 * list.len() as u64 / (5 * SAMPLE as u64);
        (spared_pairs > PAIRS_PER_COPY * (2 * tabled.len() + list.len()) as u64).then_some(1 << bit)
    }
}
