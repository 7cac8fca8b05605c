//! The upright solutions with one first row, from the classes.
//!
//! An image begins with the queen on one of the four sides of its class. So a first row needs just the files that have
//! a queen as far from a corner. Their classes are turned, dealt out by their openings, and sorted.

use std::ops::Range;

use super::census::head_of;
use super::collection::{ClassPlan, Classes};
use super::store::{Label, PAGE, Page, Store};
use super::turn::{Side, Turn};
use crate::engines::listing::boards::{Boards, Image};
use crate::engines::listing::sort::{move_distinct, sort_tails};
use crate::engines::listing::tail::Tail;
use crate::error::Result;
use crate::machine::{Monitor, Pages, Resources};
use crate::simd::{Backend, kernel, prefetch, with_backend};

/// Dealing fetches the memory this many tails past the end of a pile.
const TAILS_AHEAD: usize = 12;

/// The pages of a file lie apart, so each is fetched this many pages before its turn.
const PAGES_AHEAD: usize = 2;

/// The upright solutions with some openings.
pub(crate) struct Sorted {
    pub tails: Pages<Tail>,
    /// The tails of the i-th opening run from the i-th of these to the next.
    pub bounds: Vec<usize>,
}

/// A file, and a side of its classes that is to be their first column.
struct Source<'a> {
    store: &'a Store,
    file: usize,
    ends: [usize; 2],
    side: Side,
}

/// One thread's means of sorting images.
#[derive(Default)]
pub(crate) struct Sorter {
    /// For each wanted opening, where its next tail goes. One more is for the images that are not wanted.
    next: Vec<u32>,
    space: Vec<Tail>,
    spare: Option<Pages<Tail>>,
}

impl Sorter {
    /// The openings share their first row. The result has `room` for at least so many tails.
    pub(super) fn sort(
        &mut self,
        classes: &Classes,
        openings: Range<usize>,
        room: usize,
        resources: &Resources,
    ) -> Result<Sorted> {
        self.next.clear();
        let mut total = 0;
        for &images in classes.census.images(openings.clone()).iter().chain(&[PAGE as u32]) {
            self.next.push(total);
            total += images;
        }
        let spare = self.spare.take().filter(|tails| tails.len() >= room + PAGE);
        let mut tails = spare.unwrap_or_else(|| Pages::zeroed(room + PAGE));
        let mut bounds = vec![0];
        with_backend!(resources.backend, backend => {
            self.deal_all(backend, classes, openings.start, &mut tails, &resources.monitor)?;
            let (mut dealt, mut sorted) = (0, 0);
            for &end in &self.next[..openings.len()] {
                resources.monitor.check()?;
                sort_tails(backend, &mut tails[dealt..end as usize], 1, &mut self.space);
                sorted += move_distinct(backend, &mut tails[sorted..end as usize], dealt - sorted);
                bounds.push(sorted);
                dealt = end as usize;
            }
        });
        Ok(Sorted { tails, bounds })
    }

    pub(super) fn reuse(&mut self, sorted: Sorted) {
        self.spare = Some(sorted.tails);
    }

    fn deal_all<B: Backend>(
        &mut self,
        backend: B,
        classes: &Classes,
        first_opening: usize,
        tails: &mut [Tail],
        monitor: &Monitor,
    ) -> Result<()> {
        let (size, first_row) = (classes.plan.size, head_of(first_opening)[0] as usize - 1);
        let sources = sources(classes, first_row);
        let mut later_pages =
            sources.iter().flat_map(|source| source.store.pages(source.file)).skip(PAGES_AHEAD);
        let mut boards = Boards::new(backend, size);
        kernel!(backend, || {
            for &Source { store, file, ends, side } in &sources {
                monitor.check()?;
                let turn = Turn::new(backend, size, ends, side);
                for (Page(page), len) in store.pages(file) {
                    if let Some((later, _)) = later_pages.next() {
                        later.prefetch();
                    }
                    for first in (0..len).step_by(Boards::<B>::LEN) {
                        turn.apply(&page[first..], &mut boards);
                        self.deal(
                            boards.upright(false),
                            Boards::<B>::LEN.min(len - first),
                            first_opening,
                            tails,
                        );
                    }
                }
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn deal<B: Backend>(
        &mut self,
        image: Image<'_, B>,
        len: usize,
        first_opening: usize,
        tails: &mut [Tail],
    ) {
        let (dealt, mut slots) = (image.tails(), image.openings());
        let next = &mut self.next[..];
        let unwanted = next.len() - 1;
        let bin = next[unwanted];
        for slot in &mut slots {
            *slot = slot.wrapping_sub(first_opening as u32).min(unwanted as u32);
        }
        for at in 0..len.min(PAGE) {
            let next = &mut next[slots[at] as usize];
            let to = *next as usize;
            *next += 1;
            tails[to] = dealt[at];
            prefetch(tails, to + TAILS_AHEAD);
        }
        next[unwanted] = bin;
    }
}

/// The classes that have images with this first row, from 0.
fn sources(classes: &Classes, first_row: usize) -> Vec<Source<'_>> {
    let ClassPlan { size, unique, .. } = classes.plan;
    let distance = |line: usize| line.min(size - 1 - line);
    let mut sources = Vec::new();
    for store in &classes.stores {
        for (file, Label { ends, top, bottom }) in store.labels() {
            let sides = [
                (distance(ends[0]), Side::Left),
                (distance(ends[1]), Side::Right),
                (top, Side::Top),
                (bottom, Side::Bottom),
            ];
            let listed = if unique { &sides[..1] } else { &sides };
            let wanted = listed.iter().filter(|&&(queen, _)| queen == distance(first_row));
            sources.extend(wanted.map(|&(_, side)| Source { store, file, ends, side }));
        }
    }
    sources
}
