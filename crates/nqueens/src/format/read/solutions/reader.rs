//! The public reader, which drives the stages.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::judge::Judge;
use super::plain;
use super::reading::Reading;
use super::shapes::{Content, Entries, Entry, Options, SMALLEST_SURE, Shape};
use super::split::Rest;
use super::start;
use crate::board::{Base, By, Placement};
use crate::error::{Error, Result};
use crate::format::read::grid::Star;

/// How many entries may wait for one that is sure to be a solution, and from how much text.
const MOST_WAITING: usize = 10_000;
const MOST_WAITING_BYTES: u64 = 16 << 20;

/// Reads solutions, right or wrong, as this and other programs print them. Each comes with its line.
///
/// It takes each [`Shape`], bare or in JSON, with or without labels. The first solution sets the file's pattern.
/// Whatever resembles that and does not parse is an error, and [`Self::reading`] tells what was passed over. It reads
/// little further than it is asked to, and ends at an error. Some errors show only at the end of the file. A solution
/// is refused as soon as it is past the [limits](crate::limits::MAX_SOLUTION_BYTES).
///
/// ```
/// use nqueens::{Base, PlacementReader, Shape};
///
/// let text = "Solutions:\n[2 4 1 3 ] [3 1 4 2 ]";
/// let mut reader = PlacementReader::new(text.as_bytes(), Base::One);
/// for entry in &mut reader {
///     let (line, placement) = entry?;
///     assert_eq!((line, placement.check(&4.into())?), (2, None));
/// }
/// assert_eq!(reader.reading().shape, Some(Shape::Lists));
/// assert_eq!(reader.reading().first_left_out, [1]);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[must_use = "iterators are lazy"]
pub struct PlacementReader<R> {
    entries: Entries<R>,
    /// Entries that were read in search of the pattern, and are yet to be judged.
    waiting: VecDeque<Entry>,
    judge: Judge,
    /// Room for the numbers of a plain list.
    numbers: Vec<u32>,
    is_ended: bool,
}

impl<R: Read> PlacementReader<R> {
    /// `base` is what the numbers in lists and pairs count from.
    pub fn new(input: R, base: Base) -> Self {
        let entries = Entries::new(input, Options { base, by: By::Column, star: None, size: None });
        Self {
            entries,
            waiting: VecDeque::new(),
            judge: Judge::default(),
            numbers: Vec::new(),
            is_ended: false,
        }
    }

    /// Says what `*` means in a grid. Otherwise it is refused.
    pub fn star(mut self, star: Star) -> Self {
        self.entries.options.star = Some(star);
        self
    }

    /// Says whether lists go through the columns, which is the default, or through the rows.
    pub fn by(mut self, by: By) -> Self {
        self.entries.options.by = by;
        self
    }

    /// Says which size the solutions should have. That settles what is unclear on the smallest boards, such as
    /// whether `[]` is no solution or the one of n = 0. Solutions of another size are still read.
    pub fn size(mut self, size: u32) -> Self {
        self.entries.options.size = Some(size);
        self
    }

    /// What has been read and passed over so far.
    pub fn reading(&self) -> &Reading {
        self.judge.reading()
    }

    fn read(&mut self) -> Result<Option<(u64, Placement)>> {
        loop {
            if self.waiting.is_empty() && self.judge.pattern.is_none() {
                self.look_for_pattern()?;
            }
            let (line, solution) = if let Some((line, list)) = self.plain_list() {
                (line, self.judge.take_queens(Shape::Lists, list, line..=line)?)
            } else if let Some(entry) = self.next_entry()? {
                (entry.line(), self.judge.take(entry, &self.entries.options)?)
            } else {
                return self.judge.finish().map(|()| None);
            };
            if let Some(placement) = solution {
                return Ok(Some((line, placement)));
            }
        }
    }

    fn next_entry(&mut self) -> Result<Option<Entry>> {
        match self.waiting.pop_front() {
            None => self.entries.next(),
            waiting => Ok(waiting),
        }
    }

    fn look_for_pattern(&mut self) -> Result<()> {
        let last_byte = self.entries.bytes_read + MOST_WAITING_BYTES;
        while self.waiting.len() < MOST_WAITING
            && self.entries.bytes_read < last_byte
            && let Some(entry) = self.entries.next().map_err(|error| self.earlier_error().unwrap_or(error))?
        {
            let is_sure = matches!(&entry.content, Content::Queens(found) if found.is_sure);
            self.waiting.push_back(entry);
            if is_sure {
                break;
            }
        }
        self.judge.pattern = start::pattern(self.waiting.make_contiguous(), &self.entries.options)?;
        Ok(())
    }

    /// A damaged row that waits is the cause, if the rows after it make no board.
    fn earlier_error(&mut self) -> Option<Error> {
        self.waiting.drain(..).find_map(|entry| self.judge.take(entry, &self.entries.options).err())
    }

    /// The next solution and its line, if it is a plain list that follows a list.
    fn plain_list(&mut self) -> Option<(u64, Placement)> {
        let Options { base, by, .. } = self.entries.options;
        let is_next = self.waiting.is_empty() && self.judge.follows_list();
        let (text, rest) = self.entries.text_at_rest().filter(|_| is_next)?;
        let len = match rest {
            Rest::StartOfLine => plain::line(text.at_hand(), &mut self.numbers),
            Rest::InArray => plain::element(text.at_hand(), &mut self.numbers),
        };
        let line = text.step_over(len.filter(|_| self.numbers.len() >= SMALLEST_SURE as usize)?);
        self.numbers.iter_mut().for_each(|number| *number += base.offset());
        Some((line, Placement::from_list(&self.numbers, by)))
    }
}

impl<R: Read> Iterator for PlacementReader<R> {
    type Item = Result<(u64, Placement)>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.is_ended { None } else { self.read().transpose() };
        self.is_ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<R> fmt::Debug for PlacementReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlacementReader").field("reading", self.judge.reading()).finish_non_exhaustive()
    }
}
