//! Filling a matrix with the help of a trie, which is quicker than a tree once the lists are long.
//!
//! The [`builder`] sorts the build side by the squares of its last few queens, as [`shape`] draws. The [`join`] passes
//! a probe list down the trie, and drops the placements that each of those queens attacks.
//!
//! At a leaf the two sides swap the roles that they have in a tree. What is left of the probe list makes the blocks,
//! and the leaf's paths are looked up in them. Those paths are short, since they need not name the queens of the forks.
//! We gather the matches in a small [`tile`] for each leaf, then in a [`band`] of the matrix, and at last in the matrix
//! itself.

pub(super) mod band;
pub(super) mod builder;
pub(super) mod join;
pub(super) mod shape;
mod tile;
