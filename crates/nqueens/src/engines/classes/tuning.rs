//! The constants that decide how fast an empty board is listed from its classes. None of them changes the output.
//!
//! They were chosen on an AMD EPYC (Zen 4) with AVX-512. To try other values, use
//! `cargo bench --bench race -- list 15 16`. The limits of the sort are in `listing/sort.rs`, which both listing
//! engines use.

/// While scattering, we prefetch the memory this many tails past the one that was written. Less does not arrive in
/// time, and more pushes other prefixes out of the processor's cache.
pub(super) const TAILS_AHEAD: usize = 12;
