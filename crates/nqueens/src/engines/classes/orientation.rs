//! Unpacking the classes of a partition so that one of their edges becomes the first column.

use crate::engines::listing::boards::Boards;
use crate::engines::listing::tail::Tail;
use crate::simd::{Backend, MAX_LANES, Vector, nibble_planes, sort_bytes};

/// The most inner columns.
const INNER: usize = Tail::MAX_WIDTH;

#[derive(Clone, Copy, Debug)]
pub(super) enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

/// How the classes with given rows in the first and the last column are mirrored or transposed.
pub(super) struct Orientation<B: Backend> {
    backend: B,
    is_transposed: bool,
    /// Where those two queens come to stand: a column and a row for each.
    ends: [[usize; 2]; 2],
    /// The other columns, in the order in which they are filled. On a small board the spare entries name a column of
    /// the two ends, which is overwritten afterwards.
    columns: [usize; INNER],
    /// The number of each inner column, in all four bytes of a word. The spare entries have 255, so that they sort
    /// last.
    numbers: [u32; INNER],
}

impl<B: Backend> Orientation<B> {
    #[inline(always)]
    pub fn new(backend: B, size: usize, [first_row, last_row]: [usize; 2], edge: Edge) -> Self {
        let is_transposed = matches!(edge, Edge::Top | Edge::Bottom);
        let mirror =
            |column| if matches!(edge, Edge::Right | Edge::Bottom) { size - 1 - column } else { column };
        let ends = [[0, first_row], [size - 1, last_row]]
            .map(|[column, row]| if is_transposed { [mirror(row), column] } else { [mirror(column), row] });
        let (mut columns, mut numbers) = ([ends[0][0]; INNER], [u32::MAX; INNER]);
        let others = (0..size).map(mirror).filter(|&column| column != ends[0][0] && column != ends[1][0]);
        for (at, column) in others.enumerate() {
            (columns[at], numbers[at]) = (column, u32::from_le_bytes([at as u8; 4]));
        }
        Self { backend, is_transposed, ends, columns, numbers }
    }

    /// Overwrites `boards` with as many of the `classes` as it holds. Each class is given by its inner columns.
    #[inline(always)]
    pub fn apply(&self, classes: &[Tail], boards: &mut Boards<B>) {
        let backend = self.backend;
        let places = places(backend, classes);
        let rows = if self.is_transposed { self.columns_by_row(places) } else { self.rows_by_column(places) };
        for (&column, rows) in self.columns.iter().zip(&rows) {
            boards.columns[column] = *rows;
        }
        for [column, row] in self.ends {
            boards.columns[column] = backend.splat_byte(row as u8);
        }
    }

    /// Turns places into rows. A place leaves out the rows of the two end queens, so the row is up to two more than the
    /// place. We add two, and take one off for each end queen that lies below.
    #[inline(always)]
    fn rows_by_column(&self, mut places: [B::Vector; INNER]) -> [B::Vector; INNER] {
        let (backend, [[_, first], [_, last]]) = (self.backend, self.ends);
        let [upper, lower] = [first.min(last), first.max(last) - 1].map(|row| row as u8);
        for place in &mut places {
            let mut row = *place + backend.splat_byte(2);
            for taken in [upper, lower] {
                row = backend
                    .splat_byte(taken)
                    .greater_bytes(*place)
                    .select_bytes(row.sub_bytes(backend.splat_byte(1)), row);
            }
            *place = row;
        }
        places
    }

    /// Transposes the boards, by sorting the queens by their places. Each queen carries her column along:
    ///
    /// ```text
    ///   │ place │ column │    four bits each
    /// ```
    #[inline(always)]
    fn columns_by_row(&self, mut queens: [B::Vector; INNER]) -> [B::Vector; INNER] {
        let backend = self.backend;
        for (queen, &number) in queens.iter_mut().zip(&self.numbers) {
            *queen = *queen << 4 | backend.splat(number);
        }
        sort_bytes(&mut queens);
        for queen in &mut queens {
            *queen = (*queen & backend.splat_byte(0xf)) + backend.splat_byte(1);
        }
        queens
    }
}

/// A vector for each column of some tails.
#[inline(always)]
fn places<B: Backend>(backend: B, tails: &[Tail]) -> [B::Vector; INNER] {
    let mut halves = [[0; 4 * MAX_LANES]; 2];
    for (at, tail) in tails[..Boards::<B>::LEN].iter().enumerate() {
        [halves[0][at], halves[1][at]] = tail.halves();
    }
    let (left, right) = (nibble_planes(backend, &halves[0]), nibble_planes(backend, &halves[1]));
    let mut places = [backend.splat(0); INNER];
    for at in 0..Tail::MAX_HALF_WIDTH {
        (places[Tail::MAX_HALF_WIDTH - 1 - at], places[INNER - 1 - at]) = (left[at], right[at]);
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::listing::testing::{mirrored, packed, permutations, side_by_side, transposed};
    use crate::simd::{Simd, with_backend};

    fn agrees_with_scalars<B: Backend>(backend: B, all: &[Vec<usize>]) {
        let size = all[0].len();
        let ends = [all[0][0], all[0][size - 1]];
        let classes = Vec::from_iter(all.iter().map(|rows| packed(&rows[1..size - 1], &ends)));
        let turns = [<[_]>::to_vec, mirrored, transposed, |rows: &[usize]| mirrored(&transposed(rows))];
        for (edge, turn) in [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom].into_iter().zip(turns) {
            let mut boards = Boards::new(backend, size);
            Orientation::new(backend, size, ends, edge).apply(&classes, &mut boards);
            let expected = side_by_side(backend, all, turn);
            for (found, expected) in boards.columns.iter().zip(&expected.columns) {
                assert_eq!(found.strips(), expected.strips(), "{ends:?} {edge:?}");
            }
        }
    }

    #[test]
    fn any_permutations_are_turned_as_one_by_one() {
        for all in permutations() {
            for simd in Simd::testable() {
                with_backend!(simd.backend().unwrap(), backend => agrees_with_scalars(backend, &all));
            }
        }
    }
}
