//! A part of a unit that is small enough to count in one go.

use std::ops::Range;

use crate::engines::colours::lattices::{EVEN, ODD};
use crate::engines::colours::scheme::Family;
use crate::simd::STRIP;

/// Some sets of even rows, and a rectangle of sets of columns. Each set is named by its index in the family's lists.
///
/// In each colour's matrix, every set of even rows has its own *layer* of matrix rows. The layers lie one below the
/// other, so that one tree can serve them all.
#[derive(Clone, Debug)]
pub(crate) struct Job<'a> {
    pub family: &'a Family,
    pub evens: Range<usize>,
    /// The sets of even columns, and of odd ones.
    pub columns: [Range<usize>; 2],
}

impl<'a> Job<'a> {
    /// Leaves out the columns that have no weight.
    pub fn new(family: &'a Family, evens: Range<usize>, columns: [Range<usize>; 2]) -> Self {
        let job = Self { family, evens, columns };
        let columns = job.layers().last().map_or([0..0, 0..0], |even| job.columns_of(even));
        Self { columns, ..job }
    }

    /// All the columns that go with these even rows.
    pub fn whole(family: &'a Family, evens: Range<usize>) -> Self {
        Self::new(family, evens, family.columns.each_ref().map(|sets| 0..sets.len()))
    }

    /// The set of even rows of each layer.
    pub fn layers(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.family.counted(self.evens.clone())
    }

    /// The columns that have any weight in a layer.
    pub fn columns_of(&self, even: usize) -> [Range<usize>; 2] {
        let ends = self.family.column_sets(even);
        [EVEN, ODD].map(|parity| {
            let Range { start, end } = self.columns[parity];
            start..ends[parity].clamp(start, end)
        })
    }

    /// How many matrix rows a layer has, in the matrix whose rows are the sets of columns of this parity.
    pub fn layer_height(&self, parity: usize) -> usize {
        self.columns[parity].len().next_multiple_of(STRIP)
    }

    /// The cells of either matrix.
    pub fn cells(&self) -> usize {
        self.layers().count() * self.layer_height(EVEN) * self.layer_height(ODD)
    }

    /// Whether a matrix would have more than `cells` cells, or more rows than a tree can number in 16 bits.
    pub fn is_larger_than(&self, cells: usize) -> bool {
        let height = self.layers().count() * self.layer_height(EVEN).max(self.layer_height(ODD));
        self.cells() > cells || height > u16::MAX.into()
    }

    /// Splits the job in two: by layers if it has several, and otherwise by its sets of columns of this parity. Returns
    /// `None` if it has only one layer and one such set.
    pub fn halves(&self, parity: usize) -> Option<[Self; 2]> {
        let halves = |range: &Range<usize>| {
            let middle = range.start.midpoint(range.end);
            [range.start..middle, middle..range.end]
        };
        if self.layers().count() > 1 {
            return Some(
                halves(&self.evens).map(|evens| Self::new(self.family, evens, self.columns.clone())),
            );
        }
        (self.columns[parity].len() > 1).then(|| {
            halves(&self.columns[parity]).map(|half| {
                let mut job = self.clone();
                job.columns[parity] = half;
                job
            })
        })
    }
}
