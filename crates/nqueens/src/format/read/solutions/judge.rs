//! Holding each entry against the file's pattern. It is a solution, or it is left out, or it is an error.

use std::ops::RangeInclusive;

use super::counts::Counts;
use super::damage;
use super::pattern::Pattern;
use super::reading::{LineTally, Reading};
use super::shapes::{Content, Entry, Options, Shape};
use super::split::Setting;
use super::titles::Titles;
use crate::board::{Placement, Square};
use crate::error::Result;
use crate::format::read::text::malformed;
use crate::limits::MAX_AS_GRID;

#[derive(Default)]
pub(super) struct Judge {
    /// `None` until a solution has set it.
    pub pattern: Option<Pattern>,
    solutions: u64,
    /// The last solution, and its shape until it has been shown again in another.
    last_queens: Vec<Square>,
    last_shape: Option<Shape>,
    /// The line of a `None`. Python prints that after the solutions, when it prints a solver's result as well.
    last_none: Option<u64>,
    counts: Counts,
    titles: Titles,
    lines: LineTally,
}

impl Judge {
    pub fn reading(&self) -> &Reading {
        self.lines.reading()
    }

    /// Whether the last solution was a list, so that another list cannot be a picture of it.
    pub fn follows_list(&self) -> bool {
        self.last_shape == Some(Shape::Lists)
    }

    /// The entry's queens, if it is a solution.
    pub fn take(&mut self, entry: Entry, options: &Options) -> Result<Option<Placement>> {
        let line = entry.line();
        let Entry { lines, setting, content } = entry;
        self.see_title(&setting, &content, line);
        let solution = match (content, &self.pattern) {
            (Content::Queens(found), Some(pattern)) if pattern.includes(&found, &setting) => (!self
                .is_illustration(found.shape, &found.placement))
            .then_some((found.shape, found.placement)),
            (Content::Number(row), Some(pattern)) if is_list_of_one(pattern, &setting) => {
                Some((Shape::Lists, Placement::from_list(&[row + options.base.offset()], options.by)))
            }
            (content, _) => self.pass_over(&content, &setting, line).map(|()| None)?,
        };
        let Some((shape, placement)) = solution else {
            self.lines.leave_out(lines);
            return Ok(None);
        };
        self.accept(shape, &placement, lines).map(|()| Some(placement))
    }

    pub fn accept(&mut self, shape: Shape, placement: &Placement, lines: RangeInclusive<u64>) -> Result<()> {
        if let Some(line) = self.last_none {
            return Err(malformed(line, "cell 1 is \"None\", where a solution should be"));
        }
        self.counts.see_solution()?;
        self.titles.see_solution();
        self.lines.use_lines(lines, shape);
        self.solutions += 1;
        self.last_shape = (placement.size() <= MAX_AS_GRID).then_some(shape);
        if self.last_shape.is_some() {
            placement.queens().clone_into(&mut self.last_queens);
        }
        Ok(())
    }

    /// What can only be told at the end of the file.
    pub fn finish(&self) -> Result<()> {
        self.titles.finish(self.solutions)?;
        self.pattern.as_ref().map_or(Ok(()), |pattern| self.counts.finish(pattern.size, self.solutions))
    }

    /// Programs print a list, and then draw it. That is one solution.
    fn is_illustration(&mut self, shape: Shape, placement: &Placement) -> bool {
        let is_same_again = |last: &mut Shape| *last != shape && self.last_queens == placement.queens();
        self.last_shape.take_if(is_same_again).is_some()
    }

    fn see_title(&mut self, setting: &Setting, content: &Content, line: u64) {
        let label = setting.label.text();
        match content {
            Content::Number(serial) if !label.contains(|digit: char| digit.is_ascii_digit()) => {
                self.titles.see(&format!("{label} {serial}"), line);
            }
            Content::Text(text) if label.is_empty() => self.titles.see(text, line),
            _ => self.titles.see(label, line),
        }
    }

    fn pass_over(&mut self, content: &Content, setting: &Setting, line: u64) -> Result<()> {
        let pattern = self.pattern.as_ref();
        let problem = match (content, pattern) {
            (Content::Remark(_), None | Some(Pattern { shape: Shape::Models, .. })) => None,
            (Content::Text(text), Some(_)) if text == "None" && setting.is_bare() && self.solutions > 0 => {
                self.last_none = Some(line);
                None
            }
            (Content::Text(text) | Content::Remark(text), _) => damage::problem(text, setting, pattern),
            (Content::Number(number), Some(pattern)) if pattern.expects_solution_in(setting) => {
                Some(format!("a solution should be here, and there is only the number {number}"))
            }
            (&Content::Number(number), Some(pattern)) if may_be_cut_solution(pattern, setting) => {
                return self.counts.see(number, line, self.solutions);
            }
            _ => None,
        };
        problem.map_or(Ok(()), |problem| Err(malformed(line, problem)))
    }
}

/// For n = 1, a lone number is a whole solution.
fn is_list_of_one(pattern: &Pattern, setting: &Setting) -> bool {
    let is_placed_alike = pattern.setting.bracket.is_none() && setting.label.is_like(&pattern.setting.label);
    pattern.shape == Shape::Lists && pattern.size == 1 && is_placed_alike
}

/// Whether a lone number so placed could be what is left of a solution.
fn may_be_cut_solution(pattern: &Pattern, setting: &Setting) -> bool {
    setting.is_bare() && pattern.setting.is_bare() && pattern.is_of_numbers
}
