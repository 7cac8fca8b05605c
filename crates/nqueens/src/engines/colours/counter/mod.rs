//! Counting jobs on the processor.
//!
//! For one colour and one choice of rows, we need a matrix with a cell for each choice of columns:
//!
//! ```text
//! for each placement a of the build side:            # on the even rows
//!     for each placement b of the probe side:        # on the odd rows
//!         if a and b share no diagonal:
//!             matrix[columns of a][columns of b] += 1
//! ```
//!
//! These two loops are nearly all of a count's time. The optimisations:
//!
//! 1. Test hundreds of pairs with a few vector instructions. That is the work of the [`kernels`].
//! 2. Skip most pairs. We sort the [`build_side`] into a [`tree`] whose branches each have some diagonals in common. On
//!    its way down a branch, the [`probe_list`] loses every placement on those diagonals.
//! 3. On the largest boards, use a [`trie`] in place of the tree. Each of its forks fixes a queen, and so two
//!    diagonals.
//! 4. Build the tree or the trie once, and use it for many choices of the odd rows.
//! 5. Keep the cells of the [`matrix`] in 16 bits. The [`product`] of the two matrices counts a cell again if it may
//!    have overflowed.
//!
//! [`cpu_counter`] is the way in. It has a [`filler`] for each colour, and stays within a [`budget`]. A
//! listing needs no product, and has the [`sieve`] tell it which cells have solutions.

mod budget;
mod build_lister;
mod build_side;
mod cpu_counter;
mod filler;
mod kernels;
mod matrix;
mod probe_list;
mod product;
mod sieve;
#[cfg(test)]
mod tests;
mod tree;
mod trie;
mod workspace;

pub(super) use budget::Budget;
pub(super) use cpu_counter::CpuCounter;
pub(super) use kernels::block::{OCTET, empty_block, fill_with_octets};
pub(super) use kernels::tables::{NO_ROW, safe_from};
pub(super) use probe_list::ProbeList;
pub(super) use product::Product;
pub(super) use sieve::{Cell, Sieve};
// A card is given the same trees.
#[cfg(feature = "gpu")]
pub(super) use {
    build_lister::{BuildLister, IndexContents},
    kernels::block::block_octets,
    kernels::choice::Kernel,
    tree::buffer::BuildBuffer,
    tree::builder::build,
    tree::shape::{Tree, TreeNode},
};
