//! A sampler for which a solution's rank is its position in a complete search.

use std::ops::ControlFlow;

use super::sampler::Sampler;
use crate::count::{PuzzleSearch, cost_of_units};
use crate::error::Result;
use crate::machine::Resources;

pub(super) struct SearchSampler {
    search: PuzzleSearch,
    /// The rank of the first solution in each slice. A later search needs these, so that its threads know the ranks of
    /// the solutions that they find.
    starts: Vec<u128>,
}

/// What one slice of the search has found.
struct SliceFinds {
    next_rank: u128,
    /// The place of the next wanted rank.
    wanted: usize,
    solutions: Vec<u8>,
}

impl SearchSampler {
    pub fn new(search: PuzzleSearch) -> Self {
        Self { search, starts: Vec::new() }
    }
}

impl Sampler for SearchSampler {
    fn count_ranks(&mut self, resources: &Resources) -> Result<Option<u128>> {
        let (other_cost, mut total) = (cost_of_units(self.search.remainder.puzzle(), false), 0);
        let visit = |count: &mut u128, _: &[u16]| *count += 1;
        let is_done = self.search.visit_all(other_cost, resources, visit, |count| {
            self.starts.push(total);
            total += count;
        })?;
        Ok(is_done.then_some(total))
    }

    fn cost(&self, _: usize) -> f64 {
        1.0
    }

    fn draw(&self, ranks: &[u128], resources: &Resources) -> Result<Vec<u8>> {
        let mut exploration = self.search.start(resources);
        let (mut slices, mut solutions) = (0, Vec::new());
        while self.starts.get(slices).is_some_and(|start| Some(start) <= ranks.last()) {
            let start = |slice: usize| {
                let next_rank = self.starts[slices + slice];
                SliceFinds {
                    next_rank,
                    wanted: ranks.partition_point(|&rank| rank < next_rank),
                    solutions: Vec::new(),
                }
            };
            let all_found = exploration.round_from(start, |found, picks| {
                if ranks.get(found.wanted) == Some(&found.next_rank) {
                    found.solutions.extend(picks.iter().map(|&place| place as u8));
                    found.wanted += 1;
                }
                found.next_rank += 1;
                ControlFlow::Continue(())
            })?;
            slices += all_found.len();
            solutions.extend(all_found.into_iter().flat_map(|found| found.solutions));
            resources.monitor.set_progress(exploration.progress);
        }
        Ok(solutions)
    }
}
