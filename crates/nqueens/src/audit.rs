//! Whether a list has every solution, once each, and in order.

use std::ops::ControlFlow;

use crate::board::{Placement, Puzzle, Remainder, Solution};
use crate::check::Fault;
use crate::error::{Error, Result};
use crate::limits::MAX_EMPTY_BOARD;
use crate::list::List;
use crate::machine::Settings;
use crate::terms::Term;

/// How many missing and how many repeated solutions are named.
const NAMED_SOLUTIONS: usize = 10;

/// A short list for a large board lacks more solutions than could ever be gone through.
const MOST_MISSING: u64 = 1_000_000;

/// Collects someone's solutions, and compares them with all that the puzzle has.
#[derive(Clone, Debug)]
pub struct Audit {
    puzzle: Puzzle,
    remainder: Option<std::sync::Arc<Remainder>>,
    /// For each valid solution, a byte for each free column: the place of its row among the free rows.
    picks: Vec<u8>,
    valid: usize,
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
        let puzzle = board.into();
        if puzzle.is_unconstrained() && puzzle.size() > MAX_EMPTY_BOARD {
            return Err(Error::TooLarge(format!(
                "{} goes up to n = {MAX_EMPTY_BOARD}; `check` on its own takes larger boards",
                Term::Audit
            )));
        }
        Remainder::check_width(&puzzle, Term::Audit)?;
        let remainder = Remainder::of(&puzzle).map(Into::into);
        Ok(Self { puzzle, remainder, picks: Vec::new(), valid: 0, first_out_of_order: None })
    }

    /// Checks the next entry, and records it if it is valid.
    ///
    /// # Errors
    /// As [`Placement::check`].
    pub fn add(&mut self, entry: &Placement) -> Result<Option<Fault>> {
        let fault = entry.check(&self.puzzle)?;
        if let (None, Some(remainder)) = (fault, &self.remainder) {
            let rows: Vec<_> = entry.queens().iter().map(|queen| queen.row).collect();
            self.picks.extend(picks_of(remainder, &rows));
            self.valid += 1;
            if self.valid > 1
                && self.first_out_of_order.is_none()
                && self.entry(self.valid - 1) < self.entry(self.valid - 2)
            {
                self.first_out_of_order = Some(Solution::new(rows));
            }
        }
        Ok(fault)
    }

    /// Lists the puzzle's solutions and compares.
    ///
    /// # Errors
    /// As [`List::for_each_batch`].
    pub fn finish(&self, settings: Settings) -> Result<Completeness> {
        let mut found =
            Completeness { first_out_of_order: self.first_out_of_order.clone(), ..Completeness::default() };
        let Some(remainder) = &self.remainder else { return Ok(found) };
        let mut entries: Vec<_> = (0..self.valid).map(|index| self.entry(index)).collect();
        entries.sort_unstable();
        for copies in entries.chunk_by(|a, b| a == b).filter(|copies| copies.len() > 1) {
            found.repeated += copies.len() as u64 - 1;
            if found.first_repeated.len() < NAMED_SOLUTIONS {
                found.first_repeated.push(Solution::new(remainder.complete(copies[0])));
            }
        }
        entries.dedup();
        let mut entries = entries.into_iter().peekable();
        // Past the empty boards that can be listed in full, naming what is missing is all that can be done.
        let most_missing = if remainder.width() > 20 { NAMED_SOLUTIONS as u64 } else { MOST_MISSING };
        List::new(&self.puzzle).limit(u64::MAX).settings(settings).for_each_batch(|batch| {
            for rows in batch.iter() {
                if entries.next_if(|entry| entry.iter().copied().eq(picks_of(remainder, rows))).is_some() {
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
        Ok(found)
    }

    fn entry(&self, index: usize) -> &[u8] {
        let width = self.picks.len() / self.valid;
        &self.picks[index * width..][..width]
    }
}

fn picks_of(remainder: &Remainder, rows: &[u32]) -> impl Iterator<Item = u8> {
    let place = |row: u32| remainder.rows.partition_point(|&free| free < row) as u8;
    remainder.columns.iter().map(move |&column| place(rows[column as usize - 1]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference;

    #[test]
    fn an_audit_keeps_order_apart_from_completeness() {
        let all = reference::solutions(&6.into()).unwrap();
        let audit = |order: &[usize]| {
            let mut audit = Audit::new(6).unwrap();
            order.iter().for_each(|&index| assert_eq!(audit.add(&(&all[index]).into()).unwrap(), None));
            audit.finish(Settings::new()).unwrap()
        };
        assert_eq!(audit(&[0, 1, 2, 3]), Completeness::default());
        assert_eq!(
            audit(&[0, 2, 1, 3]),
            Completeness { first_out_of_order: Some(all[1].clone()), ..Completeness::default() }
        );
        let found = audit(&[0, 2, 2, 2]);
        assert_eq!((found.missing, found.first_missing), (2, vec![all[1].clone(), all[3].clone()]));
        assert_eq!(
            (found.repeated, found.first_repeated, found.first_out_of_order),
            (2, vec![all[2].clone()], None)
        );
        assert!(Audit::new(26).unwrap().finish(Settings::new()).unwrap().more_are_missing);
    }
}
