//! The vector layer: one small interface, one file for each instruction set, and the choice between them.
//!
//! A *back end* is one instruction set behind the traits [`Backend`] and [`Vector`]. A *kernel* is a loop that is
//! written once over those traits, and that [`kernel!`] compiles for each back end.
//!
//! A back end or a vector can only be made on a processor that has the instructions. That is why their methods are
//! safe, and why `unsafe` ends in this folder. The [`formatter`] and the [`hints`] to the cache are here because they
//! need `unsafe` too.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
mod formatter;
mod hints;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod intrinsics;
mod kernel;
#[cfg(target_arch = "aarch64")]
mod neon;
mod network;
mod planes;
mod portable;
mod records;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;
mod vector;

pub use choice::Simd;
pub(crate) use choice::{AnyBackend, with_backend, with_byte_backend};
pub(crate) use formatter::{EntryTexts, GAP, VectorFormatter};
pub(crate) use hints::prefetch;
pub(crate) use kernel::{EntryPoints, entry_point, kernel};
pub(crate) use network::sort_bytes;
pub(crate) use planes::{
    bit_planes, byte_planes, largest_byte, nibble_planes, transpose_bytes, transpose_strips, words_of_nibbles,
};
pub(crate) use records::{Records, View, lanes_below};
pub(crate) use vector::{Backend, MAX_LANES, STRIP, Vector};
