//! A file in which each line is a text of its own.

use std::io::Read;

use super::text::{KEPT_BYTES, Text, malformed};
use crate::error::{Error, Result};
use crate::limits::MAX_PUZZLE_BYTES;

/// The lines of a file, each with its number.
///
/// A bad line gives [`Error::Malformed`], and the reading goes on. It ends at any other error, and at a line that is
/// longer than [`MAX_PUZZLE_BYTES`].
#[allow(missing_debug_implementations, reason = "it is no part of the API")]
pub struct Lines<R> {
    /// `None` at the end.
    text: Option<Text<R>>,
    line: String,
    /// What a line holds, for messages.
    what: &'static str,
}

impl<R: Read> Lines<R> {
    /// `what` is on each line, such as "a puzzle".
    pub fn new(input: R, what: &'static str) -> Self {
        Self { text: Some(Text::new(input)), line: String::new(), what }
    }

    /// # Errors
    /// See [`Lines`].
    pub fn read(&mut self) -> Result<Option<(u64, &str)>> {
        let line = self.read_line();
        self.text.take_if(|_| !matches!(line, Ok(Some(_)) | Err(Error::Malformed { .. })));
        Ok(line?.map(|line| (line, self.line.as_str())))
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
                    break (
                        fragment.line,
                        format!("{} goes up to {} MiB", self.what, MAX_PUZZLE_BYTES >> 20),
                    );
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
