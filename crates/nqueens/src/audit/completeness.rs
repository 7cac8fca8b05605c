//! Whether a list has every solution, once each, and in order.

use std::iter::Peekable;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::packing::Packing;
use crate::advice::Advice;
use crate::board::{By, Placement, Puzzle, Remainder, Solution};
use crate::check::Fault;
use crate::error::{Error, Refusal, Result};
use crate::limits::MAX_EMPTY_BOARD;
use crate::list::List;
use crate::machine::{MIB, Settings, ensure_room};

/// How many missing and how many repeated solutions are named.
const NAMED_SOLUTIONS: usize = 10;

/// A short list for a large board lacks more solutions than could ever be gone through.
const MOST_MISSING: u64 = 1_000_000;

/// The entries and the listing that they are held against share this, unless a budget is set.
const DEFAULT_MEMORY: u64 = 240 * MIB;

/// What the listing gets however many entries there are. It feeds two threads on any empty board.
const LEAST_FOR_LISTING: u64 = 104 * MIB;

/// Collects someone's solutions, and compares them with all that the puzzle has.
#[derive(Clone, Debug)]
pub struct Audit {
    puzzle: Puzzle,
    by: By,
    /// `None` if the puzzle's own queens leave it no solution.
    packing: Option<Arc<Packing>>,
    /// The valid entries, packed.
    entries: Vec<u64>,
    first_out_of_order: Option<Solution>,
}

/// The findings of an [`Audit`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Completeness {
    /// How many solutions are missing. Counting stops at 1,000,000, or at 10 past 20 free columns.
    pub missing: u64,
    /// Whether counting stopped there.
    pub more_are_missing: bool,
    /// The first ten of them.
    pub first_missing: Vec<Solution>,
    /// How many entries repeat another.
    pub repeated: u64,
    /// The first ten solutions that stand more than once.
    pub first_repeated: Vec<Solution>,
    /// The first entry that is smaller than the one before it. Order has no bearing on the other findings.
    pub first_out_of_order: Option<Solution>,
}

impl Audit {
    /// An audit with no entry yet.
    ///
    /// # Errors
    /// [`Error::TooLarge`] for an empty board past n = 32, or if more than 128 columns lack a fixed queen.
    pub fn new(board: impl Into<Puzzle>) -> Result<Self> {
        Self::new_by(board, By::Column)
    }

    /// As [`Self::new`]. Order is judged, and solutions are named, as [`List::by`] has them.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn new_by(board: impl Into<Puzzle>, by: By) -> Result<Self> {
        Ok(Self::start(board.into(), by)?)
    }

    pub(super) fn start(puzzle: Puzzle, by: By) -> Result<Self, Refusal> {
        let what = "checking that a list is complete";
        puzzle.check_given_size()?;
        if puzzle.is_unconstrained() && puzzle.size() > MAX_EMPTY_BOARD {
            let problem = format!("{what} goes up to n = {MAX_EMPTY_BOARD}");
            return Err(Error::TooLarge(problem).advising(Advice::LeaveOutCompleteness));
        }
        Remainder::check_width(&puzzle, what)?;
        let remainder = match by {
            By::Column => Remainder::of(&puzzle),
            By::Row => Remainder::of(&puzzle.transposed()),
        };
        let packing = remainder.map(|remainder| Arc::new(Packing::new(remainder)));
        Ok(Self { puzzle, by, packing, entries: Vec::new(), first_out_of_order: None })
    }

    /// Checks the next entry, and records it if it is valid.
    ///
    /// # Errors
    /// As [`Placement::check`], and [`Error::Io`] if the entries outgrow the memory.
    pub fn add(&mut self, entry: &Placement) -> Result<Option<Fault>> {
        let fault = entry.check(&self.puzzle)?;
        let (None, Some(packing)) = (fault, &self.packing) else { return Ok(fault) };
        let transposed = (self.by == By::Row).then(|| entry.transposed());
        let queens = transposed.as_ref().unwrap_or(entry).queens();
        if self.entries.capacity() - self.entries.len() < packing.words {
            // The list is about to double.
            ensure_room(size_of_val(&self.entries[..]) as u64, "holding more solutions")?;
        }
        packing.pack(|column| queens[column].row, &mut self.entries);
        let (earlier, last) = self.entries.split_at(self.entries.len() - packing.words);
        let before = &earlier[earlier.len().saturating_sub(packing.words)..];
        if self.first_out_of_order.is_none() && last < before {
            self.first_out_of_order = Some(Solution::new(packing.unpack(last)));
        }
        Ok(None)
    }

    /// Lists the puzzle's solutions and compares.
    ///
    /// # Errors
    /// As [`List::for_each_batch`].
    pub fn finish(&self, settings: Settings) -> Result<Completeness> {
        let Some(packing) = &self.packing else { return Ok(Completeness::default()) };
        let held = size_of_val(&self.entries[..]) as u64;
        let settings = settings.memory_unless_set(DEFAULT_MEMORY.saturating_sub(held).max(LEAST_FOR_LISTING));
        let entries = self.entries.chunks_exact(packing.words);
        if self.first_out_of_order.is_none() {
            return self.compare(packing, entries, settings);
        }
        ensure_room((entries.len() * size_of::<&[u64]>()) as u64, "sorting the solutions")?;
        let mut sorted: Vec<_> = entries.collect();
        sorted.sort_unstable();
        self.compare(packing, sorted.into_iter(), settings)
    }

    /// Goes through the sorted entries and the listing side by side.
    fn compare<'a>(
        &self,
        packing: &Packing,
        entries: impl Iterator<Item = &'a [u64]>,
        settings: Settings,
    ) -> Result<Completeness> {
        let mut found =
            Completeness { first_out_of_order: self.first_out_of_order.clone(), ..Completeness::default() };
        // Past the empty boards that can be listed in full, naming what is missing is all that can be done.
        let most_missing = if packing.free_columns() > 20 { NAMED_SOLUTIONS as u64 } else { MOST_MISSING };
        let mut entries = entries.peekable();
        let mut listed = Vec::new();
        List::new(&self.puzzle).by(self.by).limit(u64::MAX).settings(settings).for_each_batch(|batch| {
            for rows in batch.iter() {
                listed.clear();
                packing.pack(|column| rows[column], &mut listed);
                if entries.peek().is_some_and(|entry| entry.iter().eq(&listed)) {
                    found.take_copies(&mut entries, packing);
                    continue;
                }
                found.more_are_missing = found.missing == most_missing;
                if found.more_are_missing {
                    return ControlFlow::Break(());
                }
                found.missing += 1;
                if found.first_missing.len() < NAMED_SOLUTIONS {
                    found.first_missing.push(Solution::new(rows.to_vec()));
                }
            }
            ControlFlow::Continue(())
        })?;
        while entries.peek().is_some() {
            found.take_copies(&mut entries, packing);
        }
        Ok(found)
    }
}

impl Completeness {
    /// Takes the next entry, and counts those after it that are the same.
    #[inline]
    fn take_copies<'a>(
        &mut self,
        entries: &mut Peekable<impl Iterator<Item = &'a [u64]>>,
        packing: &Packing,
    ) {
        let Some(first) = entries.next() else { return };
        let copies = std::iter::from_fn(|| entries.next_if(|next| next.iter().eq(first))).count() as u64;
        self.repeated += copies;
        if copies > 0 && self.first_repeated.len() < NAMED_SOLUTIONS {
            self.first_repeated.push(Solution::new(packing.unpack(first)));
        }
    }
}
