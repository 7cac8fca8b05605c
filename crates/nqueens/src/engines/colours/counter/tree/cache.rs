//! A cache of probe lists. Every bundle of a family needs the same probe lists, and on a small board making a list
//! takes a good part of the time of using it.

use crate::engines::colours::counter::probe_list::{ProbeBuffer, ProbeList};
use crate::engines::colours::lattices::ODD;
use crate::engines::colours::scheme::Family;
use crate::error::Result;

enum CacheEntry {
    Untried,
    TooLong,
    Cached(ProbeBuffer),
}

/// The memory that an entry takes besides its placements and its sets, measured in placements.
const ENTRY_OVERHEAD: usize = 32;

/// An entry for each set of odd rows of one family.
#[derive(Default)]
pub(crate) struct ProbeCache {
    family: Option<usize>,
    entries: Vec<CacheEntry>,
}

impl ProbeCache {
    /// The probe list for these odd rows, or `None` if it is too long to cache. The list has `sets` sets of columns,
    /// and all entries share `room` placements equally. On the first request, `make` is called with the most placements
    /// that this list may have.
    pub fn get(
        &mut self,
        family: &Family,
        odd: usize,
        sets: usize,
        room: usize,
        make: impl FnOnce(usize) -> Result<Option<ProbeBuffer>>,
    ) -> Result<Option<ProbeList<'_>>> {
        if self.family.replace(family.index) != Some(family.index) {
            self.entries = family.rows[ODD].iter().map(|_| CacheEntry::Untried).collect();
        }
        // Even an empty set has a bound to keep.
        let share = (room / self.entries.len()).saturating_sub(sets + ENTRY_OVERHEAD);
        let entry = &mut self.entries[odd];
        if matches!(entry, CacheEntry::Untried) && share > 0 {
            *entry = make(share)?.map_or(CacheEntry::TooLong, CacheEntry::Cached);
        }
        Ok(self.peek(family, odd))
    }

    /// The probe list for these odd rows, if it is cached already.
    pub fn peek(&self, family: &Family, odd: usize) -> Option<ProbeList<'_>> {
        match self.entries.get(odd) {
            Some(CacheEntry::Cached(list)) if self.family == Some(family.index) => Some(list.probes()),
            _ => None,
        }
    }
}
