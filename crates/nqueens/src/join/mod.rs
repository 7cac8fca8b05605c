//! What listing and counting share: both cut the board between two columns, build the partial boards on
//! either side, and pair up those that use different rows and diagonals.

mod masks;
mod partial_boards;
mod planes;
mod records;
mod subsets;

pub(crate) use masks::{MAX_LINES, Masks, members};
pub(crate) use partial_boards::{Column, PartialBoards};
pub(crate) use planes::bit_planes;
pub(crate) use records::{Records, View, lanes_below};
pub(crate) use subsets::{binomial, deposit, nth_subset, subsets};
