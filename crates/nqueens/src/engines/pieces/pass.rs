//! Sorting the solutions of a piece, a few partitions at a time.

use std::sync::Arc;

use super::collection::PieceSolutions;
use crate::engines::listing::sort::{SortSpace, move_distinct, sort_tails};
use crate::engines::listing::store::{PAGES_AHEAD, Page};
use crate::engines::listing::tail::{Tail, TailsWithHead};
use crate::simd::{AnyBackend, with_backend};

/// Some consecutive partitions.
pub(crate) struct PiecePass {
    solutions: Arc<PieceSolutions>,
    partitions: Vec<usize>,
    /// How much of the piece is done after it.
    pub progress: f64,
}

/// All passes over a piece, in order. Each has at most `most` solutions, or else a single partition.
pub(crate) fn piece_passes(solutions: &Arc<PieceSolutions>, most: usize) -> Vec<PiecePass> {
    let mut passes: Vec<PiecePass> = Vec::new();
    let (mut done, mut pass_start) = (0, 0);
    for partition in solutions.store.partitions_in_use() {
        let end = done + solutions.store.len_of(partition);
        let progress = end as f64 / solutions.len as f64;
        match passes.last_mut() {
            Some(pass) if end - pass_start <= most => {
                pass.partitions.push(partition);
                pass.progress = progress;
            }
            _ => {
                passes.push(PiecePass {
                    solutions: solutions.clone(),
                    partitions: vec![partition],
                    progress,
                });
                pass_start = done;
            }
        }
        done = end;
    }
    passes
}

impl PiecePass {
    /// Overwrites `tails` with the solutions in order, and returns which of them have which head.
    pub fn sort(
        self,
        backend: AnyBackend,
        tails: &mut Vec<Tail>,
        space: &mut SortSpace,
    ) -> Vec<TailsWithHead> {
        let PieceSolutions { store, has_repeats, .. } = &*self.solutions;
        let mut later_pages =
            self.partitions.iter().flat_map(|&partition| store.pages(partition)).skip(PAGES_AHEAD);
        tails.clear();
        let sort_partition = |&partition: &usize| {
            let start = tails.len();
            for (Page(page), len) in store.pages(partition) {
                if let Some((later, _)) = later_pages.next() {
                    later.prefetch();
                }
                tails.extend_from_slice(&page[..len]);
            }
            with_backend!(backend, backend => {
                sort_tails(backend, &mut tails[start..], 0, space);
                if *has_repeats {
                    let distinct = move_distinct(backend, &mut tails[start..], 0);
                    tails.truncate(start + distinct);
                }
            });
            TailsWithHead { head: self.solutions.head_of(partition), tails: start..tails.len() }
        };
        self.partitions.iter().map(sort_partition).collect()
    }
}
