//! Finding one solution of each class of an empty board.
//!
//! It goes through the same sum as the count, but writes the solutions down:
//!
//! ```text
//! for each choice of black rows and black columns that the scheme keeps:
//!     for each black placement on those lines:
//!         for each white placement on the other lines:
//!             output the two together
//! ```
//!
//! The [`search`] shares the choices of rows among the threads. One choice of rows is a [`term`], and fixes the
//! [`placements`] of all four lattices. The optimisations:
//!
//! 1. Store the placements on odd columns as bits, with one set of columns in each lane of a vector. Tables of
//!    [`partners`] then match a placement on even columns against many sets at once.
//! 2. Find the few choices of columns that have both a black and a white placement first, and list only those.
//! 3. Keep each solution as four paths. The [`assembly`] puts many of them on boards at once.

mod assembly;
mod partners;
mod placements;
mod search;
mod term;

pub(crate) use search::ClassFinder;
