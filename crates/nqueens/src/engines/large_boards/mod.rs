//! Finding one solution on a board that is too large for a complete search.
//!
//! | File | Job |
//! |---|---|
//! | [`construction`] | A formula that solves any empty board |
//! | [`local`] | A local search, which quickly solves a puzzle that has many open squares |
//! | [`forced`] | Placing the queens that have no choice, which may leave a puzzle that is small enough to search |

pub(crate) mod construction;
pub(crate) mod forced;
pub(crate) mod local;
