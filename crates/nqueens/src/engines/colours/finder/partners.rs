//! Finding the partners within one colour. A placement on even columns and a placement on odd columns are *partners* if
//! they share no diagonal.
//!
//! A byte of a path has the columns of two queens. For each byte of the paths on even columns, a table says which
//! placements of an [`OddBlock`] attack neither queen. The partners of a whole path are then the AND of one entry from
//! each table.

use super::placements::{EvenPlacements, EvenRange, OddBlock, OddPlacements, WIDTH, WORD_PLACEMENTS};
use crate::engines::colours::lattices::LatticeRow;
use crate::engines::colours::lists::QUEEN_BITS;
use crate::simd::{Backend, MAX_LANES, Vector};

/// A *tag* names one placement on even columns, and up to 32 placements on odd columns: those in one lane of one block.
///
/// ```text
///   bit  31 ………………………………… 16   15 ……… 4   3 … 0
///      │ placement on even columns │   block   │  lane  │
/// ```
const PLACEMENT_SHIFT: u32 = 16;

/// An entry for each value of a byte.
type PartnerTable<V> = [V; 256];

/// Which placements on even columns have any partner in each lane of one block.
#[derive(Clone, Copy)]
pub(super) struct Partnered<'a, B: Backend> {
    backend: B,
    /// The tag of each lane of the block, with 0 for the placement.
    tags: B::Vector,
    /// In each lane, a bit for each placement of the whole list. One more vector follows.
    bits: &'a [B::Vector],
}

impl<B: Backend> Partnered<'_, B> {
    /// Returns two vectors. In each lane, the first has the tag for the first placement of `range`, and the second has
    /// a bit for each placement of `range` that has a partner.
    #[inline(always)]
    pub fn among(&self, EvenRange { first, present }: EvenRange) -> [B::Vector; 2] {
        let (at, skipped) = (first as usize / WORD_PLACEMENTS, first % u32::BITS);
        // In two steps, since there is no shift by 32.
        let later = self.bits[at + 1] << 1 << (u32::BITS - 1 - skipped);
        let bits = (self.bits[at] >> skipped | later) & self.backend.splat(present);
        [self.tags + self.backend.splat(first << PLACEMENT_SHIFT), bits]
    }
}

/// The memory of [`Partners`].
pub(super) struct PartnerBuffers<B: Backend> {
    /// A table for each block and each byte of the path.
    tables: Vec<PartnerTable<B::Vector>>,
    /// The bits of each block's [`Partnered`].
    partnered: Vec<B::Vector>,
}

impl<B: Backend> Default for PartnerBuffers<B> {
    fn default() -> Self {
        Self { tables: Vec::new(), partnered: Vec::new() }
    }
}

/// The partners within one colour, for one group of sets of odd columns.
pub(super) struct Partners<'a, B: Backend> {
    backend: B,
    evens: &'a EvenPlacements,
    odd_paths: &'a [u32],
    blocks: &'a [OddBlock],
    /// How many bytes of a path are looked up.
    bytes: usize,
    tables: &'a [PartnerTable<B::Vector>],
    partnered: &'a [B::Vector],
}

/// Runs `$body` with the number of bytes as a constant, so that the loops over them unroll.
macro_rules! with_bytes {
    ($bytes:expr, $constant:ident => $body:expr) => {
        match $bytes {
            2 => {
                const $constant: usize = 2;
                $body
            }
            3 => {
                const $constant: usize = 3;
                $body
            }
            _ => {
                const $constant: usize = size_of::<u32>();
                $body
            }
        }
    };
}

impl<'a, B: Backend> Partners<'a, B> {
    /// Matches each placement on the first `sets` sets of even columns against each block of the group.
    #[inline(always)]
    pub fn new(
        backend: B,
        (evens, odds): (&'a EvenPlacements, &'a OddPlacements),
        group: usize,
        sets: usize,
        PartnerBuffers { tables, partnered }: &'a mut PartnerBuffers<B>,
    ) -> Self {
        debug_assert!(evens.paths.len() <= 1 << (u32::BITS - PLACEMENT_SHIFT));
        let (blocks, bytes) = (&odds.groups[group][..], evens.rows.len().div_ceil(2).max(2));
        let chunks =
            &evens.paths.as_chunks::<WORD_PLACEMENTS>().0[..evens.len(sets).div_ceil(WORD_PLACEMENTS)];
        if tables.len() < blocks.len() * bytes {
            tables.resize(blocks.len() * bytes, [backend.splat(0); _]);
        }
        partnered.clear();
        for (block, tables) in blocks.iter().zip(tables.chunks_mut(bytes)) {
            for (byte, table) in tables.iter_mut().enumerate() {
                fill_table(backend, block, evens.rows.get(2 * byte..).unwrap_or_default(), table);
            }
            with_bytes!(bytes, BYTES => for chunk in chunks {
                partnered.push(find_partnered(backend, &tables[..BYTES], chunk));
            });
            partnered.push(backend.splat(0));
        }
        Self { backend, evens, odd_paths: &odds.paths, blocks, bytes, tables, partnered }
    }

    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    #[inline(always)]
    pub fn partnered(&self, block: usize) -> Partnered<'a, B> {
        let (backend, len) = (self.backend, self.partnered.len() / self.blocks.len());
        let tags =
            backend.load(&std::array::from_fn::<_, MAX_LANES, _>(|lane| (block * MAX_LANES + lane) as u32));
        Partnered { backend, tags, bits: &self.partnered[block * len..][..len] }
    }

    /// Takes tags and bits from [`Partnered::among`]. The lowest bit picks a placement on even columns. We point the
    /// tag at that placement, and replace the bits with the bits of its partners.
    // This function and the next use no vectors. Inlined into the kernel, they would run short of registers.
    #[inline(never)]
    pub fn find_partners(&self, tags: &mut [u32], bits: &mut [u32]) {
        let paths = &self.evens.paths[..];
        with_bytes!(self.bytes, BYTES => {
            let tables = self.tables.as_chunks::<BYTES>().0;
            for (tag, bits) in tags.iter_mut().zip(bits) {
                *tag += bits.trailing_zeros() << PLACEMENT_SHIFT;
                let (placement, block, lane) = parts_of::<B>(*tag);
                let mut partners = u32::MAX;
                for (table, byte) in tables[block].iter().zip(paths[placement].to_le_bytes()) {
                    partners &= table[usize::from(byte)].strips().as_flattened()[lane];
                }
                *bits = partners;
            }
        });
    }

    /// Takes tags and bits from [`Self::find_partners`]. The lowest bit picks a partner. We replace the tag with the
    /// path on even columns, and the bits with that partner's path.
    #[inline(never)]
    pub fn find_paths(&self, tags: &mut [u32], bits: &mut [u32]) {
        let (blocks, even_paths, odd_paths) = (self.blocks, &self.evens.paths[..], self.odd_paths);
        for (tag, bits) in tags.iter_mut().zip(bits) {
            let (placement, block, lane) = parts_of::<B>(*tag);
            let partner = blocks[block].firsts[lane] + bits.trailing_zeros();
            (*tag, *bits) = (even_paths[placement], odd_paths[partner as usize]);
        }
    }
}

/// Splits a tag into its placement, its block and its lane.
#[inline(always)]
fn parts_of<B: Backend>(tag: u32) -> (usize, usize, usize) {
    let block_and_lane = tag as usize % (1 << PLACEMENT_SHIFT);
    (tag as usize >> PLACEMENT_SHIFT, block_and_lane / MAX_LANES, block_and_lane % B::LANES)
}

/// The table for the queens on the first two `rows`. A queen that has no row stands in column 0, and attacks nothing.
#[inline(always)]
fn fill_table<B: Backend>(
    backend: B,
    block: &OddBlock,
    rows: &[LatticeRow],
    table: &mut PartnerTable<B::Vector>,
) {
    let keys =
        |queen: usize| rows.get(queen).map_or(&[0][..], |row| &row.keys[..row.open.count_ones() as usize]);
    let mut safe_from_first = [backend.splat(0); WIDTH];
    for (safe, &key) in safe_from_first.iter_mut().zip(keys(0)) {
        *safe = block.safe_from(backend, key);
    }
    for (entries, &key) in table.as_chunks_mut::<{ 1 << QUEEN_BITS }>().0.iter_mut().zip(keys(1)) {
        let safe_from_second = block.safe_from(backend, key);
        for (entry, &safe_from_first) in entries.iter_mut().zip(&safe_from_first) {
            *entry = safe_from_first & safe_from_second;
        }
    }
}

/// In each lane, a bit for each path that has a partner.
#[inline(always)]
fn find_partnered<B: Backend>(
    backend: B,
    tables: &[PartnerTable<B::Vector>],
    paths: &[u32; WORD_PLACEMENTS],
) -> B::Vector {
    let (all, mut alone) = (backend.splat(u32::MAX), backend.splat(0));
    for (bit, path) in paths.iter().enumerate() {
        let mut partners = all;
        for (table, byte) in tables.iter().zip(path.to_le_bytes()) {
            partners = partners & table[usize::from(byte)];
        }
        // The minimum is 0 or 1. Subtracting 1 gives all ones in just the lanes that have no partner.
        let ones_where_zero = partners.min(backend.splat(1)) + all;
        alone = alone | backend.splat(1 << bit) & ones_where_zero;
    }
    alone ^ all
}
