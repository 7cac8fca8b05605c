//! Finding the cells that have solutions: those that are zero in neither matrix.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::matrix::{Cells, Layer};
use crate::engines::colours::lattices::{EVEN, ODD};
use crate::simd::{Backend, Records, STRIP, Vector, kernel, lanes_below};

/// A choice of black columns. Each set is named by its index in the family's lists.
///
/// ```text
///   │ the set of odd columns │ the set of even columns │    16 bits each
/// ```
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Cell(u32);

impl Cell {
    /// Where the set of this parity is.
    const fn shift(parity: usize) -> u32 {
        u16::BITS * parity as u32
    }

    #[inline(always)]
    pub fn set(self, parity: usize) -> usize {
        usize::from((self.0 >> Self::shift(parity)) as u16)
    }
}

/// The memory for finding cells.
#[derive(Default)]
pub(crate) struct Sieve {
    /// For each row of one panel of black's matrix, a bit for each cell that is zero.
    zeros: Vec<u32>,
    found: Records<2>,
}

/// A record is for sixteen cells side by side. It has a bit for each that has solutions, and the first [`Cell`].
const BITS: usize = 0;
const CELL: usize = 1;

impl Sieve {
    /// The cells with solutions, in no order. Black's layer has a row for each of the sets of even columns, and white's
    /// for each of the sets of odd columns.
    pub fn cells<B: Backend>(
        &mut self,
        backend: B,
        [black, white]: [Layer<'_>; 2],
        columns: [Range<usize>; 2],
    ) -> &[Cell] {
        let [evens, odds] = &columns;
        debug_assert!(evens.end.max(odds.end) <= u16::MAX.into());
        self.zeros.clear();
        self.zeros.resize(evens.len().next_multiple_of(STRIP), u32::MAX);
        self.found.truncate(0);
        kernel!(backend, || {
            for first_odd in (0..odds.len()).step_by(STRIP) {
                self.find_zeros(backend, &black.panel(first_odd / STRIP)[..evens.len()]);
                self.add_strip(backend, white, &columns, first_odd);
            }
            self.found.copy_for_each_bit(backend, BITS, 0);
            let [bits, cells] = self.found.words_mut([BITS, CELL], 0);
            for (cell, bits) in cells.iter_mut().zip(bits) {
                *cell += bits.trailing_zeros() << Cell::shift(ODD);
            }
        });
        bytemuck::cast_slice(self.found.word(CELL))
    }

    #[inline(always)]
    fn find_zeros<B: Backend>(&mut self, backend: B, panel: &[Cells]) {
        for (zeros, cells) in self.zeros.iter_mut().zip(panel) {
            let mut bits = 0;
            for lane in (0..STRIP).step_by(B::LANES) {
                bits |= widen(backend, cells, lane).zero_lanes() << lane;
            }
            *zeros = bits;
        }
    }

    /// Adds the records for sixteen sets of odd columns, from `first_odd` on, once black's zeros are known.
    #[inline(always)]
    fn add_strip<B: Backend>(
        &mut self,
        backend: B,
        white: Layer<'_>,
        [evens, odds]: &[Range<usize>; 2],
        first_odd: usize,
    ) {
        let lanes =
            backend.load(&std::array::from_fn::<_, STRIP, _>(|lane| (lane as u32) << Cell::shift(EVEN)));
        let present = backend.splat((1 << STRIP.min(odds.len() - first_odd)) - 1);
        let mut found = self.found.append(self.zeros.len());
        for first_even in (0..evens.len()).step_by(B::LANES) {
            let mut zeros = backend.load(&self.zeros[first_even..]);
            // White's matrix is transposed, so the bits for a row of black's come from a column of white's.
            for (row, cells) in white.panel(first_even / STRIP)[first_odd..][..STRIP].iter().enumerate() {
                zeros = zeros | widen(backend, cells, first_even % STRIP).where_zero(backend.splat(1 << row));
            }
            let bits = present ^ (present & zeros);
            let first = (evens.start + first_even) << Cell::shift(EVEN)
                | (odds.start + first_odd) << Cell::shift(ODD);
            let record = [bits, backend.splat(first as u32) + lanes];
            found.push::<B>(record, lanes_below::<B>(B::LANES) ^ bits.zero_lanes());
        }
    }
}

/// A vector of the cells from `first` on, which is a multiple of the lanes.
#[inline(always)]
fn widen<B: Backend>(backend: B, Cells(cells): &Cells, first: usize) -> B::Vector {
    let mut words = [0; STRIP];
    for at in 0..B::LANES {
        words[at] = cells[first / B::LANES * B::LANES + at].into();
    }
    backend.load(&words)
}
