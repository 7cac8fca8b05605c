//! Cutting the listing into passages.
//!
//! Only the upright half of the solutions is ever sorted, a portion at a time. The listing reads the portions forwards,
//! and then backwards and upside down.

use std::ops::Range;
use std::sync::Arc;

use super::census::{by_head, head_of, last_opening};
use super::collection::{ClassPlan, Classes};
use super::images::Sorter;
use super::portion::{Portion, portions};
use crate::engines::listing::tail::Tail;
use crate::error::{Error, Result};
use crate::machine::Resources;

/// One reading of a portion, or of a part of it.
pub(crate) struct Passage {
    portion: Arc<Portion>,
    openings: Range<usize>,
    /// Whether it is read backwards and upside down.
    pub is_flipped: bool,
    /// How much of the listing is done after it.
    pub progress: f64,
}

/// Tails in order, which have one head.
pub(crate) struct Stretch {
    /// The rows, from 1.
    pub head: Vec<u32>,
    pub tails: Range<usize>,
}

/// The listing from this opening on.
pub(crate) fn passages(classes: Classes, first_opening: usize) -> Vec<Passage> {
    let ClassPlan { size, unique, sorters, .. } = classes.plan;
    let classes = Arc::new(classes);
    let portions = portions(&classes);
    let whole = classes.census.total(0..last_opening(size)) as f64 * if unique { 1.0 } else { 2.0 };
    let share_before = |opening: usize| classes.census.total(0..opening) as f64 / whole;

    let ahead = &portions[portions.partition_point(|portion| portion.openings.end <= first_opening)..];
    // A thread that has sorted a portion must wait for its turn to write. One that sorts it for later need not.
    let sort_early =
        |index: usize| ahead.get(index).filter(|portion| portion.is_kept && sorters > 1).map(Passage::silent);
    let mut passages = Vec::from_iter((0..sorters).filter_map(sort_early));
    for (index, portion) in ahead.iter().enumerate() {
        passages.extend(sort_early(index + sorters));
        passages.extend(portion.pieces(first_opening..usize::MAX).map(|openings| Passage {
            portion: portion.clone(),
            progress: share_before(openings.end),
            openings,
            is_flipped: false,
        }));
    }
    // Backwards, the listing reads only the openings before this.
    let flipped_end = if unique { 0 } else { (last_opening(size) + 1).saturating_sub(first_opening) };
    for portion in portions.iter().rev() {
        passages.extend(portion.pieces(0..flipped_end).rev().map(|openings| Passage {
            portion: if portion.is_kept { portion.clone() } else { portion.again() },
            progress: 1.0 - share_before(openings.start),
            openings,
            is_flipped: true,
        }));
    }
    passages
}

impl Passage {
    fn silent(portion: &Arc<Portion>) -> Self {
        let start = portion.openings.start;
        Self { portion: portion.clone(), openings: start..start, is_flipped: false, progress: 0.0 }
    }

    /// Whether it reads nothing, and only has its portion sorted for later passages.
    pub fn is_silent(&self) -> bool {
        self.openings.is_empty()
    }

    /// Sorts the portion, unless another reading has, and says where its tails are. They are upright and in order.
    pub fn prepare(&self, sorter: &mut Sorter, resources: &Resources) -> Result<Vec<Stretch>> {
        let Portion { classes, openings, room, sorted, .. } = &*self.portion;
        // Sorting fails only if it is cancelled.
        let sort = || sorter.sort(classes, openings.clone(), *room, resources).ok();
        let bounds = &sorted.get_or_init(sort).as_ref().ok_or(Error::Cancelled)?.bounds;
        let stretches = by_head(self.openings.clone()).into_iter().map(|alike| Stretch {
            head: head_of(alike.start).to_vec(),
            tails: bounds[alike.start - openings.start]..bounds[alike.end - openings.start],
        });
        Ok(stretches.filter(|stretch| !stretch.tails.is_empty()).collect())
    }

    /// There are none until it is prepared.
    pub fn tails(&self) -> &[Tail] {
        self.portion.sorted.get().and_then(Option::as_ref).map_or(&[], |sorted| &sorted.tails)
    }

    /// After the last reading of a portion, its memory serves the next.
    pub fn finish(self, sorter: &mut Sorter) {
        if let Some(sorted) = Arc::into_inner(self.portion).and_then(|portion| portion.sorted.into_inner()?) {
            sorter.reuse(sorted);
        }
    }
}
