//! A puzzle as the tightest-line search sees it: one word for each free column and each free row.
//!
//! ```text
//!   bit  31                           30 ……………………………………………………… 0
//!      │ the line has no queen yet │ its squares that are still open │
//! ```
//!
//! Bit i is the line's i-th square that was open at the start, and not row i. So a large board with few open squares
//! still fits. A line with more than 31 of them has further words. A board has the first words of all lines, then all
//! second words, and so on.
//!
//! Every square has two bits, one in its column's word and one in its row's. It also has a ready-made mask of a whole
//! board, which clears all that a queen on that square attacks.

use std::collections::HashMap;

use super::matching::find_squeeze;
use crate::board::{Remainder, Square, members};
use crate::error::Result;
use crate::limits::MAX_FREE_COLUMNS;
use crate::machine::{Resources, ensure_room};
use crate::simd::MAX_LANES;

pub(super) const UNFILLED: u32 = 1 << 31;
pub(super) const SQUARES_PER_WORD: usize = 31;

/// The most open squares on a line: those of the widest board that must be searched in full.
const MAX_LINE: usize = MAX_FREE_COLUMNS as usize;

/// The most memory for the masks. It is what the widest board that must be searched in full needs.
const MAX_MASK_BYTES: usize = 80 << 20;

/// The most free columns, however few open squares they have.
const MAX_WIDTH: usize = 2048;

/// Where one of a square's two bits is on a board.
#[derive(Clone, Copy, Default)]
pub(super) struct Bit {
    pub word: u32,
    pub mask: u32,
}

#[derive(Clone, Copy)]
pub(super) struct OpenSquare {
    pub row: u16,
    pub column: u16,
    pub bits: [Bit; 2],
}

pub(crate) struct LineMasks {
    pub(super) width: usize,
    /// How many lines a board has: the columns, then the rows, and then lines that count as filled, up to a whole
    /// vector.
    pub(super) stride: usize,
    pub(super) words_per_line: usize,
    pub(super) squares: Vec<OpenSquare>,
    /// The square behind each bit of each word.
    pub(super) square_at: Vec<[u32; 32]>,
    /// For each square, its mask: a board with every bit set, except those that a queen on that square clears.
    pub(super) masks: Vec<u32>,
}

impl LineMasks {
    /// Everything but the masks. Those take nearly all of the memory, and this is enough to tell how much.
    /// `is_open` takes a row and a column by their places.
    fn without_masks(width: usize, is_open: impl Fn(usize, usize) -> bool) -> Option<Self> {
        if width > MAX_WIDTH {
            return None;
        }
        let stride = (2 * width).max(1).next_multiple_of(MAX_LANES);
        let mut squares = Vec::new();
        let mut on_line = vec![0; 2 * width];
        let all = (0..width).flat_map(|column| (0..width).map(move |row| (row, column)));
        for (row, column) in all.filter(|&(row, column)| is_open(row, column)) {
            let bits = [column, width + row].map(|line| {
                let place = on_line[line];
                on_line[line] += 1;
                Bit {
                    word: (place / SQUARES_PER_WORD * stride + line) as u32,
                    mask: 1 << (place % SQUARES_PER_WORD),
                }
            });
            squares.push(OpenSquare { row: row as u16, column: column as u16, bits });
            if on_line[column].max(on_line[width + row]) > MAX_LINE {
                return None;
            }
        }
        let words_per_line = on_line.into_iter().max().unwrap_or(0).div_ceil(SQUARES_PER_WORD).max(1);
        let lines = Self { width, stride, words_per_line, squares, square_at: Vec::new(), masks: Vec::new() };
        (lines.mask_bytes() <= MAX_MASK_BYTES).then_some(lines)
    }

    fn mask_bytes(&self) -> usize {
        self.squares.len() * self.board_len() * size_of::<u32>()
    }

    fn with_masks(mut self, rows: &[u32], columns: &[u32]) -> Self {
        self.index_squares();
        self.build_masks(|square| Square::new(rows[square.row as usize], columns[square.column as usize]));
        self
    }

    /// `None` if the masks would be too large, which those of a narrow remainder never are. Fails if the process has no
    /// room for them.
    pub fn of(remainder: &Remainder) -> Result<Option<Self>> {
        let lines = Self::without_masks(remainder.width(), |row, column| remainder.is_open(row, column));
        let Some(lines) = lines else { return Ok(None) };
        ensure_room(lines.mask_bytes() as u64, "the complete search")?;
        Ok(Some(lines.with_masks(&remainder.rows, &remainder.columns)))
    }

    /// For a [narrow](Remainder::is_narrow) remainder. Fails, before it makes them, if the masks alone
    /// would break the memory budget.
    pub fn of_narrow(remainder: &Remainder, resources: &Resources) -> Result<Self> {
        debug_assert!(remainder.is_narrow());
        let lines = Self::without_masks(remainder.width(), |row, column| remainder.is_open(row, column));
        let lines = lines.expect("the masks of a narrow remainder fit");
        resources.share_memory(u64::MAX, 1 + lines.mask_bytes() as u64)?;
        Ok(lines.with_masks(&remainder.rows, &remainder.columns))
    }

    fn index_squares(&mut self) {
        self.square_at = vec![[0; 32]; self.board_len()];
        for (square, index) in self.squares.iter().zip(0..) {
            for bit in square.bits {
                self.square_at[bit.word as usize][bit.mask.trailing_zeros() as usize] = index;
            }
        }
    }

    fn build_masks(&mut self, position: impl Fn(&OpenSquare) -> Square) {
        let mut on_line = vec![Vec::new(); 2 * self.width];
        let mut on_diagonal = HashMap::<_, Vec<usize>>::new();
        for (index, square) in self.squares.iter().enumerate() {
            on_line[square.column as usize].push(index);
            on_line[self.width + square.row as usize].push(index);
            for diagonal in position(square).diagonals() {
                on_diagonal.entry(diagonal).or_default().push(index);
            }
        }
        let len = self.board_len();
        self.masks = vec![u32::MAX; self.squares.len() * len];
        for group in on_line.iter().chain(on_diagonal.values()) {
            for &queen in group {
                let masks = &mut self.masks[queen * len..][..len];
                for bit in
                    group.iter().filter(|&&other| other != queen).flat_map(|&other| self.squares[other].bits)
                {
                    masks[bit.word as usize] &= !bit.mask;
                }
            }
        }
        for (square, masks) in self.squares.iter().zip(self.masks.chunks_exact_mut(len)) {
            masks[square.column as usize] &= !UNFILLED;
            masks[self.width + square.row as usize] &= !UNFILLED;
        }
    }

    #[inline(always)]
    pub(super) fn board_len(&self) -> usize {
        self.words_per_line * self.stride
    }

    /// A board with no queen, on which the squares that `keep` accepts are open.
    pub fn board(&self, keep: impl Fn(usize, usize) -> bool) -> Vec<u32> {
        let mut board = vec![0; self.board_len()];
        board[..2 * self.width].fill(UNFILLED);
        board[2 * self.width..self.stride].fill(1);
        for square in self.squares.iter().filter(|square| keep(square.row.into(), square.column.into())) {
            square.bits.iter().for_each(|bit| board[bit.word as usize] |= bit.mask);
        }
        board
    }

    /// The open squares of a line. A filled line has only the square of its queen.
    #[inline(always)]
    pub(super) fn open_on(&self, board: &[u32], line: usize) -> impl Iterator<Item = usize> {
        (0..self.words_per_line).map(move |nth| nth * self.stride + line).flat_map(move |word| {
            members(board[word] & !UNFILLED).map(move |bit| self.square_at[word][bit] as usize)
        })
    }

    /// Whether the columns can all find rows of their own, diagonals aside.
    pub(super) fn can_match(&self, board: &[u32]) -> bool {
        let mut open = vec![false; self.width * self.width];
        for square in
            (0..self.width).flat_map(|column| self.open_on(board, column)).map(|square| self.squares[square])
        {
            open[square.column as usize * self.width + square.row as usize] = true;
        }
        let squeeze = find_squeeze(self.width, |row, column| open[column * self.width + row], || Ok(()));
        matches!(squeeze, Ok(None))
    }
}
