//! Boards drawn in characters, for puzzles and solutions alike.

mod board;
mod frame;
mod marks;
mod row;

pub(super) use board::{Cell, Grid};
pub(super) use frame::{axis_width, is_border, is_letter_axis};
pub use marks::Star;
pub(super) use marks::{Meaning, is_mark, is_queen_or_empty};
pub(super) use row::{Row, is_joined_bits};
