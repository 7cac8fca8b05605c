//! A file with a puzzle on each line.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::line::{COMMENTS, lines};
use super::reader::PuzzleReader;
use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::format::read::text::{KEPT_BYTES, Text, malformed};
use crate::limits::{MAX_PUZZLE, MAX_PUZZLE_BYTES};

/// The puzzles of a file, each with the number of its line, from [`PuzzleReader::each_line`].
///
/// A bad line gives [`Error::Malformed`], and the reading goes on. It ends at any other error, and at a line that is
/// longer than [`MAX_PUZZLE_BYTES`].
#[must_use = "iterators are lazy"]
pub struct PuzzleLines<R> {
    reader: PuzzleReader,
    /// `None` at the end.
    text: Option<Text<R>>,
    line: String,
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
        PuzzleLines { reader: self, text: Some(Text::new(input)), line: String::new() }
    }
}

impl<R: Read> PuzzleLines<R> {
    fn read_next(&mut self) -> Result<Option<(u64, Puzzle)>> {
        while let Some(line) = self.read_line()? {
            if !self.line.starts_with(char::is_alphanumeric) && lines(&self.line, &COMMENTS).is_empty() {
                continue;
            }
            return match self.reader.read_text(MAX_PUZZLE, &self.line) {
                Ok(puzzle) => Ok(Some((line, puzzle))),
                Err(Error::Malformed { problem, advice, .. }) => {
                    Err(Error::Malformed { line, problem, advice })
                }
                Err(other) => Err(malformed(line, other.to_string())),
            };
        }
        Ok(None)
    }

    /// Makes `self.line` the next line, and returns its number. The end of the input and a line that may have no end
    /// both end the reading.
    fn read_line(&mut self) -> Result<Option<u64>> {
        let Some(text) = &mut self.text else { return Ok(None) };
        self.line.clear();
        self.line.shrink_to(KEPT_BYTES);
        let (line, problem) = loop {
            let (error, is_within_line) = match text.next() {
                Ok(None) => return Ok(None),
                Ok(Some(fragment)) if self.line.len() + fragment.text.len() > MAX_PUZZLE_BYTES => {
                    break (fragment.line, format!("a puzzle goes up to {} MiB", MAX_PUZZLE_BYTES >> 20));
                }
                Ok(Some(fragment)) => match fragment.append_to(&mut self.line) {
                    Ok(()) if fragment.ends_line => return Ok(Some(fragment.line)),
                    Ok(()) => continue,
                    Err(error) => (error, !fragment.ends_line),
                },
                Err(error) => (error, true),
            };
            let Error::Malformed { line, problem, .. } = error else { return Err(error) };
            if !is_within_line || text.skip_line(MAX_PUZZLE_BYTES)? {
                return Err(malformed(line, problem));
            }
            break (line, problem);
        };
        self.text = None;
        Err(malformed(line, format!("{problem}; this line is so long that no more is read")))
    }
}

impl<R: Read> Iterator for PuzzleLines<R> {
    type Item = Result<(u64, Puzzle)>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.read_next().transpose();
        self.text.take_if(|_| !matches!(next, Some(Ok(_) | Err(Error::Malformed { .. }))));
        next
    }
}

impl<R: Read> FusedIterator for PuzzleLines<R> {}

impl<R> fmt::Debug for PuzzleLines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuzzleLines").field("reader", &self.reader).finish_non_exhaustive()
    }
}
