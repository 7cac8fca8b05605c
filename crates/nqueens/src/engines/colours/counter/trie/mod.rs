//! Filling a matrix from a trie, which is quicker than a tree once the lists are long.
//!
//! The [`builder`] files the kept list by its last few queens, in the [`shape`] of a trie. The other list makes its
//! [`descent`] through that, and loses what each queen attacks. At a leaf the roles are the reverse of a tree's: what
//! is left of the stream makes the blocks, and the kept paths, short by now, are looked up. Their matches are gathered
//! in the leaf's [`tile`], and then in a [`band`] of the matrix.

pub(super) mod band;
pub(super) mod builder;
pub(super) mod descent;
pub(super) mod shape;
mod tile;
