//! Text as pieces that can each be judged whole.

mod brackets;
mod comments;
mod extent;
mod label;
mod parts;
mod piece;
mod pieces;
mod queue;

pub(super) use extent::too_many_queens;
pub(super) use label::Label;
pub(super) use piece::{Gap, Kind, Piece, Setting};
pub(super) use pieces::{Pieces, Rest};
