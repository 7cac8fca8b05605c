//! Holding each entry against the file's first solution. It is a solution too, or it is left out, or it is an error.

use std::ops::RangeInclusive;

use super::first::First;
use super::illustrations::Illustrations;
use super::leftovers::Leftovers;
use super::none::WordsForNone;
use super::numbers::{LoneNumbers, Titles};
use super::plain::Plain;
use super::reading::LineTally;
use super::shapes::{Entry, Found, Options, Shape};
use crate::board::Placement;
use crate::error::Result;
use crate::format::read::runs::Run;
use crate::format::read::text::refuse;

#[derive(Default)]
pub struct Judge {
    /// `None` until a solution has been found.
    pub first: Option<First>,
    solutions: u64,
    /// The last size that the text has stated, as in `n = 8`.
    pub stated_size: Option<u32>,
    pub illustrations: Illustrations,
    pub lines: LineTally,
    pub numbers: LoneNumbers,
    titles: Titles,
    leftovers: Leftovers,
    pub words_for_none: WordsForNone,
}

impl Judge {
    /// The entry's queens, if it is a solution.
    pub fn take(&mut self, Entry { run, found }: Entry, options: &Options) -> Result<Option<Placement>> {
        if run.gap.ends_statement() {
            self.leftovers.end_statement()?;
        }
        let number = run.serial.or(run.lone_number());
        self.stated_size = number.filter(|_| run.name().is_size()).or(self.stated_size);
        let is_title = self.titles.see(run.name(), number, run.line, self.solutions);
        if let Some(found) = found
            && self.is_solution(&found, &run, options)?
        {
            return self.take_queens(found, run.line..=run.last_line);
        }
        let size = self.first.as_ref().map(|first| first.size).or(options.size);
        if !self.numbers.see(&run, self.first.as_ref(), size)? {
            self.leftovers.see(&run, self.first.as_ref(), size, is_title)?;
        }
        if self.solutions == 0 {
            self.words_for_none.see(&run, options.size);
        }
        self.lines.leave_out(run.line..=run.last_line);
        Ok(None)
    }

    /// As [`Self::take`], for a solution that is like the first and has its lines to itself.
    #[inline]
    pub fn take_plain(&mut self, Plain { found, lines, serial }: Plain) -> Result<Option<Placement>> {
        self.leftovers.end_statement()?;
        let name = self.first.as_ref().map(|first| first.label.name).unwrap_or_default();
        self.titles.see(name, serial, *lines.start(), self.solutions);
        self.take_queens(found, lines)
    }

    #[inline]
    fn take_queens(&mut self, found: Found, lines: RangeInclusive<u64>) -> Result<Option<Placement>> {
        let Found { shape, placement, .. } = found;
        self.leftovers.see_solution()?;
        if self.illustrations.see(shape, &placement) {
            self.lines.leave_out(lines);
            return Ok(None);
        }
        self.numbers.see_solution(placement.size(), self.solutions)?;
        self.titles.see_solution();
        self.lines.use_lines(lines);
        self.lines.reading.shape.get_or_insert(shape);
        self.lines.reading.has_transposed_pictures = self.illustrations.are_transposed;
        self.solutions += 1;
        Ok(Some(placement))
    }

    /// What can only be told at the end of the file.
    pub fn finish(&mut self) -> Result<()> {
        self.leftovers.end_statement()?;
        if self.solutions == 0 {
            return self.words_for_none.finish();
        }
        self.titles.finish(self.solutions)?;
        self.numbers.finish(self.solutions)
    }

    /// Whether the queens are one of the solutions, right or wrong, and not a date, a size or the like.
    fn is_solution(&self, found: &Found, run: &Run, options: &Options) -> Result<bool> {
        let (Some(first), size) = (&self.first, found.size()) else { return Ok(false) };
        let is_like_first = (found.shape == first.shape || run.depth > 0) && first.shares_place(run);
        let is_stated = Some(size) == self.stated_size;
        match (found.is_sure, size == first.size) {
            (true, is_same_size) if is_same_size || is_stated || run.name() == first.label.name => {
                return Ok(true);
            }
            (true, _) => {}
            (false, true) => return Ok(is_like_first || found.shape != Shape::Lists || !first.is_small()),
            (false, false) if !is_like_first || (run.is_in_prose() && run.depth == 0) => return Ok(false),
            // The first solution gives the size of the board, so a short one before it would make faults of all others.
            (false, false) if self.solutions > 0 || options.size.is_some() => return Ok(true),
            (false, false) => {}
        }
        refuse!(
            run.line,
            "this could be an answer for n = {size}, but line {} has one for n = {}",
            first.line,
            first.size
        )
    }
}
