//! Finding the solutions behind the sum over colours.
//!
//! A *cell* is a choice of rows and columns for the black queens. The finder goes through the same cells as a count,
//! but writes the solutions down:
//!
//! ```text
//! for each cell:
//!     for each black placement on its lines:
//!         for each white placement on the other lines:
//!             output the two together
//! ```
//!
//! The optimisations:
//!
//! 1. Let the counter go first. Most cells have no placement of one colour, and its matrices tell us which. The
//!    [`search`] looks only at the other cells.
//! 2. List the [`placements`] of all four lattices once for each choice of rows. We cut them into [`groups`], and make
//!    [`tables`] with which a few instructions test two groups against each other.
//! 3. Find the [`pairs`] of one colour for many cells at once, so that no branch depends on a single solution. A
//!    [`term`] does that for one colour, and then for the other.
//! 4. Keep each solution as four paths. The [`assembly`] puts many of them on boards at once.

mod assembly;
mod groups;
mod pairs;
mod placements;
mod search;
mod tables;
mod term;
#[cfg(test)]
mod tests;

pub(crate) use assembly::MAX_LATTICE_WIDTH;
pub(crate) use search::Finder;
