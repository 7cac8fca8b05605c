//! Streamed lists that are kept. Every bundle of a family meets the same ones, and on a small board making a list
//! takes a good part of the time of using it.

use crate::engines::colours::counter::stream::{Stream, StreamBuffer};
use crate::engines::colours::lattices::ODD;
use crate::engines::colours::scheme::Family;
use crate::error::Result;

enum Slot {
    Untried,
    TooLong,
    Kept(StreamBuffer),
}

/// What a slot takes besides its placements and its sets, in placements.
const SLOT_OVERHEAD: usize = 32;

/// A slot for each set of odd rows of one family.
#[derive(Default)]
pub(crate) struct Shelf {
    family: Option<usize>,
    slots: Vec<Slot>,
}

impl Shelf {
    /// The list of these odd rows, on so many `sets` of columns, if it is short enough for its share of `room`
    /// placements. The first time, `make` is asked for it, and told that share.
    pub fn get(
        &mut self,
        family: &Family,
        odd: usize,
        sets: usize,
        room: usize,
        make: impl FnOnce(usize) -> Result<Option<StreamBuffer>>,
    ) -> Result<Option<Stream<'_>>> {
        if self.family.replace(family.place) != Some(family.place) {
            self.slots = family.rows[ODD].iter().map(|_| Slot::Untried).collect();
        }
        // Even an empty set has a bound to keep.
        let share = (room / self.slots.len()).saturating_sub(sets + SLOT_OVERHEAD);
        let slot = &mut self.slots[odd];
        if matches!(slot, Slot::Untried) && share > 0 {
            *slot = make(share)?.map_or(Slot::TooLong, Slot::Kept);
        }
        Ok(match slot {
            Slot::Kept(list) => Some(list.stream()),
            Slot::Untried | Slot::TooLong => None,
        })
    }
}
