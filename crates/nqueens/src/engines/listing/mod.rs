//! What the two listing engines share: solutions in packed form.
//!
//! | File | Job |
//! |---|---|
//! | [`tail`] | The last columns of one solution, in one word |
//! | [`sort`] | Sorting those words |
//! | [`store`] | Keeping them in partitions |
//! | [`boards`] | Many solutions side by side, in vectors |

pub(crate) mod boards;
pub(crate) mod sort;
pub(crate) mod store;
pub(crate) mod tail;
#[cfg(test)]
pub(crate) mod testing;
