//! The matrix of one colour: how many placements it has on each choice of columns.
//!
//! A row of the matrix is not a row of the board. It stands for a set of columns of the build side.
//!
//! ```text
//!                        the probe side's sets of columns ─►
//!                       ┌─────────┬─────────┬───
//!   the build     │     │         │         │        a layer: one set of the board's even rows
//!   side's sets   ▼     ├─────────┼─────────┼───
//!   of columns          │         │         │        the next layer
//!                       └─────────┴─────────┴───
//!                         a panel: 16 cells wide, and stored in one piece
//! ```

use std::ops::Range;

use bytemuck::Zeroable;

use crate::simd::STRIP;

/// A cell stops growing at this, and its number must then be found in another way.
pub(super) const UNKNOWN: u16 = u16::MAX;

/// Cells side by side in a row.
#[derive(Clone, Copy, Default, Zeroable)]
#[repr(align(32))]
pub(crate) struct Cells(pub [u16; STRIP]);

/// The cells are stored panel by panel, because a kernel adds to all rows of one panel at a time.
#[derive(Default)]
pub(crate) struct Matrix {
    panels: Vec<Cells>,
    /// The number of rows, which is a multiple of sixteen: [`multiply`] goes by square tiles.
    height: usize,
}

impl Matrix {
    pub fn clear(&mut self, height: usize, width: usize) {
        debug_assert!(height.is_multiple_of(STRIP));
        self.height = height;
        let len = height * width.div_ceil(STRIP);
        if len > self.panels.capacity() {
            // Growing in place would copy, and hold both.
            self.panels = Vec::new();
        }
        self.panels.resize(len, Cells::default());
        // The C library has wider stores than a loop that is compiled for any processor.
        bytemuck::fill_zeroes(&mut self.panels);
    }

    pub fn height(&self) -> usize {
        self.height
    }

    #[inline(always)]
    pub fn panel_mut(&mut self, panel: usize) -> &mut [Cells] {
        &mut self.panels[panel * self.height..][..self.height]
    }

    #[inline(always)]
    pub fn cell_mut(&mut self, row: usize, column: usize) -> &mut u16 {
        &mut self.panels[column / STRIP * self.height + row].0[column % STRIP]
    }
}

/// The rows of a matrix from `first_row` on.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub matrix: &'a Matrix,
    pub first_row: usize,
}

impl Layer<'_> {
    pub fn cell(self, row: usize, column: usize) -> u16 {
        self.panel(column / STRIP)[row].0[column % STRIP]
    }

    #[inline(always)]
    pub fn panel(&self, panel: usize) -> &[Cells] {
        &self.matrix.panels[panel * self.matrix.height + self.first_row..]
    }
}

/// What [`multiply`] finds for sixteen rows.
pub(super) struct RowSums {
    /// For each row, the sum of its products before the tied columns. It may have wrapped.
    pub untied: [u32; STRIP],
    pub tied: [u32; STRIP],
    /// No cell of either matrix was larger.
    pub largest: u16,
}

/// For sixteen rows of `a`, multiplies each cell (row, column) by the cell (column, row) of `b`, and adds up each row.
/// The `tied_columns` are the last. They get a sum of their own, because the scheme gives a tie another weight.
#[inline(always)]
pub(super) fn multiply(a: Layer<'_>, b: Layer<'_>, first_row: usize, tied_columns: Range<usize>) -> RowSums {
    let (mut untied, mut tied) = ([0; STRIP], [0; STRIP]);
    let mut largest = [0; STRIP];
    for first_column in (0..tied_columns.end).step_by(STRIP) {
        let turned = transposed(&a.panel(first_column / STRIP)[first_row..][..STRIP]);
        let (turned, other) = (turned.as_chunks().0, &b.panel(first_row / STRIP)[first_column..][..STRIP]);
        let lines_before = |column: usize| column.saturating_sub(first_column).min(STRIP);
        for line in 0..lines_before(tied_columns.start) {
            add_products(&mut untied, &mut largest, &turned[line], &other[line].0);
        }
        for line in lines_before(tied_columns.start)..lines_before(tied_columns.end) {
            add_products(&mut tied, &mut largest, &turned[line], &other[line].0);
        }
    }
    RowSums { untied, tied, largest: largest.into_iter().fold(0, u16::max) }
}

#[inline(always)]
fn add_products(sums: &mut [u32; STRIP], largest: &mut [u16; STRIP], a: &[u16; STRIP], b: &[u16; STRIP]) {
    for at in 0..STRIP {
        sums[at] = sums[at].wrapping_add(u32::from(a[at]) * u32::from(b[at]));
        largest[at] = largest[at].max(a[at]).max(b[at]);
    }
}

/// Four perfect shuffles transpose a tile, and compilers turn each into vector instructions.
#[inline(always)]
fn transposed(tile: &[Cells]) -> [u16; STRIP * STRIP] {
    let mut cells = [0; STRIP * STRIP];
    for (to, from) in cells.chunks_exact_mut(STRIP).zip(tile) {
        to.copy_from_slice(&from.0);
    }
    for _ in 0..STRIP.ilog2() {
        let before = cells;
        for at in 0..cells.len() / 2 {
            cells[2 * at] = before[at];
            cells[2 * at + 1] = before[before.len() / 2 + at];
        }
    }
    cells
}
