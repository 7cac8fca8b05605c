//! Making the sorted upright solutions of one bucket from the classes.
//!
//! An image begins with the queen on one of the four edges of the board. So the images that begin with row 3, say, come
//! only from the partitions that have a queen on the third square from a corner. We orient the classes of those
//! partitions, scatter the images by their prefixes, and sort each prefix on its own.

use std::ops::Range;

use super::collection::{ClassPlan, Classes};
use super::histogram::head_of;
use super::orientation::{Edge, Orientation};
use super::partition::EdgeQueens;
use super::tuning::TAILS_AHEAD;
use crate::engines::listing::boards::{Boards, Image, PREFIX_LEN};
use crate::engines::listing::sort::{SortSpace, move_distinct, sort_tails};
use crate::engines::listing::store::{PAGE, PAGES_AHEAD, Page};
use crate::engines::listing::tail::Tail;
use crate::error::Result;
use crate::machine::{LargeBuffer, Monitor, Resources};
use crate::simd::{Backend, kernel, prefetch, with_backend};

/// The upright solutions of a bucket, in order.
pub(crate) struct Sorted {
    pub tails: LargeBuffer<Tail>,
    /// The tails with the bucket's i-th prefix are those in `bounds[i]..bounds[i + 1]`.
    pub bounds: Vec<usize>,
}

/// A partition, and the edge of its classes that is to become their first column.
struct Source {
    partition: usize,
    ends: [usize; 2],
    edge: Edge,
}

/// One thread's memory for sorting images.
#[derive(Default)]
pub(crate) struct Sorter {
    /// For each wanted prefix, where its next tail goes. The last entry is for all images that are not wanted.
    next: Vec<u32>,
    space: SortSpace,
    spare: Option<LargeBuffer<Tail>>,
}

impl Sorter {
    /// Sorts the upright images with these prefixes, which must all have the same first row. The result has memory for
    /// at least `room` tails.
    pub(super) fn sort(
        &mut self,
        classes: &Classes,
        prefixes: Range<usize>,
        room: usize,
        resources: &Resources,
    ) -> Result<Sorted> {
        self.next.clear();
        let mut total = 0;
        for &images in classes.histogram.images(prefixes.clone()).iter().chain(&[PAGE as u32]) {
            self.next.push(total);
            total += images;
        }
        let spare = self.spare.take().filter(|tails| tails.len() >= room + PAGE);
        let mut tails = spare.unwrap_or_else(|| LargeBuffer::zeroed(room + PAGE));
        let mut bounds = vec![0];
        with_backend!(resources.backend, backend => {
            self.scatter_all(backend, classes, prefixes.start, &mut tails, &resources.monitor)?;
            let (mut scattered, mut sorted) = (0, 0);
            for &end in &self.next[..prefixes.len()] {
                resources.monitor.check()?;
                sort_tails(backend, &mut tails[scattered..end as usize], 1, &mut self.space);
                sorted += move_distinct(backend, &mut tails[sorted..end as usize], scattered - sorted);
                bounds.push(sorted);
                scattered = end as usize;
            }
        });
        Ok(Sorted { tails, bounds })
    }

    pub(super) fn reuse(&mut self, sorted: Sorted) {
        self.spare = Some(sorted.tails);
    }

    fn scatter_all<B: Backend>(
        &mut self,
        backend: B,
        classes: &Classes,
        first_prefix: usize,
        tails: &mut [Tail],
        monitor: &Monitor,
    ) -> Result<()> {
        let (size, first_row) = (classes.plan.size, head_of(first_prefix)[0] as usize - 1);
        let sources = sources(classes, first_row);
        let mut later_pages =
            sources.iter().flat_map(|source| classes.store.pages(source.partition)).skip(PAGES_AHEAD);
        let mut boards = Boards::new(backend, size);
        kernel!(backend, || {
            for &Source { partition, ends, edge } in &sources {
                monitor.check()?;
                let orientation = Orientation::new(backend, size, ends, edge);
                for (Page(page), len) in classes.store.pages(partition) {
                    if let Some((later, _)) = later_pages.next() {
                        later.prefetch();
                    }
                    for first in (0..len).step_by(Boards::<B>::LEN) {
                        orientation.apply(&page[first..], &mut boards);
                        self.scatter(
                            boards.upright(false),
                            Boards::<B>::LEN.min(len - first),
                            first_prefix,
                            tails,
                        );
                    }
                }
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn scatter<B: Backend>(
        &mut self,
        image: Image<'_, B>,
        len: usize,
        first_prefix: usize,
        tails: &mut [Tail],
    ) {
        let (scattered, mut slots) = (image.tails::<2>(2), image.prefixes(PREFIX_LEN));
        let next = &mut self.next[..];
        // Images of other buckets go to a scratch area after the last prefix, which spares a branch.
        let unwanted = next.len() - 1;
        let scratch_start = next[unwanted];
        for slot in &mut slots {
            *slot = slot.wrapping_sub(first_prefix as u32).min(unwanted as u32);
        }
        for at in 0..len.min(PAGE) {
            let next = &mut next[slots[at] as usize];
            let to = *next as usize;
            *next += 1;
            tails[to] = scattered[at];
            prefetch(tails, to + TAILS_AHEAD);
        }
        next[unwanted] = scratch_start;
    }
}

/// The partitions whose classes have images with this first row, which counts from 0.
fn sources(classes: &Classes, first_row: usize) -> Vec<Source> {
    let ClassPlan { size, unique, .. } = classes.plan;
    let distance = |line: usize| line.min(size - 1 - line);
    let mut sources = Vec::new();
    for partition in classes.store.partitions_in_use() {
        let EdgeQueens { ends, top, bottom } = EdgeQueens::of(partition);
        let edges = [
            (distance(ends[0]), Edge::Left),
            (distance(ends[1]), Edge::Right),
            (top, Edge::Top),
            (bottom, Edge::Bottom),
        ];
        let listed = if unique { &edges[..1] } else { &edges };
        let wanted = listed.iter().filter(|&&(queen, _)| queen == distance(first_row));
        sources.extend(wanted.map(|&(_, edge)| Source { partition, ends, edge }));
    }
    sources
}
