//! Counting on a graphics card, through wgpu.
//!
//! The card fills the same matrices as the [counter](super::counter) does on the processor, for a *group* of units that
//! have the same even rows:
//!
//! ```text
//! for each unit of the group:
//!     for each colour:
//!         for each placement a of the build side, and each placement b of the probe side:
//!             if a and b share no diagonal:
//!                 matrix[columns of a][columns of b] += 1
//!     the unit's sum = the weighted dot product of the two matrices
//! ```
//!
//! The optimisations:
//!
//! 1. The host sorts the [`build_side`] into a tree, and sends it to the card once for many units.
//! 2. The [`probe_lists`] of small boards stay on the card, in a [`cache`].
//! 3. For each leaf of the tree, a filter drops the probing placements that clash with the whole leaf.
//! 4. The dense kernel runs on what is left, with its tables in workgroup memory. [`join`] plans these two steps.
//! 5. The card also works out the [`product`] of the matrices, so only sums come back.
//!
//! The [`engine`] gives each thread a counter, which is [`checked`]: it recounts a sample of its sums on the processor.
//! That counter has the [`card`] do the work. Each thread sends work to the [`shaders`] through its own [`queue`],
//! within its [`budget`]. The constants that affect only the speed are in [`tuning`].

mod budget;
mod build_side;
mod cache;
mod card;
mod checked;
mod engine;
mod join;
mod probe_lists;
mod product;
mod queue;
mod shaders;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use engine::{GpuSum, OpenCard};
