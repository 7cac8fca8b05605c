//! Putting the four paths of each solution together on a board.

use super::placements::WIDTH;
use crate::board::members;
use crate::engines::colours::lattices::{EVEN, ODD};
use crate::engines::colours::scheme::{BlackRows, Numbering};
use crate::engines::listing::boards::{Boards, MAX_SIZE};
use crate::simd::{Backend, Records, Vector, kernel, nibble_planes, sort_bytes};

/// Receives a batch of solutions. It gets the boards, the same boards transposed, and how many of them are solutions.
pub(crate) type TakeBoards<'a, B> = dyn FnMut(&[Boards<B>; 2], usize) + 'a;

/// Gives `take` the solutions in `paths`. Each has four paths: black's on the even columns, black's on the odd columns,
/// and then the same two for white.
pub(super) fn assemble<B: Backend>(
    backend: B,
    numbering: &Numbering,
    rows: BlackRows<'_>,
    paths: &mut Records<4>,
    take: &mut TakeBoards<'_, B>,
) {
    let black_rows = [rows.family.rows[EVEN][rows.even], rows.family.rows[ODD][rows.odd]];
    let [black, white] = &numbering.colours;
    // For each parity of the columns: the word, the lattice, and the parity of its rows.
    let lattices = [
        [(0, &black.build_side, EVEN), (2, &white.probe_side, ODD)],
        [(1, &black.probe_side, ODD), (3, &white.build_side, EVEN)],
    ];
    let len = paths.len();
    while paths.len() < len.next_multiple_of(Boards::<B>::LEN) {
        paths.pad();
    }
    let mut both = [Boards::new(backend, numbering.width()); 2];
    for first in (0..len).step_by(Boards::<B>::LEN) {
        let [boards, transposed] = &mut both;
        kernel!(backend, || {
            for (lattices, columns) in lattices.iter().zip(&numbering.columns) {
                // A path lists its queens by row. To list them by column, we sort them as two-digit numbers: the place
                // of the column, and then the row.
                let (mut queens, mut count) = ([backend.splat(u32::MAX); WIDTH], 0);
                let radix = backend.splat(MAX_SIZE as u32);
                for &(word, lattice, parity) in lattices {
                    let places = nibble_planes(backend, &paths.word(word)[first..]);
                    for (row, &place) in members(lattice.filled_rows(black_rows[parity])).zip(&places) {
                        let row = numbering.rows[parity][row];
                        transposed.columns[row] = lines_at(backend, columns, place);
                        queens[count] = place * radix + backend.splat_byte(row as u8);
                        count += 1;
                    }
                }
                sort_bytes(&mut queens);
                for (place, (&column, queen)) in columns.iter().zip(&queens).enumerate() {
                    boards.columns[column] = queen.sub_bytes(backend.splat_byte((place * MAX_SIZE) as u8));
                }
            }
        });
        take(&both, Boards::<B>::LEN.min(len - first));
    }
}

/// Replaces each byte of `places` with that entry of `lines`. On an empty board the lines of one parity are two apart,
/// so this needs no table.
#[inline(always)]
fn lines_at<B: Backend>(backend: B, lines: &[usize], places: B::Vector) -> B::Vector {
    let (first, distance) = (backend.splat_byte(lines[0] as u8), places << 1);
    if lines[0] < lines[1] { first + distance } else { first.sub_bytes(distance) }
}
