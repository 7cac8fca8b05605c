//! What the two counting engines share.
//!
//! | File | Job |
//! |---|---|
//! | [`units`] | The interface of a counting engine: numbered units, and workers that sum them |
//! | [`meter`] | Reporting progress from within a unit, and timing a unit for an estimate |
//! | [`half_turn`] | The extra units of a count of classes |
//! | [`fillings`] | Listing a few of the placements that an engine only counts, for a sample |
//! | [`subsets`] | Going through sets of rows, and numbering them |

pub(crate) mod fillings;
pub(crate) mod half_turn;
pub(crate) mod meter;
pub(crate) mod subsets;
pub(crate) mod units;
