//! Many solutions side by side, so that one instruction turns or compares them all.
//!
//! Each column is a vector, with a byte for each solution: the row of its queen, from 0.
//!
//! ```text
//!                solution 0  1  2 …
//!   column 0              1  2  1
//!   column 1              3  0  3
//!   …
//! ```

use super::tail::Tail;
use crate::simd::{Backend, MAX_LANES, Vector, words_of_nibbles};

/// The largest board. Its solutions must fit a [`Tail`], apart from two columns.
pub(crate) const MAX_SIZE: usize = 2 + Tail::MAX_WIDTH;

/// The rows of this many first columns make one number, the *prefix*. Prefixes sort as their solutions do.
pub(crate) const PREFIX_LEN: usize = 3;

/// A word for each solution. Narrow vectors leave the end unused.
pub(crate) type Words = [u32; 4 * MAX_LANES];

/// A tail for each solution. Narrow vectors leave the end unused.
pub(crate) type Tails = [Tail; 4 * MAX_LANES];

#[derive(Clone, Copy)]
pub(crate) struct Boards<B: Backend> {
    backend: B,
    size: usize,
    pub columns: [B::Vector; MAX_SIZE],
}

impl<B: Backend> Boards<B> {
    /// How many solutions lie side by side.
    pub const LEN: usize = 4 * B::LANES;

    #[inline(always)]
    pub fn new(backend: B, size: usize) -> Self {
        debug_assert!((PREFIX_LEN..=MAX_SIZE).contains(&size));
        Self { backend, size: size.min(MAX_SIZE), columns: [backend.splat(0); MAX_SIZE] }
    }

    /// The queens on the four edges: the rows in the first and the last column, and how far the queens on the top row
    /// and the bottom row are from a corner.
    #[inline(always)]
    pub fn edges(&self) -> [B::Vector; 4] {
        let backend = self.backend;
        let rows = [backend.splat(0), backend.splat_byte(self.size as u8 - 1)];
        let mut found = [backend.splat(0); 2];
        for (column, &queen) in self.columns[..self.size].iter().enumerate() {
            let distance = backend.splat_byte(column.min(self.size - 1 - column) as u8);
            for (found, row) in found.iter_mut().zip(rows) {
                *found = queen.equal_bytes(row).select_bytes(distance, *found);
            }
        }
        [self.columns[0], self.columns[self.size - 1], found[0], found[1]]
    }

    /// For each solution, stores whichever of its four `images` comes first in lexicographic order.
    #[inline(always)]
    pub fn take_earliest(&mut self, images: [Image<'_, B>; 4]) {
        let mut is_beaten = [self.backend.splat(0); 4];
        for (column, earliest) in self.columns[..self.size].iter_mut().enumerate() {
            // An image that has lost in an earlier column gets a row larger than all real rows.
            let mut rows = is_beaten;
            for (row, image) in rows.iter_mut().zip(images) {
                *row = *row | image.column(column);
            }
            *earliest = rows[0].min_bytes(rows[1]).min_bytes(rows[2].min_bytes(rows[3]));
            for (is_beaten, row) in is_beaten.iter_mut().zip(rows) {
                *is_beaten = row.equal_bytes(*earliest) ^ self.backend.splat(u32::MAX);
            }
        }
    }

    /// The boards, mirrored left to right or not, and upside down or not.
    #[inline(always)]
    pub fn image(&self, is_mirrored: bool, is_flipped: bool) -> Image<'_, B> {
        let last_row = self.backend.splat_byte(self.size as u8 - 1);
        let (first_column, step) = if is_mirrored { (self.size - 1, -1) } else { (0, 1) };
        let is_flipped = self.backend.splat(if is_flipped { u32::MAX } else { 0 });
        Image { boards: self, first_column, step, last_row, is_flipped }
    }

    /// The boards as they are, or mirrored left to right. Each is also turned upside down, if that makes it come
    /// earlier.
    #[inline(always)]
    pub fn upright(&self, is_mirrored: bool) -> Image<'_, B> {
        let image = self.image(is_mirrored, false);
        let (first, second, last_row) = (image.column(0), image.column(1), image.last_row);
        let (flipped_first, flipped_second) = (last_row.sub_bytes(first), last_row.sub_bytes(second));
        let is_in_the_middle = first.equal_bytes(flipped_first);
        let is_flipped =
            first.greater_bytes(flipped_first) | is_in_the_middle & second.greater_bytes(flipped_second);
        Image { is_flipped, ..image }
    }
}

/// Boards as they look after a reflection or a half turn.
#[derive(Clone, Copy)]
pub(crate) struct Image<'a, B: Backend> {
    boards: &'a Boards<B>,
    first_column: usize,
    step: isize,
    last_row: B::Vector,
    /// 255 for each board that is upside down.
    is_flipped: B::Vector,
}

impl<B: Backend> Image<'_, B> {
    #[inline(always)]
    fn column(self, column: usize) -> B::Vector {
        let at = self.first_column.wrapping_add_signed(self.step * column as isize);
        // It is a column of the board, and saying so spares a bounds check.
        let rows = self.boards.columns[at.min(MAX_SIZE - 1)];
        self.is_flipped.select_bytes(self.last_row.sub_bytes(rows), rows)
    }

    /// Each solution's tail, after a head of up to `MOST` columns.
    #[inline(always)]
    pub fn tails<const MOST: usize>(self, head_len: usize) -> Tails {
        // No row lies below this one, so taking it out moves no place.
        let mut taken = [self.boards.backend.splat_byte(MAX_SIZE as u8); MOST];
        for (column, taken) in taken.iter_mut().enumerate() {
            if column < head_len {
                *taken = self.column(column);
            }
        }
        self.pack(taken, head_len, self.boards.size - head_len)
    }

    /// The inner columns as a tail. Their places leave out the rows of the first and the last queen.
    #[inline(always)]
    pub fn inner_columns(self) -> Tails {
        let size = self.boards.size;
        self.pack([self.column(0), self.column(size - 1)], 1, size - 2)
    }

    /// Packs `width` columns from `first_column` on, with the rows `taken` left out. It packs as many columns as a tail
    /// holds, which needs no branch, and then clears the extra ones.
    #[inline(always)]
    fn pack<const TAKEN: usize>(self, taken: [B::Vector; TAKEN], first_column: usize, width: usize) -> Tails {
        let (left, right) =
            (self.half(taken, first_column), self.half(taken, first_column + Tail::MAX_HALF_WIDTH));
        let mut tails = [Tail::default(); _];
        for at in 0..Boards::<B>::LEN {
            tails[at] = Tail::from_halves([left[at], right[at]]).cut(width);
        }
        tails
    }

    #[inline(always)]
    fn half<const TAKEN: usize>(self, taken: [B::Vector; TAKEN], first_column: usize) -> Words {
        let backend = self.boards.backend;
        let mut places = [backend.splat(0); Tail::MAX_HALF_WIDTH];
        for at in 0..Tail::MAX_HALF_WIDTH {
            let row = self.column(first_column + at);
            let mut place = row;
            for taken in taken {
                place = row.greater_bytes(taken).select_bytes(place.sub_bytes(backend.splat_byte(1)), place);
            }
            places[Tail::MAX_HALF_WIDTH - 1 - at] = place;
        }
        words::<B>(words_of_nibbles(backend, &places))
    }

    /// The rows of the first `len` columns, as one number in base [`MAX_SIZE`].
    #[inline(always)]
    pub fn prefixes(self, len: usize) -> Words {
        let digits = [(self.column(0), MAX_SIZE), (self.column(1), MAX_SIZE), (self.column(2), MAX_SIZE)];
        numbers(self.boards.backend, &digits[..len])
    }
}

/// For each solution, the number that has these digits. Each comes with its radix. The number must fit 16 bits.
#[inline(always)]
pub(crate) fn numbers<B: Backend>(backend: B, digits: &[(B::Vector, usize)]) -> Words {
    let even_bytes = backend.splat(0x00ff_00ff);
    let (mut even, mut odd) = (backend.splat(0), backend.splat(0));
    for &(digit, radix) in digits {
        let radix = backend.splat(radix as u32);
        (even, odd) = (even * radix + (digit & even_bytes), odd * radix + (digit >> 8 & even_bytes));
    }
    let lower_half = backend.splat(0xffff);
    words::<B>([even & lower_half, odd & lower_half, even >> 16, odd >> 16])
}

#[inline(always)]
fn words<B: Backend>(vectors: [B::Vector; 4]) -> Words {
    let mut words = [0; _];
    for (at, vector) in vectors.into_iter().enumerate() {
        vector.store(&mut words[at * B::LANES..]);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::listing::testing::{mirrored, packed, permutations, side_by_side, transposed};
    use crate::simd::{Simd, with_backend};

    #[inline(never)]
    fn agrees_with_scalars<B: Backend>(backend: B, all: &[Vec<usize>]) {
        let last = all[0].len() - 1;
        let [boards, turned] = [<[_]>::to_vec, transposed].map(|turn| side_by_side(backend, all, turn));
        let images =
            [boards.upright(false), boards.upright(true), turned.upright(false), turned.upright(true)];
        let mut earliest = Boards::new(backend, last + 1);
        earliest.take_earliest(images);

        let flipped = |rows: &[usize]| Vec::from_iter(rows.iter().map(|row| last - row));
        let all = &all[..Boards::<B>::LEN];
        let is = |image: Image<'_, B>, turn: &dyn Fn(&[usize]) -> Vec<usize>| {
            let expected = Vec::from_iter(all.iter().map(|rows| turn(rows)));
            for (rows, &inner) in expected.iter().zip(&image.inner_columns()) {
                assert_eq!(inner, packed(&rows[1..last], &[rows[0], rows[last]]));
            }
            for head_len in (last + 1).saturating_sub(Tail::MAX_WIDTH)..=PREFIX_LEN {
                let (tails, prefixes) = (image.tails::<PREFIX_LEN>(head_len), image.prefixes(head_len));
                for (at, (head, tail)) in expected.iter().map(|rows| rows.split_at(head_len)).enumerate() {
                    assert_eq!(tails[at], packed(tail, head));
                    assert_eq!(
                        prefixes[at] as usize,
                        head.iter().fold(0, |prefix, row| prefix * MAX_SIZE + row)
                    );
                }
            }
        };
        let upright_images = |rows: &[usize]| {
            let columns = transposed(rows);
            [rows.to_vec(), mirrored(rows), columns.clone(), mirrored(&columns)]
                .map(|rows| flipped(&rows).min(rows))
        };
        for (index, image) in images.into_iter().enumerate() {
            is(image, &|rows| upright_images(rows)[index].clone());
        }
        is(earliest.upright(false), &|rows| upright_images(rows).into_iter().min().unwrap());
        is(boards.image(false, true), &flipped);
        is(boards.image(true, false), &mirrored);
        for (at, rows) in all.iter().enumerate() {
            let columns = transposed(rows);
            let [top, bottom] = [columns[0], columns[last]].map(|column| column.min(last - column));
            let edges = boards.edges().map(|side| numbers(backend, &[(side, MAX_SIZE)])[at] as usize);
            assert_eq!(edges, [rows[0], rows[last], top, bottom]);
        }
    }

    #[test]
    fn any_permutations_are_reflected_and_packed_as_one_by_one() {
        for all in permutations() {
            for simd in Simd::testable() {
                with_backend!(simd.backend().unwrap(), backend => agrees_with_scalars(backend, &all));
            }
        }
    }
}
