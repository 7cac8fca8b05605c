//! Buffers that all of a thread's streams use.

use super::kernels::rare::Matches;
use super::kernels::tables::Tables;
use super::stream::{Sieve, StreamBuffer};
use crate::simd::Backend;

pub(crate) struct Workspace<B: Backend> {
    pub tables: Tables<B>,
    /// The stream of each node on the way down.
    pub levels: Vec<StreamBuffer>,
    pub sieve: Sieve,
    pub matches: Matches,
}

impl<B: Backend> Default for Workspace<B> {
    fn default() -> Self {
        Self {
            tables: Tables::default(),
            levels: Vec::new(),
            sieve: Sieve::default(),
            matches: Matches::default(),
        }
    }
}
