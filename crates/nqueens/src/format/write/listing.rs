//! How solutions are written.

use std::io::Write;
use std::{fmt, str::FromStr};

use crate::board::Base;
use crate::error::{Error, Result, choose};
use crate::limits::{MAX_AS_BYTES, MAX_AS_GRID};

/// A way to write solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = [Self::Jsonl, Self::Json, Self::Plain, Self::Csv, Self::Grid, Self::Bytes];
        choose("format", name, known)
    }
}

/// A format for one size of board. The output is `begin`, the text of each solution, and `end`.
///
/// That text is `between`, `open`, the entries with a `separator` after all but the last, and `close`; the
/// first solution drops `between`. Every solution holds the same numbers, so all texts are equally long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub format: Format,
    base: Base,
    size: u32,
    pub begin: &'static str,
    pub between: &'static str,
    pub open: &'static str,
    pub separator: &'static str,
    pub close: &'static str,
    pub end: &'static str,
}

impl Layout {
    pub fn new(format: Format, base: Base, size: u32) -> Result<Self> {
        let (limit, [begin, between, open, separator, close, end]) = match format {
            Format::Jsonl => (u32::MAX, ["", "", "[", ", ", "]\n", ""]),
            Format::Json => (u32::MAX, ["[", ", ", "[", ", ", "]", "]\n"]),
            Format::Plain => (u32::MAX, ["", "", "", " ", "\n", ""]),
            Format::Csv => (u32::MAX, ["", "", "", ",", "\n", ""]),
            Format::Grid => (MAX_AS_GRID, ["", "\n", "", "", "", ""]),
            Format::Bytes => (MAX_AS_BYTES, [""; 6]),
        };
        if size > limit {
            return Err(Error::TooLarge(format!(
                "the format {format} stops at n = {limit}; plain has no limit"
            )));
        }
        Ok(Self { format, base, size, begin, between, open, separator, close, end })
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
        if self.format == Format::Grid {
            let (start, line) = (out.len(), rows.len() + 1);
            for _ in rows {
                out.resize(out.len() + rows.len(), b'.');
                out.push(b'\n');
            }
            for (column, &row) in rows.iter().enumerate() {
                out[start + (row as usize - 1) * line + column] = b'Q';
            }
            return;
        }
        out.extend_from_slice(self.open.as_bytes());
        for (column, &row) in rows.iter().enumerate() {
            if column > 0 {
                out.extend_from_slice(self.separator.as_bytes());
            }
            self.push_entry(row, out);
        }
        out.extend_from_slice(self.close.as_bytes());
    }

    /// Writes a listing of one solution, without holding all of its text.
    pub fn write_one(&self, rows: impl Iterator<Item = u32>, out: &mut dyn Write) -> Result<()> {
        const FLUSH_AT: usize = 1 << 16;
        let mut text = Vec::new();
        if self.format == Format::Grid {
            self.push_solution(&rows.collect::<Vec<_>>(), &mut text);
            text.drain(..self.between.len());
        } else {
            text.extend([self.begin, self.open].concat().bytes());
            for (column, row) in rows.enumerate() {
                if text.len() >= FLUSH_AT {
                    out.write_all(&text)?;
                    text.clear();
                }
                text.extend(self.separator.bytes().filter(|_| column > 0));
                self.push_entry(row, &mut text);
            }
            text.extend([self.close, self.end].concat().bytes());
        }
        out.write_all(&text)?;
        Ok(out.flush()?)
    }

    pub fn solution_len(&self) -> usize {
        let mut text = Vec::new();
        self.push_solution(&(1..=self.size).collect::<Vec<_>>(), &mut text);
        text.len()
    }
}
