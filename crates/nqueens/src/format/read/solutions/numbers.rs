//! Numbers that stand alone: sizes, counts, serial numbers and titles, or else solutions that are cut short.

use super::first::First;
use crate::error::{Error, Result};
use crate::format::read::cells::{Cell, SMALLEST_SOLVABLE};
use crate::format::read::runs::{Name, Run};
use crate::format::read::text::{malformed, refuse};

/// The size and the count may both stand above the solutions.
const MOST_IN_A_ROW: usize = 2;

/// A number that stands where the solutions stand.
#[derive(Clone, Copy, Debug)]
pub struct LoneNumber {
    pub line: u64,
    pub value: u32,
}

impl LoneNumber {
    pub fn error(self) -> Error {
        let problem =
            "is no size above the solutions and no count of them; it may be a solution that is cut short";
        malformed(self.line, format!("{} stands alone, and {problem}", self.value))
    }
}

#[derive(Default)]
pub struct LoneNumbers {
    /// Those since the last solution.
    waiting: Vec<LoneNumber>,
    /// The one that stood right above the last solution.
    serial: Option<u32>,
    /// Judges print a few solutions, and how many there are in all. These numbers can only be that total.
    pub totals: Vec<LoneNumber>,
}

impl LoneNumbers {
    /// Returns whether the run is such a number. `size` is that of the board, if it is known.
    pub fn see(&mut self, run: &Run, first: Option<&First>, size: Option<u32>) -> Result<bool> {
        let is_bare = run.name().is_empty();
        let has_their_label = run.is_value && first.is_some_and(|first| first.shares_label(run));
        let is_called_answer = run.words.split(' ').any(|word| Name::of(word).is_title());
        let may_be_answer =
            is_bare || has_their_label || is_called_answer || (run.is_value && run.name().is_title());
        if may_be_answer && run.cells.iter().any(|&cell| has_joined_digits(cell, size)) {
            refuse!(run.line, "these seem to be solutions with their digits joined; put spaces between them");
        }
        let Some(value) = run.lone_number().filter(|_| !run.is_in_prose()) else { return Ok(false) };
        // `2: 4` may be two cells of a solution, unless it is the size and the count.
        if is_bare && run.serial.is_some_and(|serial| size.is_some_and(|size| serial < size && value <= size))
        {
            return Err(LoneNumber { line: run.line, value }.error());
        }
        // `Solutions: 2` may be the count, and `Solution: 2` may not.
        let may_be_count = has_their_label && run.depth == 0 && !run.name().is_title();
        let could_be_cut = |first: &First| match is_bare {
            true => run.label.bracket == first.label.bracket && (first.is_of_numbers || run.depth > 0),
            false => may_be_count && value <= first.size,
        };
        if !first.map_or(is_bare, could_be_cut) {
            return Ok(false);
        }
        self.waiting.push(LoneNumber { line: run.line, value });
        if self.waiting.len() > MOST_IN_A_ROW {
            refuse!(
                self.waiting[0].line,
                "these seem to be numbers one on each line; put each solution on one"
            );
        }
        Ok(true)
    }

    /// So many `solutions` have come before this one.
    #[inline]
    pub fn see_solution(&mut self, size: u32, solutions: u64) -> Result<()> {
        let Some(&last) = self.waiting.last() else { return Ok(()) };
        let is_next_serial = self.serial.is_some_and(|serial| last.value == serial + 1);
        let is_size_again = self.serial.is_some() && last.value == size;
        if solutions == 0 {
            // The size is harmless, and so is a number too large for a row. Any other must turn out to be the count.
            let is_suspect = |number: &&LoneNumber| number.value != size && number.value <= size + 1;
            self.totals.extend(self.waiting.iter().filter(is_suspect));
        } else if self.waiting.len() == 1 && (is_next_serial || is_size_again) {
            // The number above the first solution was then a serial number too, and no count.
            self.totals.pop_if(|above_first| above_first.value + 1 == last.value);
        } else {
            return Err(self.waiting[0].error());
        }
        self.serial = Some(last.value);
        self.waiting.clear();
        Ok(())
    }

    pub fn finish(&mut self, solutions: u64) -> Result<()> {
        self.totals.append(&mut self.waiting);
        self.totals.retain(|number| u64::from(number.value) != solutions);
        let too_small = self.totals.iter().find(|number| u64::from(number.value) < solutions);
        too_small.map_or(Ok(()), |number| Err(number.error()))
    }
}

/// Whether the digits of a number could be the entries of a list, of this size if that is known.
fn has_joined_digits(cell: Cell, size: Option<u32>) -> bool {
    let digits = cell.number().map(|number| number.to_string()).unwrap_or_default();
    let are_distinct = || digits.chars().all(|digit| digits.matches(digit).count() == 1);
    digits.len() >= SMALLEST_SOLVABLE
        && digits.bytes().all(|digit| usize::from(digit - b'0') <= digits.len())
        && size.map_or_else(are_distinct, |size| size as usize == digits.len())
}

/// Titles such as `Solution 3` each promise a solution, if they count up. Others may give a size or a total.
#[derive(Default)]
pub struct Titles {
    last: Option<(Name, u32)>,
    count: u64,
    /// The line of the last title, until a solution follows it.
    open: Option<u64>,
    first_unanswered: Option<u64>,
}

impl Titles {
    /// Returns whether the name and the number make a title. They come after so many `solutions`.
    #[inline]
    pub fn see(&mut self, name: Name, number: Option<u32>, line: u64, solutions: u64) -> bool {
        let Some(serial) = number.filter(|_| name.is_title()) else { return false };
        if self.last != Some((name, serial.wrapping_sub(1))) {
            if self.last.is_some() && (solutions > 0 || self.last == Some((name, serial))) {
                return false;
            }
            *self = Self::default();
        }
        (self.last, self.count) = (Some((name, serial)), self.count + 1);
        self.first_unanswered = self.first_unanswered.or(self.open.replace(line));
        true
    }

    pub fn see_solution(&mut self) {
        self.open = None;
    }

    /// Only the totals are compared, since a title may as well stand below its solution.
    pub fn finish(&self, solutions: u64) -> Result<()> {
        let line = self.first_unanswered.or(self.open).filter(|_| self.count > solutions);
        line.map_or(Ok(()), |line| Err(malformed(line, "no solution goes with this title")))
    }
}
