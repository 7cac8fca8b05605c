//! Cutting the upright solutions into portions that fit the memory.
//!
//! Each portion is read twice. As many as fit are kept for their second reading; the others are made again.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::census::by_head;
use super::collection::{ClassPlan, Classes};
use super::images::Sorted;
use crate::engines::listing::tail::Tail;
use crate::machine::Pages;

/// The upright solutions with some openings, which share their first row.
pub(super) struct Portion {
    pub classes: Arc<Classes>,
    pub openings: Range<usize>,
    pub is_kept: bool,
    /// How many tails its memory must hold. If that is a sorter's own, it is enough for any portion.
    pub room: usize,
    /// `None` if it was cancelled.
    pub sorted: OnceLock<Option<Sorted>>,
}

/// All portions, in order.
pub(super) fn portions(classes: &Arc<Classes>) -> Vec<Arc<Portion>> {
    let (ClassPlan { unique, sorters, tails, .. }, census) = (classes.plan, &classes.census);
    let cuts = census.cut(tails / sorters);
    let largest = cuts.iter().map(|openings| census.total(openings.clone())).max().unwrap_or(0);
    let mut room_to_keep = if unique { 0 } else { tails.saturating_sub(sorters * largest) };
    // A lone sorter has no use for its own memory between the two readings of the last portion that needs it.
    let mut may_keep_one_more = sorters == 1 && !unique;

    let mut portions = Vec::new();
    // Those near the middle are kept first: they are the largest, and are read again soonest.
    for openings in cuts.into_iter().rev() {
        let len = census.total(openings.clone());
        let has_room = Pages::<Tail>::len_for(len) <= room_to_keep;
        room_to_keep = room_to_keep.saturating_sub(Pages::<Tail>::len_for(len));
        portions.push(Arc::new(Portion {
            classes: classes.clone(),
            openings,
            is_kept: has_room || std::mem::take(&mut may_keep_one_more),
            room: if has_room { len } else { largest },
            sorted: OnceLock::new(),
        }));
    }
    portions.reverse();
    portions
}

impl Portion {
    /// The same portion, to be sorted anew.
    pub fn again(&self) -> Arc<Self> {
        let (classes, openings) = (self.classes.clone(), self.openings.clone());
        Arc::new(Self { classes, openings, sorted: OnceLock::new(), ..*self })
    }

    /// Its `wanted` openings. One that is kept comes in short pieces, so that all threads can write at once.
    pub fn pieces(&self, wanted: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
        let all = self.openings.start.max(wanted.start)..self.openings.end.min(wanted.end);
        if self.is_kept { by_head(all) } else { vec![all] }.into_iter().filter(|piece| !piece.is_empty())
    }
}
