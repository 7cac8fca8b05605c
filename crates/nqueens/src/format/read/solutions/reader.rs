//! The second stage of reading solutions: lists of rows, and rows of squares gathered into boards.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::entries::{Entries, Entry};
use crate::board::{Base, Placement, Square};
use crate::error::Result;
use crate::format::read::grid::Star;
use crate::format::read::text::malformed;

/// Reads solutions, right or wrong, as this and other programs print them. Each comes with its line.
///
/// It takes lists of rows, with or without brackets; grids of `Q` and `.`; 0/1 matrices; and any of these in
/// JSON. Titles and comments are passed over. It reads no further than it is asked to, and ends at an error.
///
/// ```
/// use nqueens::{Base, PlacementReader};
///
/// let text = "Solutions:\n[2 4 1 3 ] [3 1 4 2 ]";
/// for entry in PlacementReader::new(text.as_bytes(), Base::One) {
///     let (line, placement) = entry?;
///     assert_eq!((line, placement.check(&4.into())?), (2, None));
/// }
/// # Ok::<(), nqueens::Error>(())
/// ```
#[must_use = "iterators are lazy"]
pub struct PlacementReader<R> {
    entries: Entries<R>,
    /// Entries that were read ahead, with their lines.
    ahead: VecDeque<(u64, Entry)>,
    base: Base,
    at_start: bool,
    failed: bool,
}

impl<R: Read> PlacementReader<R> {
    /// `base` is what the numbers of rows count from.
    pub fn new(input: R, base: Base) -> Self {
        Self { entries: Entries::new(input), ahead: VecDeque::new(), base, at_start: true, failed: false }
    }

    /// Says what `*` means in a grid. Otherwise it is refused.
    pub fn star(mut self, star: Star) -> Self {
        self.entries.star = Some(star);
        self
    }

    fn peek(&mut self, index: usize) -> Result<Option<&(u64, Entry)>> {
        while self.ahead.len() <= index
            && let Some(entry) = self.entries.next()?
        {
            self.ahead.push_back((self.entries.line, entry));
        }
        Ok(self.ahead.get(index))
    }

    fn read(&mut self) -> Result<Option<(u64, Placement)>> {
        // Judges begin with the size or the number of solutions, on a line of its own.
        if std::mem::take(&mut self.at_start)
            && matches!(self.peek(0)?, Some((_, Entry::Numbers(header))) if header.len() == 1)
            && self.peek(1)?.is_some_and(|(_, entry)| entry.len() > 1)
        {
            self.ahead.pop_front();
        }
        let Some((line, first)) = self.peek(0)? else { return Ok(None) };
        let (line, width, is_list) = (*line, first.len(), matches!(first, Entry::Numbers(_)));
        let mut rows = 0;
        while rows < width
            && self.peek(rows)?.is_some_and(|(_, entry)| entry.len() == width && entry.is_row_of_board())
        {
            rows += 1;
        }
        if rows == width && (width > 1 || !is_list) {
            let board = self.ahead.drain(..rows).zip(1..);
            let queens = board
                .flat_map(|((_, entry), row)| entry.queens().map(move |column| Square::new(row, column)));
            return Ok(Some((line, Placement::new(width as u32, queens.collect()))));
        }
        if let Some((_, Entry::Numbers(rows))) = self.ahead.front_mut() {
            rows.iter_mut().for_each(|row| *row += self.base.offset());
            let placement = Placement::from_rows(rows);
            self.ahead.pop_front();
            return Ok(Some((line, placement)));
        }
        Err(match self.ahead.get(rows) {
            Some((line, _)) => {
                malformed(*line, format!("row {} of a board should have {width} squares here", rows + 1))
            }
            None => malformed(line, format!("this board ends after {rows} of its {width} rows")),
        })
    }
}

impl Entry {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Squares(squares) => squares.len(),
        }
    }

    fn is_row_of_board(&self) -> bool {
        match self {
            Self::Numbers(numbers) => numbers.iter().all(|&number| number <= 1),
            Self::Squares(_) => true,
        }
    }

    /// The columns of the queens in a row of a board.
    fn queens(self) -> impl Iterator<Item = u32> {
        let squares = match self {
            Self::Numbers(numbers) => numbers.into_iter().map(|number| number == 1).collect(),
            Self::Squares(squares) => squares,
        };
        (1..).zip(squares).filter_map(|(column, queen)| queen.then_some(column))
    }
}

impl<R: Read> Iterator for PlacementReader<R> {
    type Item = Result<(u64, Placement)>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.failed { None } else { self.read().transpose() };
        self.failed |= matches!(next, Some(Err(_)));
        next
    }
}

impl<R> fmt::Debug for PlacementReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlacementReader").field("base", &self.base).finish_non_exhaustive()
    }
}
