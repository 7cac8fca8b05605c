//! The probe lists that are on the card for the next join.
//!
//! We cut the placements of each set of columns into *segments*. A *task* is some segments of one unit. One workgroup
//! joins one task with one block of the build side.

use std::ops::Range;

use wgpu::BufferUsages as Usage;

use super::budget::{GpuBudget, PROBE_WORDS};
use super::cache::CachedList;
use super::queue::{Binding, GpuQueue};
use crate::engines::colours::lists::{BUSY, PATH, PlacementList, QUEEN_BITS, REST};
use crate::machine::Gpu;

/// The most segments in a task. Lavapipe ends an invocation after 65,535 steps of its loops, and with this many
/// segments an invocation takes about 4,000.
pub(super) const MAX_TASK_SEGMENTS: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// Its first word in the buffer of the probe lists.
    pub start: usize,
    pub len: usize,
    /// Its set of columns, as a column of the matrix.
    pub column: usize,
}

pub(super) struct Task {
    pub target: Target,
    pub segments: Vec<Segment>,
}

/// The unit that a list belongs to.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// The rows of the lattice that have a queen.
    pub rows: u32,
    /// The first cell of its matrix.
    pub cells_at: usize,
}

/// The placements on some consecutive sets of columns.
pub(super) enum ProbePiece<'a> {
    Fresh(&'a PlacementList),
    Cached(&'a CachedList, Range<usize>),
}

impl ProbePiece<'_> {
    fn bounds(&self) -> &[u32] {
        match self {
            Self::Fresh(list) => &list.bounds,
            Self::Cached(list, sets) => &list.bounds[sets.start..=sets.end],
        }
    }

    pub fn sets(&self) -> usize {
        self.bounds().len() - 1
    }

    fn placements(&self) -> Range<usize> {
        self.bounds()[0] as usize..self.bounds()[self.sets()] as usize
    }
}

pub(super) fn path_words(queens: usize) -> usize {
    (queens * QUEEN_BITS).div_ceil(u32::BITS as usize).max(1)
}

/// The list as the card reads it: for each placement, its busy diagonals and then its path.
fn words_of(list: &PlacementList, queens: usize) -> Vec<u32> {
    let [busy, path, rest] = [BUSY, PATH, REST].map(|word| list.records.word(word));
    let placements = busy.iter().zip(path);
    if path_words(queens) == 1 {
        Vec::from_iter(placements.map(|(&busy, &path)| [busy, path])).into_flattened()
    } else {
        Vec::from_iter(placements.zip(rest).map(|((&busy, &path), &rest)| [busy, path, rest]))
            .into_flattened()
    }
}

/// Sends a whole list to a buffer of its own.
pub(super) fn upload(list: &PlacementList, queens: usize, gpu: &Gpu) -> CachedList {
    let words = words_of(list, queens);
    let buffer = gpu.buffer(size_of_val(&words[..]), Usage::COPY_SRC | Usage::COPY_DST);
    gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&words));
    CachedList { words: buffer, bounds: list.bounds.clone() }
}

pub(super) struct ProbeLists {
    queens: usize,
    budget: GpuBudget,
    /// How many words are in use.
    used: usize,
    tasks: Vec<Task>,
}

impl ProbeLists {
    pub fn new(queens: usize, budget: GpuBudget) -> Self {
        Self { queens, budget, used: 0, tasks: Vec::new() }
    }

    fn words(&self, placements: usize) -> usize {
        placements * (1 + path_words(self.queens))
    }

    pub fn has_room_for(&self, piece: &ProbePiece<'_>) -> bool {
        self.used + self.words(piece.placements().len()) <= PROBE_WORDS * self.budget.probes
    }

    /// Adds a piece, whose sets are the columns of the matrix from `first_column` on.
    pub fn add(
        &mut self,
        piece: &ProbePiece<'_>,
        first_column: usize,
        target: Target,
        queue: &mut GpuQueue<'_>,
    ) {
        debug_assert!(self.has_room_for(piece));
        let placements = piece.placements();
        if placements.is_empty() {
            return;
        }
        match piece {
            ProbePiece::Fresh(list) => {
                queue.write(Binding::ProbeLists, self.used, &words_of(list, self.queens));
            }
            ProbePiece::Cached(list, _) => {
                queue.copy(
                    &list.words,
                    self.words(placements.start),
                    self.used,
                    self.words(placements.len()),
                );
            }
        }
        let mut segments = Vec::new();
        for (set, column) in piece.bounds().windows(2).zip(first_column..) {
            let (first, len) = (set[0] as usize - placements.start, (set[1] - set[0]) as usize);
            let shares = len.div_ceil(self.budget.segment);
            segments.extend((0..shares).map(|share| {
                let [start, end] = [share, share + 1].map(|share| first + len * share / shares);
                Segment { start: self.used + self.words(start), len: end - start, column }
            }));
        }
        self.tasks.extend(
            segments.chunks(MAX_TASK_SEGMENTS).map(|segments| Task { target, segments: segments.to_vec() }),
        );
        self.used += self.words(placements.len());
    }

    /// Takes all tasks that were added. They must be submitted before more are added, because new lists overwrite the
    /// old ones.
    pub fn take(&mut self) -> Vec<Task> {
        self.used = 0;
        std::mem::take(&mut self.tasks)
    }
}
