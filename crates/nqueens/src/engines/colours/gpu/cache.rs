//! A cache of one family's probe lists. They stay on the card for all bundles of the family, and for all threads.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::error::Result;
use crate::machine::lock;

/// A whole probe list on the card.
pub(super) struct CachedList {
    pub words: wgpu::Buffer,
    /// The placements of set i are those in `bounds[i]..bounds[i + 1]`.
    pub bounds: Vec<u32>,
}

/// A colour, and the index of a set of odd rows.
type CacheKey = (usize, usize);

pub(super) struct GpuProbeCache {
    bytes: u64,
    state: Mutex<CacheState>,
}

struct CacheState {
    family: usize,
    lists: HashMap<CacheKey, Arc<CachedList>>,
    /// The bytes that are still free. It becomes zero once a list has not fitted, so that no more are made in vain.
    room: u64,
}

impl GpuProbeCache {
    pub fn new(bytes: u64) -> Self {
        Self { bytes, state: Mutex::new(CacheState { family: 0, lists: HashMap::new(), room: bytes }) }
    }

    /// The cached list for `key`. If it is missing and there is room, `make` is called for it, and returns `None` if
    /// the list would be too long.
    pub fn get(
        &self,
        family: usize,
        key: CacheKey,
        make: impl FnOnce() -> Result<Option<CachedList>>,
    ) -> Result<Option<Arc<CachedList>>> {
        let mut state = lock(&self.state);
        // Families come in order. A thread that is still in an earlier one soon leaves it.
        if family > state.family {
            *state = CacheState { family, lists: HashMap::new(), room: self.bytes };
        }
        if family < state.family {
            return Ok(None);
        }
        let found = state.lists.get(&key).cloned();
        if found.is_some() || state.room == 0 {
            return Ok(found);
        }
        drop(state);

        let made = make()?.map(Arc::new);
        let mut state = lock(&self.state);
        if family == state.family && !state.lists.contains_key(&key) {
            match &made {
                Some(list) if list.words.size() <= state.room => {
                    state.room -= list.words.size();
                    state.lists.insert(key, list.clone());
                }
                _ => state.room = 0,
            }
        }
        Ok(made)
    }
}
