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
        &self,
        backend: B,
        numbering: &Numbering,
        rows: BlackRows<'_>,
        take: &mut Take<'_, B>,
    ) {
        let black_rows = [rows.family.rows[EVEN][rows.even], rows.family.rows[ODD][rows.odd]];
        let [black, white] = &numbering.colours;
        // In the order of the solutions' paths, each with the parity of its rows.
        let lattices =
            [(&black.kept, EVEN), (&black.streamed, ODD), (&white.streamed, ODD), (&white.kept, EVEN)];
        let mut boards = Boards::new(backend, numbering.width());
        for first in (0..self.len).step_by(Boards::<B>::LEN) {
            backend.enter(
                #[inline(always)]
                || {
                    for ((lattice, parity), paths) in lattices.into_iter().zip(&self.solutions) {
                        let filled = lattice.filled_rows(black_rows[parity]);
                        debug_assert!(filled.count_ones() <= 8, "a path fits one word");
                        let columns = &numbering.columns[lattice.column_parity];
                        for (row, places) in members(filled).zip(nibble_planes(backend, &paths[first..])) {
                            boards.columns[numbering.rows[parity][row]] = lines_at(backend, columns, places);
                        }
                    }
                },
            );
            take(&boards, Boards::<B>::LEN.min(self.len - first));
        }
    }
}

/// Looks up each byte in the lines of one parity. On an empty board those are two apart, and go up or down.
#[inline(always)]
fn lines_at<B: Backend>(backend: B, lines: &[usize], places: B::Vector) -> B::Vector {
    let (first, distance) = (backend.splat_byte(lines[0] as u8), places << 1);
    if lines[0] < lines[1] { first + distance } else { first.sub_bytes(distance) }
}
