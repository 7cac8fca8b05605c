//! The public reader, which drives the stages.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::first::First;
use super::judge::Judge;
use super::numbers::LoneNumber;
use super::plain::{self, Plain};
use super::reading::Reading;
use super::shapes::{Entries, Entry, Options};
use crate::board::{Base, By, Placement};
use crate::error::{Error, Result};
use crate::format::read::marks::Star;

/// How many entries may wait for one that is sure to be a solution, and with how many cells.
const MOST_WAITING: usize = 10_000;
const MOST_WAITING_CELLS: usize = 1 << 20;

/// Reads solutions, right or wrong, as this and other programs print them. Each comes with its line.
///
/// It takes each [`Shape`](crate::Shape), bare or in JSON or CSV, with or without labels. Whatever else could be an
/// answer is an error, and [`Self::reading`] tells what was passed over. It reads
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
    /// Entries that were read in search of the first solution, and are yet to be judged.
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
        &self.judge.lines.reading
    }

    /// What its lists count from, and which way they go.
    pub(crate) fn base_and_by(&self) -> (Base, By) {
        (self.entries.options.base, self.entries.options.by)
    }

    /// The last size that the text has stated, as in `n = 8`.
    pub(crate) fn stated_size(&self) -> Option<u32> {
        self.judge.stated_size
    }

    /// At the end, whether a text without solutions has said that there are none.
    pub(crate) fn says_none(&self) -> bool {
        self.judge.words_for_none.are_seen
    }

    /// At the end, the lone numbers that are right only if the board has so many solutions.
    pub(crate) fn totals(&self) -> &[LoneNumber] {
        &self.judge.numbers.totals
    }

    fn read(&mut self) -> Result<Option<(u64, Placement)>> {
        loop {
            if self.waiting.is_empty() && self.judge.first.is_none() {
                self.look_for_first_solution()?;
            }
            if let Some(plain) = self.plain_solution() {
                let line = *plain.lines.start();
                let Some(placement) = self.judge.take_plain(plain)? else { continue };
                return Ok(Some((line, placement)));
            }
            let Some(entry) = self.next_entry()? else { return self.judge.finish().map(|()| None) };
            let line = entry.run.line;
            if let Some(placement) = self.judge.take(entry, &self.entries.options)? {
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

    fn look_for_first_solution(&mut self) -> Result<()> {
        let mut cells = 0;
        while self.waiting.len() < MOST_WAITING
            && cells < MOST_WAITING_CELLS
            && let Some(entry) = self.entries.next().map_err(|error| self.earlier_error().unwrap_or(error))?
        {
            let is_sure = entry.found.as_ref().is_some_and(|found| found.is_sure);
            cells += entry.run.cells.len() + entry.run.odd.len();
            self.waiting.push_back(entry);
            if is_sure {
                break;
            }
        }
        self.judge.first = First::among(self.waiting.make_contiguous(), &self.entries.options)?;
        Ok(())
    }

    /// A damaged row that waits is the cause, if the rows after it make no board.
    fn earlier_error(&mut self) -> Option<Error> {
        self.waiting.drain(..).find_map(|entry| self.judge.take(entry, &self.entries.options).err())
    }

    fn plain_solution(&mut self) -> Option<Plain> {
        let is_next = self.waiting.is_empty() && self.entries.ready.is_empty();
        let first = self.judge.first.as_ref().filter(|first| is_next && !first.is_small())?;
        let (text, bracket) = self.entries.runs.text_at_rest()?;
        plain::read(text, bracket, first, &self.entries.options, &mut self.numbers)
    }
}

impl<R: Read> Iterator for PlacementReader<R> {
    type Item = Result<(u64, Placement)>;

    fn next(&mut self) -> Option<Self::Item> {
        match if self.is_ended { Ok(None) } else { self.read() } {
            Ok(Some(solution)) => Some(Ok(solution)),
            end => {
                self.is_ended = true;
                end.transpose()
            }
        }
    }
}

impl<R> fmt::Debug for PlacementReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlacementReader").field("reading", &self.judge.lines.reading).finish_non_exhaustive()
    }
}
