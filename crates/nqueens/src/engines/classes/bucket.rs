//! Cutting the upright solutions into *buckets* that fit the memory.
//!
//! Each bucket is read twice. As many buckets as fit are cached for their second pass, and the others are sorted again.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::collection::{ClassPlan, Classes};
use super::histogram::by_head;
use super::images::Sorted;
use crate::engines::listing::tail::Tail;
use crate::machine::LargeBuffer;

/// The upright solutions with a range of prefixes, which all have the same first row.
pub(super) struct Bucket {
    pub classes: Arc<Classes>,
    pub prefixes: Range<usize>,
    pub is_cached: bool,
    /// How many tails its memory must hold. A bucket that is not cached uses its sorter's memory, which is large enough
    /// for any bucket.
    pub room: usize,
    /// `None` if it was cancelled.
    pub sorted: OnceLock<Option<Sorted>>,
}

/// All buckets, in order.
pub(super) fn buckets(classes: &Arc<Classes>) -> Vec<Arc<Bucket>> {
    let (ClassPlan { unique, sorters, tails, .. }, histogram) = (classes.plan, &classes.histogram);
    let cuts = histogram.cut(tails / sorters);
    let largest = cuts.iter().map(|prefixes| histogram.total(prefixes.clone())).max().unwrap_or(0);
    let mut room_to_cache = if unique { 0 } else { tails.saturating_sub(sorters * largest) };
    // A single sorter does not need its own memory between the two passes over the last bucket that uses it. So that
    // bucket can be cached for free.
    let mut may_cache_one_more = sorters == 1 && !unique;

    let mut buckets = Vec::new();
    // The buckets near the middle of the listing are cached first. They are the largest, and are read again soonest.
    for prefixes in cuts.into_iter().rev() {
        let len = histogram.total(prefixes.clone());
        let has_room = LargeBuffer::<Tail>::len_for(len) <= room_to_cache;
        room_to_cache = room_to_cache.saturating_sub(LargeBuffer::<Tail>::len_for(len));
        buckets.push(Arc::new(Bucket {
            classes: classes.clone(),
            prefixes,
            is_cached: has_room || std::mem::take(&mut may_cache_one_more),
            room: if has_room { len } else { largest },
            sorted: OnceLock::new(),
        }));
    }
    buckets.reverse();
    buckets
}

impl Bucket {
    /// The same bucket, to be sorted again.
    pub fn again(&self) -> Arc<Self> {
        let (classes, prefixes) = (self.classes.clone(), self.prefixes.clone());
        Arc::new(Self { classes, prefixes, sorted: OnceLock::new(), ..*self })
    }

    /// The bucket's prefixes that are `wanted`. A cached bucket gives them in short parts, so that all threads can
    /// write it at once.
    pub fn parts(&self, wanted: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
        let all = self.prefixes.start.max(wanted.start)..self.prefixes.end.min(wanted.end);
        if self.is_cached { by_head(all) } else { vec![all] }.into_iter().filter(|part| !part.is_empty())
    }
}
