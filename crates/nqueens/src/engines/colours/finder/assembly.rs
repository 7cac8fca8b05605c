//! Putting the four paths of each solution together on a board.
//!
//! The board has only the free lines of the puzzle, so its rows and columns are their places among all free lines. The
//! engine works on that board transposed. A path has a column for each of the engine's rows, and so a row for each
//! column of the board.

use super::placements::ColourPlacements;
use crate::board::members;
use crate::engines::colours::lattices::{EVEN, FreeLines, MAX_QUEENS, ODD};
use crate::engines::colours::lists::QUEENS_IN_A_PATH;
use crate::engines::colours::scheme::Numbering;
use crate::engines::listing::boards::{Boards, MAX_SIZE};
use crate::error::Result;
use crate::simd::{Backend, Records, STRIP, Vector, kernel, nibble_planes, sort_bytes};

/// The most free rows, or free columns, of one parity.
pub(crate) const MAX_LATTICE_WIDTH: usize = MAX_QUEENS;

/// The most lines of one parity on an empty board.
const EMPTY_LATTICE_WIDTH: usize = MAX_SIZE.div_ceil(2);

/// Receives a batch of solutions. It gets the boards, the same boards transposed, and how many of them are solutions.
/// Only a search for classes fills in the transposed boards.
pub(crate) type TakeBoards<'a, B> = dyn FnMut(&[Boards<B>; 2], usize) -> Result<()> + 'a;

/// For the lines of each parity, their places among all free lines.
type Places = [[u8; STRIP]; 2];

pub(super) struct Assembly<B: Backend> {
    backend: B,
    /// For the engine's rows, and for its columns.
    rows: Places,
    columns: Places,
    wants_transposed: bool,
    boards: [Boards<B>; 2],
}

/// Where the queens of one lattice come from, and where they go.
#[derive(Clone, Copy)]
struct PathLayout {
    word: usize,
    column_parity: usize,
    queens: usize,
    /// The board's column for each queen. The spare entries repeat the first, and are written before it.
    columns: [u8; QUEENS_IN_A_PATH],
}

impl<B: Backend> Assembly<B> {
    pub fn new(backend: B, numbering: &Numbering) -> Self {
        let places = |lines: &FreeLines| {
            let place = |line: &usize| lines.iter().flatten().filter(|&other| other < line).count() as u8;
            lines.each_ref().map(|lines| std::array::from_fn(|at| lines.get(at).map_or(0, place)))
        };
        Self {
            backend,
            rows: places(&numbering.rows),
            columns: places(&numbering.columns),
            wants_transposed: numbering.uses_symmetry(),
            boards: [Boards::new(backend, numbering.width()); 2],
        }
    }

    /// Gives `take` all `solutions`. Each has two words for each of the `colours`: its paths on the even rows and on
    /// the odd rows.
    pub fn assemble(
        &mut self,
        colours: [ColourPlacements<'_, B>; 2],
        solutions: &mut Records<4>,
        take: &mut TakeBoards<'_, B>,
    ) -> Result<()> {
        let (backend, len) = (self.backend, solutions.len());
        while solutions.len() < len.next_multiple_of(Boards::<B>::LEN) {
            solutions.pad();
        }
        let layouts = std::array::from_fn(|word| self.layout(word, colours[word / 2]));
        for first in (0..len).step_by(Boards::<B>::LEN) {
            kernel!(backend, || {
                for layout in layouts.iter().filter(|layout| layout.queens > 0) {
                    let places = nibble_planes(backend, &solutions.word(layout.word)[first..]);
                    for queen in (0..QUEENS_IN_A_PATH).rev() {
                        let column = usize::from(layout.columns[queen]).min(MAX_SIZE - 1);
                        self.boards[0].columns[column] =
                            places[queen].look_up_bytes(&self.columns[layout.column_parity]);
                    }
                }
                if self.wants_transposed {
                    self.transpose(&layouts);
                }
            });
            take(&self.boards, Boards::<B>::LEN.min(len - first))?;
        }
        Ok(())
    }

    fn layout(&self, word: usize, colour: ColourPlacements<'_, B>) -> PathLayout {
        let row_parity = word % 2;
        let (rows, places) = (colour.rows[row_parity], &self.rows[row_parity]);
        let mut columns = [members(rows).next().map_or(0, |row| places[row]); QUEENS_IN_A_PATH];
        columns.iter_mut().zip(members(rows)).for_each(|(column, row)| *column = places[row]);
        let column_parity = colour.column_parities[row_parity];
        PathLayout { word, column_parity, queens: rows.count_ones() as usize, columns }
    }

    /// Fills in the transposed boards, for an empty board. To list the queens of the even rows by row, we sort them as
    /// two-digit numbers: half the row, and then the column. The odd rows go the same way.
    #[inline(always)]
    fn transpose(&mut self, layouts: &[PathLayout; 4]) {
        let (backend, [boards, transposed]) = (self.backend, &mut self.boards);
        let first_digits = std::array::from_fn(|half| half.wrapping_mul(MAX_SIZE) as u8);
        for parity in [EVEN, ODD] {
            let (mut queens, mut count) = ([backend.splat(u32::MAX); EMPTY_LATTICE_WIDTH], 0);
            for layout in layouts.iter().filter(|layout| layout.column_parity == parity) {
                for &column in &layout.columns[..layout.queens] {
                    let half = boards.columns[usize::from(column)] >> 1 & backend.splat_byte(0xf);
                    queens[count] = half.look_up_bytes(&first_digits) + backend.splat_byte(column);
                    count += 1;
                }
            }
            sort_bytes(&mut queens);
            for (half, queen) in queens.into_iter().enumerate() {
                transposed.columns[2 * half + parity] =
                    queen.sub_bytes(backend.splat_byte(first_digits[half]));
            }
        }
    }
}
