//! The runs of a text, which is read only as far as they are looked at.

use std::io::{Empty, Read};

use super::run::{Break, Kind, Run};
use super::scanner::Scanner;
use super::table::Table;
use crate::board::Base;
use crate::error::Result;
use crate::format::read::comments;
use crate::format::read::frame::is_border;
use crate::format::read::text::{Text, refuse};
use crate::limits::MAX_SOLUTION_BYTES;

pub struct Runs<R> {
    /// `None` at its end.
    text: Option<Text<R>>,
    feeder: Feeder,
    /// The bytes since [`Self::end_solution`].
    bytes: u64,
}

/// Hands lines to the scanner, and the rows of a table as JSON.
#[derive(Default)]
struct Feeder {
    scanner: Scanner,
    /// `None` once a list has come. From then on, `0,1,2,3` is a wrong solution and no header.
    base: Option<Base>,
    table: Option<Table>,
}

impl Runs<Empty> {
    /// The runs of lines that have no comments, each with its number.
    pub fn of_lines<'a>(mut all: impl Iterator<Item = (u64, &'a str)>) -> Result<Self> {
        let mut feeder = Feeder::new(&[], None);
        all.try_for_each(|(line, text)| feeder.add(line, text))?;
        feeder.end()?;
        Ok(Self { text: None, feeder, bytes: 0 })
    }
}

impl<R: Read> Runs<R> {
    pub fn of_solutions(input: R, base: Base) -> Self {
        let feeder = Feeder::new(&comments::AMONG_SOLUTIONS, Some(base));
        Self { text: Some(Text::new(input)), feeder, bytes: 0 }
    }

    /// The run that is so many `ahead` of the next.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Result<Option<&Run>> {
        while self.at_hand(ahead).is_none() && self.text.is_some() {
            self.read_fragment()?;
        }
        Ok(self.at_hand(ahead))
    }

    /// As [`Self::peek`], but it reads no further line.
    pub fn at_hand(&self, ahead: usize) -> Option<&Run> {
        let builder = &self.feeder.scanner.builder;
        // Within brackets, the last number may yet turn out to be the serial number of the run after it.
        let may_be_serial = |run: &Run| ahead + 1 == builder.finished.len() && run.lone_number().is_some();
        builder.finished.get(ahead).filter(|run| !may_be_serial(run) || builder.innermost_bracket().is_none())
    }

    pub fn all_at_hand(&self) -> impl Iterator<Item = &Run> {
        (0..).map_while(|ahead| self.at_hand(ahead))
    }

    /// The next run, once it is at hand.
    pub fn take(&mut self) -> Run {
        self.feeder.scanner.builder.finished.pop_front().unwrap_or_default()
    }

    /// Starts the limit on the text of one solution anew.
    pub fn end_solution(&mut self, is_list: bool) {
        self.bytes = 0;
        self.feeder.base.take_if(|_| is_list);
    }

    /// The text and the innermost open bracket, if all that has been read has also been taken.
    pub fn text_at_rest(&mut self) -> Option<(&mut Text<R>, Option<char>)> {
        let Scanner { builder, is_in_comment, .. } = &self.feeder.scanner;
        let is_at_rest =
            builder.finished.is_empty() && builder.is_between_runs() && self.feeder.table.is_none();
        Some((self.text.as_mut().filter(|_| is_at_rest && !is_in_comment)?, builder.innermost_bracket()))
    }

    fn read_fragment(&mut self) -> Result<()> {
        let Some(fragment) = self.text.as_mut().map(Text::next).transpose()?.flatten() else {
            self.text = None;
            return self.feeder.end();
        };
        self.bytes += fragment.text.len() as u64;
        if self.bytes > MAX_SOLUTION_BYTES {
            refuse!(fragment.line, "the text of one solution goes up to {} GiB", MAX_SOLUTION_BYTES >> 30);
        }
        if fragment.starts_line && fragment.ends_line {
            return self.feeder.add(fragment.line, &fragment.text);
        }
        self.feeder.end_table();
        self.feeder.at(fragment.line).scan(&fragment.text);
        if fragment.ends_line {
            self.feeder.scanner.end_line(false);
        }
        self.feeder.outcome()
    }
}

impl Feeder {
    fn new(comments: &'static [&'static str], base: Option<Base>) -> Self {
        let mut feeder = Self { base, ..Self::default() };
        feeder.scanner.comments = comments;
        feeder.scanner.builder.run.gap.strongest = Break::BlankLine;
        feeder
    }

    fn add(&mut self, line: u64, text: &str) -> Result<()> {
        let is_rule = || is_border(text) || text.chars().all(|mark| " \t-".contains(mark));
        let is_outside_brackets = self.scanner.builder.innermost_bracket().is_none();
        match &mut self.table {
            None if is_outside_brackets && let Some(table) = Table::with_header(line, text) => {
                self.table = Some(table);
            }
            None => self.at(line).line(text),
            Some(table) if table.header.is_some() && is_rule() => {
                table.has_blank_line |= text.trim().is_empty();
            }
            Some(_) if is_rule() => self.at(line).line(text),
            Some(table) => {
                let is_first_row = table.try_first_row(text, self.base)?;
                let header = table.header.take_if(|_| is_first_row);
                let json = if table.header.is_none() { table.as_json(line, text)? } else { None };
                if let Some((line, _)) = header {
                    self.at(line).builder.add_line(Kind::Decoration);
                }
                let Some(json) = json else {
                    self.end_table();
                    return self.add(line, text);
                };
                self.at(line).line(&json);
            }
        }
        self.outcome()
    }

    /// A header that no row has confirmed is a line like any other.
    fn end_table(&mut self) {
        if let Some(Table { header: Some((line, text)), has_blank_line, .. }) = self.table.take() {
            self.at(line).line(&text);
            self.scanner.end_line(has_blank_line);
        }
    }

    fn at(&mut self, line: u64) -> &mut Scanner {
        self.scanner.builder.line = line;
        &mut self.scanner
    }

    fn end(&mut self) -> Result<()> {
        self.end_table();
        self.scanner.builder.end_file();
        self.outcome()
    }

    fn outcome(&mut self) -> Result<()> {
        self.scanner.builder.error.take().map_or(Ok(()), Err)
    }
}
