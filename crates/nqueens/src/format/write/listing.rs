//! How solutions are written.

use std::io::Write;

use crate::board::{Base, By};
use crate::error::{Error, Result, unknown_name};
use crate::limits::{MAX_AS_BYTES, MAX_AS_GRID};

/// A way to write solutions.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Format {
    /// `[2, 4, 1, 3]`, one on each line.
    #[default]
    Jsonl,
    /// `[[2, 4, 1, 3], [3, 1, 4, 2]]`, all on one line.
    Json,
    /// `2 4 1 3`, one on each line.
    Plain,
    /// `2,4,1,3`, one on each line, with no header.
    Csv,
    /// Rows of `Q` and `.`, with a blank line between boards.
    Grid,
    /// One byte for each column and nothing between solutions, up to n = 255.
    Bytes,
    /// `[["..Q.", "Q...", "...Q", ".Q.."], [".Q..", "...Q", "Q...", "..Q."]]`, all on one line.
    Boards,
}

impl Format {
    /// Whether it draws squares, where the others list numbers.
    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Grid | Self::Boards)
    }

    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("format", name)
    }
}

/// A format for one size of board. The output is `begin`, the text of each solution, and `end`.
///
/// That text is `between`, `open`, the entries with a `separator` after all but the last, and `close`; the
/// first solution drops `between`. A picture has rows of squares for entries. Every solution holds the same
/// numbers, so all texts are equally long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub format: Format,
    base: Base,
    by: By,
    size: u32,
    pub begin: &'static str,
    pub between: &'static str,
    pub open: &'static str,
    pub separator: &'static str,
    pub close: &'static str,
    pub end: &'static str,
}

impl Layout {
    pub fn new(format: Format, base: Base, by: By, size: u32) -> Result<Self> {
        let (limit, [begin, between, open, separator, close, end]) = match format {
            Format::Jsonl => (u32::MAX, ["", "", "[", ", ", "]\n", ""]),
            Format::Json => (u32::MAX, ["[", ", ", "[", ", ", "]", "]\n"]),
            Format::Plain => (u32::MAX, ["", "", "", " ", "\n", ""]),
            Format::Csv => (u32::MAX, ["", "", "", ",", "\n", ""]),
            Format::Grid => (MAX_AS_GRID, ["", "\n", "", "", "", ""]),
            Format::Bytes => (MAX_AS_BYTES, [""; 6]),
            Format::Boards => (MAX_AS_GRID, ["[", ", ", "[", ", ", "]", "]\n"]),
        };
        if size > limit {
            return Err(Error::TooLarge(format!(
                "the format {format} stops at n = {limit}; plain has no limit"
            )));
        }
        Ok(Self { format, base, by, size, begin, between, open, separator, close, end })
    }

    /// Appends the entry for a row, which counts from 1.
    #[inline]
    pub fn push_entry(&self, row: u32, out: &mut Vec<u8>) {
        let number = row - self.base.offset();
        match self.format {
            Format::Bytes => out.push(number as u8),
            _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    pub fn push_solution(&self, rows: &[u32], out: &mut Vec<u8>) {
        out.extend_from_slice(self.between.as_bytes());
        out.extend_from_slice(self.open.as_bytes());
        if self.format.is_picture() {
            self.push_picture(rows, out);
        } else {
            for (column, &row) in rows.iter().enumerate() {
                if column > 0 {
                    out.extend_from_slice(self.separator.as_bytes());
                }
                self.push_entry(row, out);
            }
        }
        out.extend_from_slice(self.close.as_bytes());
    }

    fn push_picture(&self, entries: &[u32], out: &mut Vec<u8>) {
        let (before, after) = if self.format == Format::Boards { ("\"", "\"") } else { ("", "\n") };
        let first_square = out.len() + before.len();
        let row_len = before.len() + entries.len() + after.len() + self.separator.len();
        for row in 0..entries.len() {
            if row > 0 {
                out.extend_from_slice(self.separator.as_bytes());
            }
            out.extend_from_slice(before.as_bytes());
            out.resize(out.len() + entries.len(), b'.');
            out.extend_from_slice(after.as_bytes());
        }
        for (&entry, position) in entries.iter().zip(1..) {
            let queen = self.by.square(position, entry);
            out[first_square + (queen.row as usize - 1) * row_len + queen.column as usize - 1] = b'Q';
        }
    }

    /// Writes a listing of one solution, without holding all of its text.
    pub fn write_one(&self, rows: impl Iterator<Item = u32>, out: &mut dyn Write) -> Result<()> {
        const FLUSH_AT: usize = 1 << 16;
        let mut text = Vec::new();
        out.write_all(self.begin.as_bytes())?;
        if self.format.is_picture() {
            self.push_solution(&rows.collect::<Vec<_>>(), &mut text);
            text.drain(..self.between.len());
        } else {
            text.extend(self.open.bytes());
            for (column, row) in rows.enumerate() {
                if text.len() >= FLUSH_AT {
                    out.write_all(&text)?;
                    text.clear();
                }
                text.extend(self.separator.bytes().filter(|_| column > 0));
                self.push_entry(row, &mut text);
            }
            text.extend(self.close.bytes());
        }
        text.extend(self.end.bytes());
        out.write_all(&text)?;
        Ok(out.flush()?)
    }

    pub fn solution_len(&self) -> usize {
        let mut text = Vec::new();
        self.push_solution(&(1..=self.size).collect::<Vec<_>>(), &mut text);
        text.len()
    }
}
