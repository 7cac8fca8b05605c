//! Counting the pairs of keys, one from each of two lists, that share no bit.
//!
//! A key that has some bit can only pair with the keys that lack it. So we split the lists:
//!
//! ```text
//! pairs(A, B) = pairs(A, B without the bit) + pairs(A without the bit, B with the bit)
//! ```
//!
//! Each split on a busy bit saves about a fifth of the work. We split *wide* keys of two words until the bits that
//! still matter fit one word. We then split those *narrow* keys until one list is down to a block.

use super::block::{BlockJoin, KEY_BITS};
use super::key_stack::{KeyList, KeyStack};
use crate::board::members;
use crate::engines::counting::meter::{Meter, Span};
use crate::engines::halves::tuning::{
    HISTOGRAM_SAMPLE, NOTICEABLE, PAIRS_PER_COPY, SHARES_BY_BLOCKS, SHARES_BY_KEYS, WORTH_SAMPLING,
};
use crate::error::Result;
use crate::simd::{Backend, kernel};

/// A split goes over the build side twice: for the keys without the bit, and for the keys with it.
const PASSES_OVER_BUILD_SIDE: usize = 2;

/// Two lists on the wide stack, and what each of their pairs counts.
pub(super) struct ListPair {
    pub lists: [KeyList; 2],
    pub weight: u64,
}

impl ListPair {
    pub fn new(a: &KeyList, b: &KeyList, weight: u64) -> Self {
        Self { lists: [a.clone(), b.clone()], weight }
    }

    fn area(&self) -> u64 {
        self.lists[0].len() as u64 * self.lists[1].len() as u64
    }
}

pub(super) struct PairCounter<B: Backend> {
    backend: B,
    pub wide: KeyStack<B, 2>,
    narrow: KeyStack<B, 1>,
    blocks: BlockJoin<B>,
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
    pub fn count_all(&mut self, joins: &[ListPair], span: Span, meter: &mut Meter) -> Result<u64> {
        let whole: u64 = joins.iter().map(ListPair::area).sum();
        let mut before = 0;
        let mut total = 0;
        for join in joins {
            let part = span.part(before..before + join.area(), whole);
            before += join.area();
            if whole >= WORTH_SAMPLING && !meter.enters(part) {
                continue;
            }
            total += join.weight * self.count_wide(&join.lists, part, meter)?;
            if join.area() >= NOTICEABLE {
                meter.reach(part);
            }
        }
        Ok(total)
    }

    fn count_wide(&mut self, [a, b]: &[KeyList; 2], span: Span, meter: &mut Meter) -> Result<u64> {
        let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        if short.is_empty() {
            return Ok(0);
        }
        let live = self.wide.union(short) & self.wide.union(long);
        let fits_a_word = live.count_ones() as usize <= KEY_BITS;
        let keys = short.len() + long.len();
        if fits_a_word && self.narrow.has_room(keys) {
            let (probe, build) = (self.narrow_down(short, live), self.narrow_down(long, live));
            let pairs = self.count_narrow(probe, build, meter);
            self.narrow.records.truncate(0);
            return pairs;
        }
        if fits_a_word || !self.wide.has_room(keys) {
            let (first, second) = split_at(long, long.len() / 2);
            return self.count_all(
                &[ListPair::new(short, &first, 1), ListPair::new(short, &second, 1)],
                span,
                meter,
            );
        }
        let (in_short, in_long) = (self.wide.histogram(short), self.wide.histogram(long));
        let saving =
            |bit: &usize| u32::from(in_short.as_flattened()[*bit]) * u32::from(in_long.as_flattened()[*bit]);
        let bit = 1 << (0..64).filter(|bit| live >> bit & 1 == 1).max_by_key(saving).unwrap_or(0);

        let height = self.wide.begin();
        let long_without = self.wide.push_matching(long, bit, 0);
        let long_with = self.wide.push_matching(long, bit, bit);
        let short_without = self.wide.push_matching(short, bit, 0);
        let joins = [ListPair::new(short, &long_without, 1), ListPair::new(&short_without, &long_with, 1)];
        let pairs = self.count_all(&joins, span, meter);
        self.wide.records.truncate(height);
        pairs
    }

    /// Copies keys to the narrow stack. The `live` bits are those that still matter. Each live bit of the high word
    /// moves to an unused place in the low word.
    fn narrow_down(&mut self, keys: &KeyList, live: u64) -> KeyList {
        debug_assert!(live.count_ones() as usize <= KEY_BITS);
        let start = self.narrow.records.len();
        let staying = live as u32;
        let moves = members((live >> 32) as u32).zip(members(!staying));
        kernel!(self.backend, || {
            let [low, high] = [0, 1].map(|word| &self.wide.records.word(word)[keys.clone()]);
            let [narrowed] = self.narrow.records.extend(keys.len());
            narrowed.iter_mut().zip(low).for_each(|(key, low)| *key = low & staying);
            for (from, to) in moves {
                narrowed.iter_mut().zip(high).for_each(|(key, high)| *key |= (high >> from & 1) << to);
            }
        });
        start..self.narrow.records.len()
    }

    /// Counts the pairs of two narrow lists. The build side is cut into blocks, and the splits shorten the part of the
    /// probe side that is looked up in each.
    fn count_narrow(&mut self, probe: KeyList, build: KeyList, meter: &Meter) -> Result<u64> {
        let block = BlockJoin::<B>::BLOCK;
        if probe.is_empty() || build.is_empty() {
            return Ok(0);
        }
        meter.check()?;
        if build.len() > block
            && self.narrow.has_room(probe.len() + build.len())
            && let Some(bit) = self.best_bit(&probe, &build)
        {
            let height = self.narrow.begin();
            let without = self.narrow.push_matching(&build, bit, 0);
            let all = without.start..self.narrow.push_matching(&build, bit, bit).end;
            // Some keys with the bit fill up the last block of those without it. The whole probe side is looked up in
            // that block in any case.
            let (mixed, with) = split_at(&all, without.len().next_multiple_of(block).min(all.len()));
            let probe_without = self.narrow.push_matching(&probe, bit, 0);
            // The histogram is only from a sample, and a split that saves nothing would recurse for ever.
            let pairs = (!with.is_empty() && probe_without.len() < probe.len()).then(|| {
                Ok(self.count_narrow(probe.clone(), mixed, meter)?
                    + self.count_narrow(probe_without, with, meter)?)
            });
            self.narrow.records.truncate(height);
            if let Some(pairs) = pairs {
                return pairs;
            }
        }
        let words = |keys: KeyList| &self.narrow.records.word(0)[keys];
        Ok(self.blocks.disjoint_pairs(words(probe), words(build)))
    }

    /// The bit that spares the most look-ups, if that pays for the split.
    fn best_bit(&self, probe: &KeyList, build: &KeyList) -> Option<u64> {
        let ([in_probe], [in_build]) = (self.narrow.histogram(probe), self.narrow.histogram(build));
        // How many keys of the build side a probing key can skip if it has the bit.
        let spared_keys_in_shares = |bit: usize| {
            let with = build.len() * usize::from(in_build[bit]) / HISTOGRAM_SAMPLE;
            let in_mixed_blocks = (build.len() - with).next_multiple_of(BlockJoin::<B>::BLOCK);
            match build.len().saturating_sub(in_mixed_blocks) {
                0 => 0,
                in_spared_blocks => SHARES_BY_BLOCKS * in_spared_blocks + SHARES_BY_KEYS * with,
            }
        };
        let score = |bit: usize| usize::from(in_probe[bit]) * spared_keys_in_shares(bit);
        let (score, bit) = (0..KEY_BITS).map(|bit| (score(bit), bit)).max()?;

        let all_shares = SHARES_BY_BLOCKS + SHARES_BY_KEYS;
        let spared_pairs = score as u64 * probe.len() as u64 / (all_shares * HISTOGRAM_SAMPLE) as u64;
        let copies = PASSES_OVER_BUILD_SIDE * build.len() + probe.len();
        (spared_pairs > PAIRS_PER_COPY * copies as u64).then_some(1 << bit)
    }
}
