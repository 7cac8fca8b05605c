//! Searching half of a piece that looks the same in a mirror.
//!
//! If a piece is the same upside down, then so is its set of solutions. Of each solution and its image, one has the
//! queen of the first free column in the upper half. So we close the lower half of that column, and store the image of
//! each solution too. A piece that is the same from right to left is halved along its first free row.
//!
//! If that queen is on the middle line of an odd board, we find both the solution and its image, and so store each
//! twice. Sorting drops the repeats.

use super::piece::Piece;
use crate::board::Masks;
use crate::engines::counting::subsets::reversed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mirror {
    UpsideDown,
    RightToLeft,
}

impl Mirror {
    /// A mirror in which the piece looks the same, if there is one.
    pub fn of(piece: &Piece) -> Option<Self> {
        let Piece { board: Masks { size, open }, queens, .. } = piece;
        let open = &open[..*size];
        if open.iter().all(|&rows| rows == reversed(rows, *size)) {
            Some(Self::UpsideDown)
        } else {
            (open.iter().eq(open.iter().rev()) && queens.iter().eq(queens.iter().rev()))
                .then_some(Self::RightToLeft)
        }
    }

    /// The open squares of the piece, without the second half of one line.
    pub fn half(self, piece: &Piece) -> Masks {
        let mut board = piece.board.clone();
        let second_half = board.size.div_ceil(2)..board.size;
        match self {
            Self::UpsideDown => board.open[piece.columns[0] as usize - 1] &= (1 << second_half.start) - 1,
            Self::RightToLeft => {
                board.open[second_half].iter_mut().for_each(|rows| *rows &= !(1 << (piece.rows[0] - 1)));
            }
        }
        board
    }
}
