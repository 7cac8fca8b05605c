//! A file with a puzzle on each line.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::reader::PuzzleReader;
use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::format::read::comments;
use crate::format::read::lines::Lines;
use crate::format::read::text::malformed;
use crate::limits::MAX_PUZZLE;

/// The puzzles of a file, each with the number of its line, from [`PuzzleReader::each_line`].
///
/// A bad line gives [`Error::Malformed`], and the reading goes on. It ends at any other error, and at a line that is
/// longer than [`MAX_PUZZLE_BYTES`](crate::limits::MAX_PUZZLE_BYTES).
#[must_use = "iterators are lazy"]
pub struct PuzzleLines<R> {
    reader: PuzzleReader,
    lines: Lines<R>,
}

impl PuzzleReader {
    /// Reads a puzzle from each line, in any format that fits one. It passes over blank lines and comments.
    ///
    /// ```
    /// let file = "# Two boards\n8\n2 0 0 0\n".as_bytes();
    /// let (line, puzzle) = nqueens::PuzzleReader::new().each_line(file).last().unwrap()?;
    /// assert_eq!((line, puzzle.size()), (3, 4));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn each_line<R: Read>(self, input: R) -> PuzzleLines<R> {
        PuzzleLines { reader: self, lines: Lines::new(input, "a puzzle") }
    }
}

impl<R: Read> Iterator for PuzzleLines<R> {
    type Item = Result<(u64, Puzzle)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (line, text) = match self.lines.read().transpose()? {
                Ok((_, text)) if comments::strip(text, &comments::IN_PUZZLES).trim().is_empty() => continue,
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            return Some(match self.reader.read_text(MAX_PUZZLE, text) {
                Ok(puzzle) => Ok((line, puzzle)),
                Err(Error::Malformed { problem, advice, .. }) => {
                    Err(Error::Malformed { line, problem, advice })
                }
                Err(other) => Err(malformed(line, other.to_string())),
            });
        }
    }
}

impl<R: Read> FusedIterator for PuzzleLines<R> {}

impl<R> fmt::Debug for PuzzleLines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuzzleLines").field("reader", &self.reader).finish_non_exhaustive()
    }
}
