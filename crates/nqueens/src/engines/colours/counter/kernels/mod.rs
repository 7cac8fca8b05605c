//! The inner loops, which count the pairs of placements that share no diagonal.
//!
//! Placements of one lattice make a [`block`], which gives [`tables`]. Those of the other lattice are looked up in the
//! tables by their paths. Then one kernel counts the matches in [`lanes`], and the other visits each [`rare`] one.

pub(super) mod block;
pub(super) mod choice;
pub(super) mod lanes;
pub(super) mod rare;
pub(super) mod tables;
