//! A *band* is the columns of a matrix that a trie fills together.
//!
//! A leaf adds to only a few rows, but to all columns of the band. So the band is stored row by row, unlike the matrix.

use crate::engines::colours::counter::matrix::Matrix;
use crate::engines::colours::tuning::TRIE_BAND;
use crate::simd::STRIP;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct BandRow([u16; TRIE_BAND]);

#[derive(Default)]
pub(crate) struct Band(Vec<BandRow>);

impl Band {
    pub fn clear(&mut self, height: usize) {
        self.0.clear();
        self.0.resize(height, BandRow([0; TRIE_BAND]));
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u16; TRIE_BAND] {
        &mut self.0[row].0
    }

    /// Adds the band's first `width` columns to the matrix, from `first_panel` on.
    pub fn add_to(&self, matrix: &mut Matrix, first_panel: usize, width: usize) {
        // Sixteen rows at a time stay in the cache for all panels.
        for (rows, first_row) in self.0.chunks(STRIP).zip((0..).step_by(STRIP)) {
            for panel in 0..width.div_ceil(STRIP) {
                for (cells, row) in matrix.panel_mut(first_panel + panel)[first_row..].iter_mut().zip(rows) {
                    add_to_cells(&mut cells.0, &row.0[STRIP * panel..][..STRIP]);
                }
            }
        }
    }
}

#[inline(always)]
pub(crate) fn add_to_cells<T: Copy + Into<u16>>(cells: &mut [u16], more: &[T]) {
    for (cell, &more) in cells.iter_mut().zip(more) {
        *cell = cell.saturating_add(more.into());
    }
}
