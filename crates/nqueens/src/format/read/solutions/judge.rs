//! Holding each entry against the file's pattern. It is a solution, or it is left out, or it is an error.

use std::ops::RangeInclusive;

use super::counts::Counts;
use super::damage::Unparsed;
use super::illustrations::Illustrations;
use super::pattern::Pattern;
use super::reading::{LineTally, Reading};
use super::shapes::{Content, Entry, Options, Shape};
use super::split::Surroundings;
use super::titles::Titles;
use crate::board::Placement;
use crate::error::Result;
use crate::format::read::text::malformed;

#[derive(Default)]
pub(super) struct Judge {
    /// `None` until a solution has set it.
    pub pattern: Option<Pattern>,
    solutions: u64,
    /// The line of a `None`. Python prints that after the solutions, when it prints a solver's result as well.
    last_none: Option<u64>,
    counts: Counts,
    titles: Titles,
    illustrations: Illustrations,
    lines: LineTally,
}

impl Judge {
    pub fn reading(&self) -> &Reading {
        &self.lines.reading
    }

    pub fn follows_list(&self) -> bool {
        self.illustrations.follow_list()
    }

    /// The entry's queens, if it is a solution.
    pub fn take(&mut self, entry: Entry, options: &Options) -> Result<Option<Placement>> {
        self.titles.see(&entry, self.solutions);
        let Entry { lines, surroundings, content } = entry;
        match (content, &self.pattern) {
            (Content::Queens(found), Some(pattern)) if pattern.includes(&found, &surroundings) => {
                self.take_queens(found.shape, found.placement, lines)
            }
            (Content::Number(row), Some(pattern)) if is_list_of_one(pattern, &surroundings) => self
                .take_queens(
                    Shape::Lists,
                    Placement::from_list(&[row + options.base.offset()], options.by),
                    lines,
                ),
            (content, _) => {
                self.refuse_if_damaged(&content, &surroundings, *lines.start())?;
                self.lines.leave_out(lines);
                Ok(None)
            }
        }
    }

    /// As [`Self::take`], for queens that are known to be meant as a solution.
    pub fn take_queens(
        &mut self,
        shape: Shape,
        placement: Placement,
        lines: RangeInclusive<u64>,
    ) -> Result<Option<Placement>> {
        if let Some(line) = self.last_none {
            return Err(malformed(line, "cell 1 is \"None\", where a solution should be"));
        }
        if matches!(shape, Shape::Pairs | Shape::Squares)
            && placement.queens().windows(2).any(|two| two[0] == two[1])
        {
            return Err(malformed(*lines.start(), "this solution names a square twice"));
        }
        if self.illustrations.see(shape, &placement) {
            self.lines.leave_out(lines);
            return Ok(None);
        }
        self.counts.see_solution()?;
        self.titles.see_solution();
        self.lines.use_lines(lines);
        self.lines.reading.shape.get_or_insert(shape);
        self.lines.reading.has_transposed_pictures = self.illustrations.are_transposed;
        self.solutions += 1;
        Ok(Some(placement))
    }

    /// What can only be told at the end of the file.
    pub fn finish(&self) -> Result<()> {
        self.titles.finish(self.solutions)?;
        self.pattern.as_ref().map_or(Ok(()), |pattern| self.counts.finish(pattern.size, self.solutions))
    }

    fn refuse_if_damaged(&mut self, content: &Content, surroundings: &Surroundings, line: u64) -> Result<()> {
        let pattern = self.pattern.as_ref();
        let shape = pattern.map(|pattern| pattern.shape);
        let is_demanded = pattern.is_some_and(|pattern| pattern.demands_solution(surroundings));
        match content {
            Content::Queens(_) | Content::Decoration => Ok(()),
            Content::Remark(_) if matches!(shape, None | Some(Shape::Models)) => Ok(()),
            Content::Text(text) if text == "None" && surroundings.is_bare() && self.solutions > 0 => {
                self.last_none = Some(line);
                Ok(())
            }
            Content::Text(text) | Content::Remark(text) => {
                let unparsed = Unparsed::new(text, surroundings);
                let is_damaged = is_demanded || unparsed.resembles_solution(pattern);
                if is_damaged { Err(malformed(line, unparsed.problem(shape))) } else { Ok(()) }
            }
            &Content::Number(number) => match pattern {
                // A larger one under their label is their count.
                Some(pattern)
                    if is_demanded && (number <= pattern.size || surroundings.container.is_some()) =>
                {
                    Err(malformed(
                        line,
                        format!("a solution should be here, and there is only the number {number}"),
                    ))
                }
                Some(pattern) if may_be_cut_to_one_number(pattern, surroundings) => {
                    self.counts.see(number, line, self.solutions)
                }
                _ => Ok(()),
            },
        }
    }
}

/// For n = 1, a lone number is a whole solution.
fn is_list_of_one(pattern: &Pattern, surroundings: &Surroundings) -> bool {
    let has_their_place = pattern.surroundings.bracket.is_none() && pattern.is_labelled_like(surroundings);
    pattern.shape == Shape::Lists && pattern.size == 1 && has_their_place
}

/// Whether a solution that is cut to its first number would look so. The first one's label may be a prompt.
fn may_be_cut_to_one_number(pattern: &Pattern, surroundings: &Surroundings) -> bool {
    let is_bare_too = surroundings.is_bare() && pattern.surroundings.is_outside_brackets();
    pattern.is_of_numbers
        && pattern.surroundings.bracket.is_none()
        && (is_bare_too || pattern.is_labelled_like(surroundings))
}
