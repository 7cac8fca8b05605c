//! The solutions whose black queens take given rows.

use super::pairs::{Pair, PairFinder};
use crate::board::members;
use crate::engines::boards::Boards;
use crate::engines::colours::counter::Stream;
use crate::engines::colours::lattices::{EVEN, ODD};
use crate::engines::colours::scheme::{BlackRows, Numbering};
use crate::simd::{Backend, Vector, nibble_planes};

/// Few cells have more white pairs than this. So many are copied whatever their number, and the excess is overwritten.
const AT_ONCE: usize = 4;

/// Takes some solutions: so many of the boards, from the first.
pub(crate) type Take<'a, B> = dyn FnMut(&Boards<B>, usize) + 'a;

/// For each colour, its lattice of the even columns and that of the odd ones.
pub(super) type Lists<'a> = [[Stream<'a>; 2]; 2];

#[derive(Default)]
pub(super) struct LayerFinder {
    finder: PairFinder,
    pairs: Vec<Pair>,
    /// The two paths of the white pairs, cell by cell. Those of a cell run from its bound to the next.
    whites: [Vec<u32>; 2],
    bounds: Vec<u32>,
    /// The four paths of each solution, in the order of [`Lists`].
    solutions: [Vec<u32>; 4],
    len: usize,
}

impl LayerFinder {
    /// Finds the solutions in `cells`, which are in order.
    pub fn find<B: Backend>(&mut self, backend: B, [black, white]: Lists<'_>, cells: &[[usize; 2]]) {
        self.finder.find(backend, white, cells, &mut self.pairs);
        self.file_whites(cells.len());
        self.finder.find(backend, black, cells, &mut self.pairs);
        let Self { pairs, whites, bounds, solutions, len, .. } = self;
        let whites_of =
            |pair: &Pair| bounds[pair.cell as usize] as usize..bounds[pair.cell as usize + 1] as usize;
        *len = pairs.iter().map(|pair| whites_of(pair).len()).sum();
        let [black_evens, black_odds, white_evens, white_odds] = solutions.each_mut().map(|paths| {
            paths.resize(paths.len().max(*len + Boards::<B>::LEN), 0);
            &mut paths[..*len + AT_ONCE]
        });
        let mut at = 0;
        for pair in &*pairs {
            let mut left = whites_of(pair);
            while !left.is_empty() {
                black_evens[at..at + AT_ONCE].fill(pair.paths[EVEN]);
                black_odds[at..at + AT_ONCE].fill(pair.paths[ODD]);
                white_evens[at..at + AT_ONCE].copy_from_slice(&whites[EVEN][left.start..][..AT_ONCE]);
                white_odds[at..at + AT_ONCE].copy_from_slice(&whites[ODD][left.start..][..AT_ONCE]);
                at += left.len().min(AT_ONCE);
                left.start += AT_ONCE;
            }
        }
    }

    /// A counting sort.
    fn file_whites(&mut self, cells: usize) {
        let Self { pairs, whites, bounds, .. } = self;
        bounds.clear();
        bounds.resize(cells + 1, 0);
        for pair in &*pairs {
            bounds[pair.cell as usize] += 1;
        }
        let mut end = 0;
        for bound in &mut *bounds {
            end += *bound;
            *bound = end;
        }
        let [evens, odds] = whites;
        evens.resize(pairs.len() + AT_ONCE, 0);
        odds.resize(pairs.len() + AT_ONCE, 0);
        for pair in &*pairs {
            let at = &mut bounds[pair.cell as usize];
            *at -= 1;
            [evens[*at as usize], odds[*at as usize]] = pair.paths;
        }
    }

    /// Hands over what was found. A path gives a column for each row, so the boards come transposed, which keeps
    /// them in their classes.
    pub fn hand_over<B: Backend>(
        &mut self,
        backend: B,
        numbering: &Numbering,
        rows: BlackRows<'_>,
        take: &mut Take<'_, B>,
    ) {
        let len = self.len;
        let black_rows = [rows.family.rows[EVEN][rows.even], rows.family.rows[ODD][rows.odd]];
        let mut boards = Boards::new(backend, numbering.width());
        for first in (0..len).step_by(Boards::<B>::LEN) {
            backend.enter(
                #[inline(always)]
                || {
                    for lattice in 0..4 {
                        let (colour, column_parity) = (lattice / 2, lattice % 2);
                        let row_parity = colour ^ column_parity;
                        let (rows, columns) =
                            (&numbering.rows[row_parity], &numbering.columns[column_parity]);
                        let own_rows = if colour == 0 {
                            black_rows[row_parity]
                        } else {
                            black_rows[row_parity] ^ ((1 << rows.len()) - 1)
                        };
                        debug_assert!(own_rows.count_ones() <= 8, "a path fits one word");
                        let start = backend.splat_byte(columns[0] as u8);
                        let places = nibble_planes(backend, &self.solutions[lattice][first..]);
                        for (row, place) in members(own_rows).zip(places) {
                            // The lines of one parity are two apart, and go up or down.
                            boards.columns[rows[row]] = if columns[0] < columns[1] {
                                start + (place << 1)
                            } else {
                                start.sub_bytes(place << 1)
                            };
                        }
                    }
                },
            );
            take(&boards, Boards::<B>::LEN.min(len - first));
        }
    }
}
