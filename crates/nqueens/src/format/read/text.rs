//! Bytes as lines of text, for every reader.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::advice::Advice;
use crate::error::{Error, Result};
use crate::limits::{MAX_CHECKED, MAX_PUZZLE_BYTES};
use crate::machine::ensure_room;

/// Returns the error that this line is malformed. The problem is given as to `format!`.
macro_rules! refuse {
    ($line:expr, $($problem:tt)+) => {
        return Err($crate::format::read::text::malformed($line, format!($($problem)+)))
    };
}
pub(super) use refuse;

/// A whole listing in JSON may be one line. Past this length, a line is handed out in fragments.
const LONG_LINE: usize = 1 << 16;

/// A word is held whole. The longest that makes sense is a puzzle in FEN.
const LONGEST_WORD: usize = MAX_PUZZLE_BYTES;

/// A buffer that has grown past this gives the rest back, for the work on later lines.
pub(super) const KEPT_BYTES: usize = 1 << 20;

const ESCAPE: u8 = 0x1b;

/// A stream of UTF-8, decoded from whatever a byte-order mark announces, with any kind of line end.
pub(super) struct Text<R> {
    bytes: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    held: Vec<u8>,
    /// The line of the next byte.
    line: u64,
    is_within_line: bool,
    /// The last line ended in `\r`, so a `\n` belongs to it.
    follows_return: bool,
}

/// A line without its line end, or a part of a long line.
pub(super) struct Fragment<'a> {
    pub line: u64,
    pub text: Cow<'a, str>,
    pub starts_line: bool,
    pub ends_line: bool,
}

impl<R: Read> Text<R> {
    pub fn new(input: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(input);
        let bytes = BufReader::with_capacity(1 << 16, decoded);
        Self { bytes, held: Vec::new(), line: 1, is_within_line: false, follows_return: false }
    }

    pub fn next(&mut self) -> Result<Option<Fragment<'_>>> {
        let (line, starts_line) = (self.line, !self.is_within_line);
        self.held.clear();
        self.held.shrink_to(KEPT_BYTES);
        let ends_line = match self.hold_until_stop()? {
            None if starts_line && self.held.is_empty() => return Ok(None),
            None => true,
            Some(end @ (b'\n' | b'\r')) => {
                self.follows_return = end == b'\r';
                true
            }
            Some(last @ (b'\t' | b' '..)) => {
                self.held.push(last);
                false
            }
            Some(ESCAPE) => refuse!(line, "this has a terminal's colour codes; print it without colour"),
            Some(_) => refuse!(line, "this is binary data, not text"),
        };
        self.is_within_line = !ends_line;
        self.line += u64::from(ends_line);
        Ok(Some(Fragment { line, text: String::from_utf8_lossy(&self.held), starts_line, ends_line }))
    }

    /// Holds the bytes up to a control character, or to the end of a fragment, and returns that one.
    fn hold_until_stop(&mut self) -> Result<Option<u8>> {
        let (mut counted, mut is_in_string) = (0, false);
        loop {
            let at_hand = match self.bytes.fill_buf() {
                Ok([]) => return Ok(None),
                Ok(at_hand) => at_hand,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            };
            if std::mem::take(&mut self.follows_return) && at_hand[0] == b'\n' {
                self.bytes.consume(1);
                continue;
            }
            let len = if self.held.len() < LONG_LINE && !self.is_within_line {
                at_hand.iter().position(|&byte| byte < b' ' && byte != b'\t')
            } else {
                is_in_string ^= self.held[counted..].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
                counted = self.held.len();
                end_of_fragment(at_hand, is_in_string, self.held.len() >= 2 * LONG_LINE)
            };
            let len = len.unwrap_or(at_hand.len());
            let stop = at_hand.get(len).copied();
            if self.held.len() + len > LONGEST_WORD {
                refuse!(self.line, "a word goes up to {} MiB", LONGEST_WORD >> 20);
            }
            self.held.try_reserve(len + 1).map_err(|_| no_memory(self.line))?;
            self.held.extend_from_slice(&at_hand[..len]);
            self.bytes.consume(len + usize::from(stop.is_some()));
            if stop.is_some() {
                return Ok(stop);
            }
        }
    }

    /// Passes over the rest of a line in which [`Self::next`] has failed. Returns false if that is longer than `most`
    /// bytes.
    pub fn skip_line(&mut self, most: usize) -> Result<bool> {
        let mut skipped = 0;
        while skipped <= most {
            let at_hand = match self.bytes.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                at_hand => at_hand?,
            };
            let len = at_hand.iter().position(|byte| b"\n\r".contains(byte)).unwrap_or(at_hand.len());
            self.bytes.consume(len);
            if len == 0 {
                // Only the line end is left, and this knows its kinds.
                self.next()?;
                return Ok(true);
            }
            skipped += len;
        }
        Ok(false)
    }

    /// The bytes that come next, as far as they have been read.
    pub fn at_hand(&mut self) -> &[u8] {
        if self.follows_return && self.bytes.buffer().first() == Some(&b'\n') {
            self.follows_return = false;
            self.bytes.consume(1);
        }
        self.bytes.buffer()
    }

    pub fn is_within_line(&self) -> bool {
        self.is_within_line
    }

    /// Steps over `len` bytes of [`Self::at_hand`], of which only the last may be `\n`, and returns their line.
    pub fn step_over(&mut self, len: usize) -> u64 {
        let line = self.line;
        self.is_within_line = self.bytes.buffer()[len - 1] != b'\n';
        self.line += u64::from(!self.is_within_line);
        self.follows_return = false;
        self.bytes.consume(len);
        line
    }
}

/// A long line stops at each closing bracket, and if it `has_no_brackets`, between two words. A string stays whole.
fn end_of_fragment(bytes: &[u8], mut is_in_string: bool, has_no_brackets: bool) -> Option<usize> {
    bytes.iter().position(|&byte| {
        is_in_string ^= byte == b'"';
        match byte {
            b']' | b')' | b'}' => !is_in_string,
            b' ' | b'\t' | b',' | b';' => has_no_brackets && !is_in_string,
            _ => byte < b' ',
        }
    })
}

impl Fragment<'_> {
    /// Adds it to a text that may grow as long as a puzzle. Fails where that would abort the process.
    pub fn append_to(&self, text: &mut String) -> Result<()> {
        text.try_reserve(self.text.len() + 1).map_err(|_| no_memory(self.line))?;
        text.push_str(&self.text);
        Ok(())
    }
}

/// It names the line, so that a batch can go on with the next.
fn no_memory(line: u64) -> Error {
    malformed(line, "not enough memory to hold so long a text")
}

/// Call this before adding to `len` cells or queens of a solution, which take `bytes` each.
#[inline]
pub(super) fn ensure_room_for_more(len: usize, bytes: usize, line: u64) -> Result<()> {
    match len {
        ..LONG_LINE => Ok(()),
        _ if len >= MAX_CHECKED as usize => refuse!(line, "a solution goes up to n = {MAX_CHECKED}"),
        // What holds them is about to double.
        _ if len.is_power_of_two() => ensure_room(len as u64 * bytes as u64, "reading on"),
        _ => Ok(()),
    }
}

pub(super) fn line_ends(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u64
}

/// The start of a piece of input, fit for a message.
pub(super) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}

pub(super) fn malformed(line: u64, problem: impl Into<String>) -> Error {
    Error::Malformed { line, problem: problem.into(), advice: None }
}

pub(super) fn malformed_advising(line: u64, problem: impl Into<String>, advice: Advice) -> Error {
    Error::Malformed { line, problem: problem.into(), advice: Some(advice) }
}
