//! Buffers that one thread uses for every join.

use super::kernels::sparse::Matches;
use super::kernels::tables::Tables;
use super::probe_list::{Filter, ProbeBuffer};
use crate::simd::Backend;

pub(crate) struct Workspace<B: Backend> {
    pub tables: Tables<B>,
    /// For each depth of the tree or the trie, what is left of the probe list there.
    pub levels: Vec<ProbeBuffer>,
    pub filter: Filter,
    pub matches: Matches,
}

impl<B: Backend> Default for Workspace<B> {
    fn default() -> Self {
        Self {
            tables: Tables::default(),
            levels: Vec::new(),
            filter: Filter::default(),
            matches: Matches::default(),
        }
    }
}
