//! Counting colour by colour.
//!
//! A queen on a black square shares no diagonal with a queen on a white square. So once we have chosen which rows and
//! columns the black queens take, every way to place them goes with every way to place the white queens:
//!
//! ```text
//! count = 0
//! for each set of rows R, and each set of columns C of the same size:
//!     black = the ways to place queens on the black squares of R × C
//!     white = the ways to place queens on the white squares of the other rows and columns
//!     count += black × white
//! ```
//!
//! [`backtracking`] finds `black` and `white` in the plain way. `docs/internals/colours.md` works the sum through for n
//! = 6. The sum is Peter Webb's and Sergey Cherepanov's.
//!
//! The optimisations:
//!
//! 1. Use symmetry. The [`scheme`] keeps about one choice of R and C in eight, and gives it a weight.
//! 2. Split each colour into two [`lattices`]: its squares on even rows, and its squares on odd rows. The two share
//!    only diagonals. So we make [`lists`] of the placements on each lattice, and count the pairs that share no
//!    diagonal.
//! 3. Fix R, and count for all C at once. The results form a matrix for each colour, and R contributes the dot product
//!    of the two matrices. The [`counter`] does this with vector instructions, and `gpu` on a graphics card.
//! 4. Stay within a memory budget. The [`worker`] cuts the matrices into rectangles, and each rectangle is a [`job`].
//!
//! Two more parts produce the solutions behind the sum: the [`finder`] for a listing, and the [`picker`] for a sample.
//! The constants that affect only the speed are in [`tuning`].

mod backtracking;
mod counter;
mod finder;
#[cfg(feature = "gpu")]
mod gpu;
mod job;
mod lattices;
mod lists;
mod picker;
mod processor;
mod scheme;
#[cfg(test)]
mod tests;
mod tuning;
mod worker;

pub(crate) use finder::{Finder, MAX_LATTICE_WIDTH};
#[cfg(feature = "gpu")]
pub(crate) use gpu::{GpuSum, OpenCard};
pub(crate) use processor::ColourSum;
