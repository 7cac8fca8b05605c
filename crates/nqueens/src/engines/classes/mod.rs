//! Listing an empty board from one solution in eight.
//!
//! Turning or reflecting a solution gives another solution, its *image*. A solution and its up to eight images form a
//! *class*. So we only need to search for one solution of each class:
//!
//! ```text
//! classes = one solution of each class
//! listing = all eight images of each of those
//! sort the listing, and drop the repeats
//! ```
//!
//! The optimisations:
//!
//! 1. Let the colour engine find the classes. The [`collection`] keeps the first solution of each in eight bytes, in a
//!    store.
//! 2. Sort only the *upright* images, which come earlier than they would upside down. They are the first half of the
//!    listing. The second half is the same solutions, backwards and upside down.
//! 3. Sort one [`bucket`] at a time, so that the whole listing is never in memory. A [`histogram`] of the first three
//!    queens says where to cut the buckets. Each bucket is read forwards and later backwards, in one or more
//!    [`pass`]es.
//! 4. Make only the [`images`] that a bucket needs. The store has a [`partition`] for each choice of the queens on the
//!    four edges of the board, and an image begins with one of those queens.
//! 5. Mirror or transpose up to 64 solutions at once, in vectors. That is an [`orientation`].
//!
//! The constants that affect only the speed are in [`tuning`].

mod bucket;
mod collection;
mod histogram;
mod images;
mod orientation;
mod partition;
mod pass;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use collection::{ClassPlan, Classes};
pub(crate) use histogram::prefixes_with;
pub(crate) use images::Sorter;
pub(crate) use pass::{ClassPass, class_passes};
