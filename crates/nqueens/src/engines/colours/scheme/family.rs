//! A *family* is the units that have the same number of queens on the lattice of even rows and even columns. This file
//! also says which solutions symmetry lets us leave out.
//!
//! The black queens of a solution take four sets of lines: even rows, odd rows, even columns and odd columns. Turning
//! or reflecting the solution gives the same four sets, in another order or reversed. We fix an order of all sets, and
//! count only those images whose even rows come last in that order. Each gets a weight, for the images that it stands
//! for.
//!
//! Another of the four sets *ties* if it is as late in the order as the even rows. The more sets tie, the more images
//! of one solution are counted, and the less each weighs. On an even board, if t sets come last together, each image
//! weighs 8 / t.

use std::ops::Range;

use crate::engines::colours::lattices::{BlackLines, Colour, EVEN, FreeLines, ODD};
use crate::engines::counting::subsets::{reversed, subsets};

/// Up to this many free rows, a unit has a *bundle* of several sets of even rows, because a single set has too few
/// placements to make a good index. Both numbers are part of the scheme, and so are not for tuning.
const MAX_BUNDLED_WIDTH: usize = 24;
const BUNDLE: usize = 8;

/// On an even board a weight is 8 / t, for t up to 4. Three times that is whole.
const EVEN_BOARD_SCALE: u32 = 3;

/// Which symmetries are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reduction {
    /// None, for a puzzle.
    Nothing,
    /// An even empty board. The half turn and the transpositions can make any of the four sets the even rows,
    /// and a reflection swaps the colours.
    EvenBoard,
    /// An odd empty board. Every symmetry keeps parities: a reflection reverses the even rows or the even columns,
    /// and a transposition swaps the two.
    OddBoard,
}

impl Reduction {
    /// Weights are multiplied by this, which makes them whole.
    pub fn scale(self) -> u32 {
        if self == Self::EvenBoard { EVEN_BOARD_SCALE } else { 1 }
    }
}

#[derive(Debug)]
pub(crate) struct Family {
    /// Its index among the families of the count.
    pub index: usize,
    /// The sets of even rows and of odd rows that the black queens may take, in order.
    pub rows: [Vec<u32>; 2],
    pub columns: [Vec<u32>; 2],
    reduction: Reduction,
    /// How many even rows there are, and how many odd ones.
    heights: [usize; 2],
    /// If black has exactly half of the queens, swapping the colours turns each set into its complement, its *twin*.
    /// Twins are stored side by side, and tie with each other. So this is 2 in that family, and otherwise 1.
    sets_per_tie: usize,
    /// On an odd board, for each set of even lines: 1 if it is its own reflection, and otherwise 2.
    reflections: Vec<u32>,
    /// How many consecutive sets of even rows make a bundle.
    bundle_len: usize,
    /// The number of the first unit of each bundle, and then the number of units.
    starts: Vec<u64>,
}

/// One unit of a bundle: the solutions whose black queens take these odd rows, and any of these sets of even rows.
/// Each set is named by its index in the family's lists.
#[derive(Clone, Debug)]
pub(crate) struct BundleUnit<'a> {
    pub family: &'a Family,
    pub evens: Range<usize>,
    pub odd: usize,
}

impl BundleUnit<'_> {
    pub fn shares_bundle(&self, other: &Self) -> bool {
        self.family.index == other.family.index && self.evens == other.evens
    }
}

/// The rows of the black queens: one term of a unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlackRows<'a> {
    pub family: &'a Family,
    pub even: usize,
    pub odd: usize,
}

impl Family {
    /// The family with this many queens on even rows and even columns. `None` if it has no units.
    pub fn new(
        index: usize,
        queens: usize,
        rows: &FreeLines,
        columns: &FreeLines,
        reduction: Reduction,
    ) -> Option<Self> {
        // The even columns that black leaves go to white queens on odd rows, and black has the other odd rows.
        let odd_queens = rows[ODD].len().checked_sub(columns[EVEN].len().checked_sub(queens)?)?;
        let heights = rows.each_ref().map(Vec::len);
        let width = heights[EVEN] + heights[ODD];
        let even_lines = heights[EVEN];
        if queens > even_lines || reduction == Reduction::EvenBoard && 2 * queens < even_lines {
            return None;
        }
        let has_twins = reduction == Reduction::EvenBoard && 2 * queens == even_lines;
        let sets = |lines: &FreeLines| {
            [(EVEN, queens), (ODD, odd_queens)].map(|(parity, size)| {
                let width = lines[parity].len();
                let all = subsets(width, size);
                if has_twins {
                    all.filter(|set| set & 1 == 1).flat_map(|set| [set, set ^ ((1 << width) - 1)]).collect()
                } else if reduction == Reduction::OddBoard && parity == EVEN {
                    all.filter(|&set| set <= reversed(set, width)).collect()
                } else {
                    all.collect()
                }
            })
        };
        let sets_per_tie = if has_twins { 2 } else { 1 };
        let [rows, columns]: [[Vec<u32>; 2]; 2] = [rows, columns].map(sets);
        let reflections = match reduction {
            Reduction::OddBoard => {
                rows[EVEN].iter().map(|&set| 1 + u32::from(set != reversed(set, even_lines))).collect()
            }
            _ => Vec::new(),
        };
        let bundle_len = sets_per_tie * if width <= MAX_BUNDLED_WIDTH { BUNDLE } else { 1 };
        let mut family = Self {
            index,
            rows,
            columns,
            reduction,
            heights,
            sets_per_tie,
            reflections,
            bundle_len,
            starts: vec![0],
        };
        for bundle in 0..family.rows[EVEN].len().div_ceil(bundle_len) {
            family.starts.push(family.len() + family.odd_row_sets(&family.evens(bundle)) as u64);
        }
        Some(family)
    }

    pub fn len(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    pub fn bundles(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn get(&self, index: u64) -> BundleUnit<'_> {
        debug_assert!(index < self.len());
        let bundle = self.starts.partition_point(|&start| start <= index) - 1;
        let evens = self.evens(bundle);
        let odd = ((index - self.starts[bundle]) as usize + offset(bundle)) % self.odd_row_sets(&evens);
        BundleUnit { family: self, evens, odd }
    }

    /// For a puzzle, the inverse of [`Self::get`]: the unit with these sets of even and odd rows, if it is here.
    pub fn unit_of(&self, black_rows: [u32; 2]) -> Option<u64> {
        debug_assert!(self.reduction == Reduction::Nothing);
        let index = |parity: usize| self.rows[parity].binary_search(&black_rows[parity]).ok();
        let (bundle, odd, odd_sets) = (index(EVEN)? / self.bundle_len, index(ODD)?, self.rows[ODD].len());
        Some(self.starts[bundle] + ((odd + odd_sets - offset(bundle) % odd_sets) % odd_sets) as u64)
    }

    /// How many queens a colour has on even rows, and on odd ones.
    pub fn queens(&self, colour: &Colour) -> [usize; 2] {
        [colour.build_side.queens(self.rows[EVEN][0]), colour.probe_side.queens(self.rows[ODD][0])]
    }

    /// What becomes of the black lines when an empty board is turned upside down.
    fn flipped(&self, BlackLines { rows, columns }: BlackLines) -> BlackLines {
        if self.reduction == Reduction::EvenBoard {
            // The even rows change places with the odd ones, and the white queens turn black.
            let others = |set: u32| set ^ ((1 << self.heights[EVEN]) - 1);
            BlackLines { rows: [rows[ODD], rows[EVEN]].map(others), columns: columns.map(others) }
        } else {
            BlackLines {
                rows: [EVEN, ODD].map(|parity| reversed(rows[parity], self.heights[parity])),
                columns,
            }
        }
    }

    fn evens(&self, bundle: usize) -> Range<usize> {
        bundle * self.bundle_len..self.rows[EVEN].len().min((bundle + 1) * self.bundle_len)
    }

    /// How many sets of odd rows, from the first, go with any of these even rows.
    pub fn odd_row_sets(&self, evens: &Range<usize>) -> usize {
        if self.reduction == Reduction::EvenBoard {
            evens.end.next_multiple_of(self.sets_per_tie)
        } else {
            self.rows[ODD].len()
        }
    }

    /// How many sets of even columns and of odd ones, from the first, have any weight with these even rows.
    pub fn column_sets(&self, even: usize) -> [usize; 2] {
        match self.reduction {
            Reduction::Nothing => [self.columns[EVEN].len(), self.columns[ODD].len()],
            Reduction::EvenBoard => [even + self.sets_per_tie; 2],
            Reduction::OddBoard => [even + 1, self.columns[ODD].len()],
        }
    }

    /// The sets among `evens` that have any weight. Of two twins, only the first has.
    pub fn counted(&self, evens: Range<usize>) -> impl Iterator<Item = usize> + Clone + use<> {
        (evens.start.next_multiple_of(self.sets_per_tie)..evens.end).step_by(self.sets_per_tie)
    }
}

impl BlackRows<'_> {
    /// On an even board the odd rows must not come after the even ones.
    pub fn has_weight(self) -> bool {
        self.odd < self.family.odd_row_sets(&(self.even..self.even + 1))
    }

    /// How many sets of odd columns, from the first, come strictly before the even rows. They all have the same weight.
    pub fn untied_odd_columns(self) -> usize {
        if self.family.reduction == Reduction::EvenBoard {
            self.even
        } else {
            self.family.column_sets(self.even)[ODD]
        }
    }

    /// The set of the rows with this parity.
    pub fn set(self, parity: usize) -> u32 {
        self.family.rows[parity][if parity == EVEN { self.even } else { self.odd }]
    }

    /// The four sets, given the indexes of the two sets of columns.
    pub fn sets(self, [even, odd]: [usize; 2]) -> BlackLines {
        let columns = &self.family.columns;
        BlackLines {
            rows: [self.set(EVEN), self.set(ODD)],
            columns: [columns[EVEN][even], columns[ODD][odd]],
        }
    }

    /// What a solution adds to the unit, given the indexes of its sets of even and odd black columns.
    #[inline(always)]
    pub fn weight(self, columns: [usize; 2]) -> u32 {
        debug_assert!(
            [EVEN, ODD].iter().all(|&parity| columns[parity] < self.family.column_sets(self.even)[parity])
        );
        let family = self.family;
        match family.reduction {
            Reduction::Nothing => 1,
            Reduction::EvenBoard => {
                let tie = |set| usize::from(set >= self.even);
                let ties = tie(self.odd) + tie(columns[EVEN]) + tie(columns[ODD]);
                // Each set that ties can become the even rows of another counted image. Those images share the weight.
                const WHOLE: u32 = 8 * EVEN_BOARD_SCALE;
                [WHOLE, WHOLE / 2, WHOLE / 3, WHOLE / 4][ties]
            }
            Reduction::OddBoard => {
                let transpositions = if columns[EVEN] == self.even { 1 } else { 2 };
                family.reflections[self.even] * family.reflections[columns[EVEN]] * transpositions
            }
        }
    }

    /// With these even columns, the sets of odd columns before this one have the full weight.
    #[inline(always)]
    pub fn first_tie(self, even_columns: usize) -> usize {
        debug_assert!(self.family.reduction != Reduction::Nothing);
        let is_full = self.weight([even_columns, 0]) == 8 * self.family.reduction.scale();
        if is_full { self.untied_odd_columns() } else { 0 }
    }

    /// A cell with less than the full weight has the same classes of solutions as some other cells. This returns true
    /// for exactly one of the cells that have the same classes, so that a listing finds each class in just one.
    pub fn wins_tie(self, columns: [usize; 2]) -> bool {
        let own = self.sets(columns);
        let order = |lines: BlackLines| (lines.columns, lines.rows);
        // Flipping and transposing in turns goes through all eight images.
        let mut image = own;
        (1..8).all(|step| {
            image = match step % 2 {
                0 => BlackLines { rows: image.columns, columns: image.rows },
                _ => self.family.flipped(image),
            };
            image.rows[EVEN] != own.rows[EVEN] || order(own) <= order(image)
        })
    }
}

/// Each bundle starts at a different set of odd rows. Otherwise a shard, which takes every K-th unit, could get the
/// same odd rows in every bundle.
fn offset(bundle: usize) -> usize {
    bundle * (bundle + 1) / 2
}
