//! The upright solutions with one first row, from the classes.
//!
//! An image begins with the queen on one of the four sides of its class. So a first row needs just the files that have
//! a queen as far from a corner. Their classes are turned, dealt out by their openings, and sorted.

use std::ops::Range;

use super::census::head_of;
use super::collection::{ClassPlan, Classes};
use super::store::{Label, PAGE, Page};
use crate::engines::boards::{Boards, Image};
use crate::engines::sort::{move_distinct, sort_tails};
use crate::engines::tail::Tail;
use crate::error::Result;
use crate::machine::{Monitor, Resources};
use crate::simd::{Backend, in_huge_pages, prefetch, with_backend};

/// Dealing fetches the memory this many tails past the end of a pile.
const TAILS_AHEAD: usize = 12;

/// The pages of a file lie apart, so each is fetched this many pages before its turn.
const PAGES_AHEAD: usize = 2;

/// The upright solutions with some openings.
pub(crate) struct Sorted {
    pub tails: Vec<Tail>,
    /// The tails of the i-th opening run from the i-th of these to the next.
    pub bounds: Vec<usize>,
}

/// How a side of a class becomes the first column.
#[derive(Clone, Copy)]
struct Turn {
    is_transposed: bool,
    is_mirrored: bool,
}

/// Some classes that are to be turned.
struct Source<'a> {
    page: &'a Page,
    len: usize,
    ends: [usize; 2],
    turn: Turn,
}

/// One thread's means of sorting images.
#[derive(Default)]
pub(crate) struct Sorter {
    /// For each wanted opening, where its next tail goes. One more is for the images that are not wanted.
    next: Vec<u32>,
    space: Vec<Tail>,
    spare: Vec<Tail>,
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
        let mut tails = std::mem::take(&mut self.spare);
        if tails.capacity() < room + PAGE {
            tails = in_huge_pages(room + PAGE);
        }
        tails.resize(tails.len().max(total as usize), Tail::default());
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
        self.spare = sorted.tails;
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
        let mut later_sources = sources.clone().skip(PAGES_AHEAD);
        let (mut boards, mut transposed) = (Boards::new(backend, size), Boards::new(backend, size));
        backend.enter(
            #[inline(always)]
            || {
                for Source { page: Page([left, right]), len, ends, turn } in sources {
                    monitor.check()?;
                    if let Some(later) = later_sources.next() {
                        later.page.prefetch();
                    }
                    for first in (0..len).step_by(Boards::<B>::LEN) {
                        boards.unpack(ends, [&left[first..], &right[first..]]);
                        if turn.is_transposed {
                            transposed.transpose(&boards);
                        }
                        let upright =
                            if turn.is_transposed { &transposed } else { &boards }.upright(turn.is_mirrored);
                        self.deal(upright, Boards::<B>::LEN.min(len - first), first_opening, tails);
                    }
                }
                Ok(())
            },
        )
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
fn sources(classes: &Classes, first_row: usize) -> impl Iterator<Item = Source<'_>> + Clone {
    let ClassPlan { size, unique, .. } = classes.plan;
    let distance = |line: usize| line.min(size - 1 - line);
    let mut files = Vec::new();
    for store in &classes.stores {
        for (file, Label { ends, top, bottom }) in store.labels() {
            // The side, and how it becomes the first column.
            let sides = [
                (distance(ends[0]), Turn { is_transposed: false, is_mirrored: false }),
                (distance(ends[1]), Turn { is_transposed: false, is_mirrored: true }),
                (top, Turn { is_transposed: true, is_mirrored: false }),
                (bottom, Turn { is_transposed: true, is_mirrored: true }),
            ];
            let listed = if unique { &sides[..1] } else { &sides };
            let wanted = listed.iter().filter(|&&(queen, _)| queen == distance(first_row));
            files.extend(wanted.map(|&(_, turn)| (store.pages(file), ends, turn)));
        }
    }
    files
        .into_iter()
        .flat_map(|(pages, ends, turn)| pages.map(move |(page, len)| Source { page, len, ends, turn }))
}
