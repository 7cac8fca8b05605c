//! Trying each shape on the next runs.

use std::collections::VecDeque;
use std::io::Read;

use super::entry::{Entry, Found, Options, Shape};
use super::{boards, lists, models, pairs};
use crate::error::Result;
use crate::format::read::cells::Cell;
use crate::format::read::fen;
use crate::format::read::runs::{Run, Runs};
use crate::format::read::text::refuse;

pub struct Entries<R> {
    pub runs: Runs<R>,
    pub options: Options,
    /// More than one, when boards stand side by side.
    pub ready: VecDeque<Entry>,
    /// Whether a SAT solver has said that it found a model, which is yet to come.
    has_announcement: bool,
}

impl<R: Read> Entries<R> {
    pub fn new(input: R, options: Options) -> Self {
        Self {
            runs: Runs::of_solutions(input, options.base),
            options,
            ready: VecDeque::new(),
            has_announcement: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<Entry>> {
        let entry = match self.ready.pop_front() {
            None => self.read()?,
            ready => ready,
        };
        let found = entry.as_ref().and_then(|entry| entry.found.as_ref());
        self.runs.end_solution(found.is_some_and(|found| found.is_sure && found.shape == Shape::Lists));
        Ok(entry)
    }

    fn read(&mut self) -> Result<Option<Entry>> {
        let (runs, options) = (&mut self.runs, &self.options);
        let Some(run) = runs.peek(0)? else { return Ok(None) };
        if let Some(what) = other_kind_of_file(run) {
            refuse!(run.line, "this seems to be {what}, which is not read as solutions");
        }
        if run.cells == [Cell::Odd] && fen::is_position(&run.odd) {
            let found = Some(Found::new(Shape::Fen, fen::read(&run.odd, run.line)?));
            return Ok(Some(Entry { run: runs.take(), found }));
        }
        self.has_announcement |= models::is_announcement(run);
        if models::begins(run, self.has_announcement) {
            self.has_announcement = false;
            return models::read(runs).map(Some);
        }
        if run.cells.len() <= 2
            && let Some(entry) = pairs::read(runs, options)?
        {
            return Ok(Some(entry));
        }
        boards::read(runs, options, &mut self.ready)?;
        self.ready.pop_front().map_or_else(|| lists::read(runs, options), Ok).map(Some)
    }
}

/// Their numbers would pass for lists or pairs.
fn other_kind_of_file(run: &Run) -> Option<&'static str> {
    if run.odd == "cnf" {
        Some("a formula")
    } else if (run.name().is_one_of(&["init", "blocks", "diags"]) && run.label.brackets > 1)
        || (run.name().is("puzzle") && run.is_value && run.cells.len() > 2)
    {
        Some("a puzzle")
    } else {
        ["svg ", "html ", "!DOCTYPE ", "!doctype ", "?xml "]
            .iter()
            .any(|tag| run.words.starts_with(tag))
            .then_some("SVG, HTML or XML")
    }
}
