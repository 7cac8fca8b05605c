//! What listing and counting share: both cut the board between two columns, build the placements on
//! either side, and pair up those that use different rows and diagonals.

mod masks;
mod placements;
mod planes;
mod records;
mod subsets;

pub(crate) use masks::{MAX_LINES, Masks, members};
pub(crate) use placements::{Column, Placements};
pub(crate) use planes::bit_planes;
pub(crate) use records::{Records, View, lanes_below};
pub(crate) use subsets::{binomial, deposit, nth_subset, subsets};
