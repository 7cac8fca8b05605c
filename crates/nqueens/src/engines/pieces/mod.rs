//! Listing a *piece*: all solutions that begin with some given queens.
//!
//! The colour engine finds solutions far faster than backtracking, but in no useful order. So we list a board piece by
//! piece, and sort each:
//!
//! ```text
//! solutions = all that the colour engine finds in the piece
//! sort the solutions
//! ```
//!
//! The optimisations:
//!
//! 1. Take a large [`piece`]. With each further free column, the search costs less for each solution. An [`estimate`]
//!    says beforehand whether the solutions will fit the memory.
//! 2. Keep each solution in eight bytes. The [`collection`] partitions them by their first columns, and stores only the
//!    other columns.
//! 3. Sort a partition just before it is written, while it is in the processor's cache. A [`pass`] sorts a few.
//! 4. If the piece is its own [`mirror`] image, search for half of the solutions and reflect those.
//!
//! The constants that affect only the speed are in [`tuning`].

mod collection;
mod estimate;
mod mirror;
mod pass;
mod piece;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use collection::{PiecePlan, PieceSolutions};
pub(crate) use estimate::PieceEstimate;
pub(crate) use pass::{PiecePass, piece_passes};
pub(crate) use piece::Piece;
