//! The inner loops, which find the pairs of placements that share no diagonal. Such a pair is a *match*.
//!
//! ```text
//! for each placement a in a block of one side:
//!     for each placement b of the other side:
//!         if key(a) & key(b) == 0:
//!             matrix[columns of a][columns of b] += 1
//! ```
//!
//! The optimisations:
//!
//! 1. Store the [`block`] with a bit for each placement, in a bit vector for each diagonal. The placements that leave a
//!    square safe are then the AND of two bit vectors. That removes the first loop.
//! 2. Work out those ANDs in advance, in [`tables`], for every way to place two queens of b. All matches of b are then
//!    the AND of one entry from each table.
//! 3. Add to the matrix without visiting each match, if there are many. That is the [`dense`] kernel. If there are few,
//!    the [`sparse`] kernel visits each. [`choice`] picks between the two.

pub(super) mod block;
pub(super) mod choice;
pub(super) mod dense;
pub(super) mod sparse;
pub(super) mod tables;
