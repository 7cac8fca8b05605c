//! Text as pieces that can each be judged whole.

mod brackets;
mod comments;
mod label;
mod parts;
mod piece;
mod pieces;
mod queue;
mod size_guard;

pub(super) use label::Label;
pub(super) use piece::{Gap, Piece, PieceKind, Surroundings};
pub(super) use pieces::{Pieces, Rest};
pub(super) use size_guard::too_many_queens;
