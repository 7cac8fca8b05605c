//! Cutting the listing into *passes*. A pass reads one bucket, or a part of one.
//!
//! Only the upright half of the solutions is ever sorted. The listing first reads the buckets forwards, and then reads
//! them again, backwards and upside down.

use std::ops::Range;
use std::sync::Arc;

use super::bucket::{Bucket, buckets};
use super::collection::{ClassPlan, Classes};
use super::histogram::{by_head, head_of, last_prefix};
use super::images::Sorter;
use crate::engines::listing::tail::{Tail, TailsWithHead};
use crate::error::{Error, Result};
use crate::machine::Resources;

/// One reading of a bucket, or of a part of it.
pub(crate) struct ClassPass {
    bucket: Arc<Bucket>,
    prefixes: Range<usize>,
    /// Whether it is read backwards and upside down.
    pub is_flipped: bool,
    /// How much of the listing is done after it.
    pub progress: f64,
}

/// The passes of the listing, from `first_prefix` on.
pub(crate) fn class_passes(classes: Classes, first_prefix: usize) -> Vec<ClassPass> {
    let ClassPlan { size, unique, sorters, .. } = classes.plan;
    let classes = Arc::new(classes);
    let buckets = buckets(&classes);
    let whole = classes.histogram.total(0..last_prefix(size)) as f64 * if unique { 1.0 } else { 2.0 };
    let share_before = |prefix: usize| classes.histogram.total(0..prefix) as f64 / whole;

    let ahead = &buckets[buckets.partition_point(|bucket| bucket.prefixes.end <= first_prefix)..];
    // A thread that sorts a bucket and reads it must wait for its turn to write. A thread that only sorts a bucket for
    // later can go on at once.
    let sort_early = |index: usize| {
        ahead.get(index).filter(|bucket| bucket.is_cached && sorters > 1).map(ClassPass::sort_only)
    };
    let mut passes = Vec::from_iter((0..sorters).filter_map(sort_early));
    for (index, bucket) in ahead.iter().enumerate() {
        passes.extend(sort_early(index + sorters));
        passes.extend(bucket.parts(first_prefix..usize::MAX).map(|prefixes| ClassPass {
            bucket: bucket.clone(),
            progress: share_before(prefixes.end),
            prefixes,
            is_flipped: false,
        }));
    }
    // On the way back, the listing reads only the prefixes before this one.
    let flipped_end = if unique { 0 } else { (last_prefix(size) + 1).saturating_sub(first_prefix) };
    for bucket in buckets.iter().rev() {
        passes.extend(bucket.parts(0..flipped_end).rev().map(|prefixes| ClassPass {
            bucket: if bucket.is_cached { bucket.clone() } else { bucket.again() },
            progress: 1.0 - share_before(prefixes.start),
            prefixes,
            is_flipped: true,
        }));
    }
    passes
}

impl ClassPass {
    fn sort_only(bucket: &Arc<Bucket>) -> Self {
        let start = bucket.prefixes.start;
        Self { bucket: bucket.clone(), prefixes: start..start, is_flipped: false, progress: 0.0 }
    }

    /// Whether this pass reads nothing, and only sorts its bucket for later passes.
    pub fn is_sort_only(&self) -> bool {
        self.prefixes.is_empty()
    }

    /// Sorts the bucket, unless another pass has done so. Returns where this pass's tails are in [`Self::tails`]. They
    /// are upright and in order.
    pub fn prepare(&self, sorter: &mut Sorter, resources: &Resources) -> Result<Vec<TailsWithHead>> {
        let Bucket { classes, prefixes, room, sorted, .. } = &*self.bucket;
        // Sorting fails only if it is cancelled.
        let sort = || sorter.sort(classes, prefixes.clone(), *room, resources).ok();
        let bounds = &sorted.get_or_init(sort).as_ref().ok_or(Error::Cancelled)?.bounds;
        let ranges = by_head(self.prefixes.clone()).into_iter().map(|alike| TailsWithHead {
            head: [&head_of(alike.start)[..], &vec![0; classes.plan.size - 2]].concat(),
            tails: bounds[alike.start - prefixes.start]..bounds[alike.end - prefixes.start],
        });
        Ok(ranges.filter(|range| !range.tails.is_empty()).collect())
    }

    /// All tails of the bucket. There are none before [`Self::prepare`].
    pub fn tails(&self) -> &[Tail] {
        self.bucket.sorted.get().and_then(Option::as_ref).map_or(&[], |sorted| &sorted.tails)
    }

    /// If this was the last pass over its bucket, the sorter gets the bucket's memory for the next.
    pub fn finish(self, sorter: &mut Sorter) {
        if let Some(sorted) = Arc::into_inner(self.bucket).and_then(|bucket| bucket.sorted.into_inner()?) {
            sorter.reuse(sorted);
        }
    }
}
