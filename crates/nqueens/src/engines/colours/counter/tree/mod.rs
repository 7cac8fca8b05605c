//! Filling a matrix with the help of a tree.
//!
//! We gather the build side in a [`buffer`], and the [`builder`] sorts it into blocks. [`shape`] draws the tree that
//! those blocks form. The [`join`] then passes a probe list down the tree. On small boards, a [`cache`] saves making
//! the same probe list again.

pub(super) mod buffer;
pub(super) mod builder;
pub(super) mod cache;
pub(super) mod join;
pub(super) mod shape;
