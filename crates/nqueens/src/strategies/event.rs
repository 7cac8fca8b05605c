//! What a search tells whoever watches it.

use super::open_squares::{OpenSquares, RowSet};
use crate::reference::Step;

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    /// Something that the reference search does too.
    Step(Step),
    /// The column has no open square, since the newest queen took these rows, its last. If there are none, the puzzle
    /// never left it any.
    Closed { column: u32, lost: RowSet },
    /// The column is filled next, since no other has fewer of the `open` squares.
    Chosen { column: u32, open: &'a OpenSquares },
}
