//! The inner loop of a count: how many pairs of keys share no bit, between a list and a block.
//!
//! ```text
//! for each key a of the list:
//!     for each key b of the block:
//!         if a & b == 0: count += 1
//! ```
//!
//! The optimisations:
//!
//! 1. Replace the second loop with tables. We read a key as five digits of six bits, and make a table for each digit.
//!    Row v of a table is a bit vector, and says which keys of the block share a bit with v in that digit. A key of the
//!    list picks one row from each table, and the OR of those rows has all the keys that it clashes with.
//! 2. Count the clashes with carry-save adders, so that only one vector in eight needs a real bit count.
//!
//! Here are the tables for a block of four keys, with two digits of two bits:
//!
//! ```text
//!   block    digit 1  digit 0        table 1   a b c d       table 0   a b c d
//!     a        00       01              00     . . . .          00     . . . .
//!     b        01       10              01     . x . x  ←       01     x . . .  ←
//!     c        10       00              10     . . x x          10     . x . .
//!     d        11       00              11     . x x x          11     x x . .
//!
//!   The list's key 01 01 picks the marked rows. Their OR is x x . x, so it pairs with c alone.
//! ```

use crate::engines::halves::tuning::{DIGITS, MAX_BLOCK};
use crate::simd::{Backend, Vector, bit_planes, kernel};

const DIGIT_BITS: usize = 6;
const ENTRIES: usize = 1 << DIGIT_BITS;

/// The keys may use this many low bits.
pub(super) const KEY_BITS: usize = DIGITS * DIGIT_BITS;

type DigitTable<V, const PARTS: usize> = [[V; PARTS]; ENTRIES];

#[repr(align(64))]
struct TableStorage<V>([V; DIGITS * ENTRIES * 2]);

pub(super) struct BlockJoin<B: Backend> {
    backend: B,
    storage: Box<TableStorage<B::Vector>>,
}

impl<B: Backend> BlockJoin<B> {
    /// How many keys one vector has bits for.
    const PART: usize = 32 * B::LANES;

    /// The most keys in a block.
    pub const BLOCK: usize = if 2 * Self::PART < MAX_BLOCK { 2 * Self::PART } else { MAX_BLOCK };

    pub fn new(backend: B) -> Self {
        Self { backend, storage: Box::new(TableStorage([backend.splat(0); _])) }
    }

    /// How many pairs of a key of `list` and a key of `tabled` share no bit. `tabled` is cut into blocks.
    pub fn disjoint_pairs(&mut self, list: &[u32], tabled: &[u32]) -> u64 {
        debug_assert!(list.iter().chain(tabled).all(|key| key >> KEY_BITS == 0));
        let clashes = tabled.chunks(Self::BLOCK).map(|block| {
            if block.len() <= Self::PART {
                self.clashes::<1>(list, block)
            } else {
                self.clashes::<2>(list, block)
            }
        });
        list.len() as u64 * tabled.len() as u64 - clashes.sum::<u64>()
    }

    fn clashes<const PARTS: usize>(&mut self, list: &[u32], block: &[u32]) -> u64 {
        let backend = self.backend;
        let tables: &mut [DigitTable<_, PARTS>] =
            &mut self.storage.0.as_chunks_mut().0.as_chunks_mut().0[..DIGITS];
        tabulate(backend, block, tables);
        kernel!(backend, || {
            let mut tally = BitCounter::new(backend.splat(0));
            let tables = &tables[..DIGITS];
            let mut steps = list.chunks_exact(8 / PARTS);
            for keys in &mut steps {
                tally.add(look_up(backend, tables, keys));
            }
            // We pad with keys of 0, which clash with nothing.
            let mut last = [0; 8];
            last[..steps.remainder().len()].copy_from_slice(steps.remainder());
            tally.add(look_up(backend, tables, &last));
            tally.total()
        })
    }
}

fn tabulate<B: Backend, const PARTS: usize>(
    backend: B,
    block: &[u32],
    tables: &mut [DigitTable<B::Vector, PARTS>],
) {
    debug_assert!(block.len() <= PARTS * 32 * B::LANES && tables.len() == DIGITS);
    let mut padded;
    let block = if block.len() == PARTS * 32 * B::LANES {
        block
    } else {
        padded = [0; MAX_BLOCK];
        padded[..block.len()].copy_from_slice(block);
        &padded
    };
    kernel!(backend, || {
        let none = backend.splat(0);
        for (part, keys) in (0..PARTS).zip(block.chunks_exact(32 * B::LANES)) {
            let mut planes = [none; 32];
            for (vector, keys) in planes.iter_mut().zip(keys.chunks_exact(B::LANES)) {
                *vector = backend.load(keys);
            }
            bit_planes(backend, &mut planes);
            for (table, planes) in tables.iter_mut().zip(planes.as_chunks::<DIGIT_BITS>().0) {
                let (lows, highs) = (unions(none, &planes[..3]), unions(none, &planes[3..]));
                for (rows, high) in table.as_chunks_mut::<8>().0.iter_mut().zip(highs) {
                    for (row, low) in rows.iter_mut().zip(lows) {
                        row[part] = high | low;
                    }
                }
            }
        }
    });
}

/// The OR of each subset of three vectors.
#[inline(always)]
fn unions<V: Vector>(none: V, of: &[V]) -> [V; 8] {
    let [a, b, c] = [of[0], of[1], of[2]];
    [none, a, b, a | b, c, a | c, b | c, a | b | c]
}

/// For each of the first `8 / PARTS` keys, a bit for each key of the block that it clashes with.
#[inline(always)]
fn look_up<B: Backend, const PARTS: usize>(
    backend: B,
    tables: &[DigitTable<B::Vector, PARTS>],
    keys: &[u32],
) -> [B::Vector; 8] {
    debug_assert!(keys.len() >= 8 / PARTS);
    let mut clashes = [backend.splat(0); 8];
    for (clashes, &key) in clashes.as_chunks_mut::<PARTS>().0.iter_mut().zip(keys) {
        for (digit, table) in tables.iter().enumerate() {
            let row = &table[(key >> (digit * DIGIT_BITS)) as usize % ENTRIES];
            for (clashes, &more) in clashes.iter_mut().zip(row) {
                *clashes = *clashes | more;
            }
        }
    }
    clashes
}

/// Counts bits with carry-save adders, so that only one vector in eight needs a real bit count.
struct BitCounter<V> {
    /// The lowest three bits of a counter at every bit position.
    low: [V; 3],
    eights: V,
}

impl<V: Vector> BitCounter<V> {
    #[inline(always)]
    fn new(zero: V) -> Self {
        Self { low: [zero; 3], eights: zero }
    }

    #[inline(always)]
    fn add(&mut self, [a, b, c, d, e, f, g, h]: [V; 8]) {
        let twos = [self.carry(0, a, b), self.carry(0, c, d)];
        let first_fours = self.carry(1, twos[0], twos[1]);
        let twos = [self.carry(0, e, f), self.carry(0, g, h)];
        let second_fours = self.carry(1, twos[0], twos[1]);
        self.eights = self.carry(2, first_fours, second_fours).count_ones() + self.eights;
    }

    /// Adds two vectors to one bit of the counters, and returns the carry.
    #[inline(always)]
    fn carry(&mut self, bit: usize, a: V, b: V) -> V {
        let old = self.low[bit];
        let either = a ^ b;
        self.low[bit] = old ^ either;
        a & b | old & either
    }

    #[inline(always)]
    fn total(self) -> u64 {
        let [ones, twos, fours] = self.low;
        8 * self.eights.sum()
            + (ones.count_ones() + (twos.count_ones() << 1) + (fours.count_ones() << 2)).sum()
    }
}
