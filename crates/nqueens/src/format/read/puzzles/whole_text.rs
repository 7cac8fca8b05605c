//! Reading the text of one puzzle, and no further than a puzzle can go.

use std::io::Read;

use super::csplib;
use super::line::lines;
use crate::error::{Error, Result};
use crate::format::read::comments;
use crate::format::read::text::{Text, malformed, refuse};
use crate::limits::{MAX_PUZZLE_BYTES, MAX_PUZZLE_LINES};

/// More than the size, the axes and the legend of any picture take.
const SPARE_LINES: usize = 1000;

/// The text, with `\n` after each line.
pub(super) struct WholeText {
    pub text: String,
    /// Why the reading ended early, if it did. The text is then no puzzle, and may show an earlier fault.
    pub cut_off: Option<Error>,
}

pub(super) fn read(input: impl Read) -> Result<WholeText> {
    let (mut input, mut text) = (Text::new(input), String::new());
    let (mut dimensions, mut line_start) = (Dimensions::default(), 0);
    while let Some(fragment) = input.next()? {
        let line = fragment.line;
        if text.len() + fragment.text.len() > MAX_PUZZLE_BYTES || line > MAX_PUZZLE_LINES {
            let mebibytes = MAX_PUZZLE_BYTES >> 20;
            refuse!(line, "a puzzle goes up to {mebibytes} MiB and {MAX_PUZZLE_LINES} lines");
        }
        fragment.append_to(&mut text)?;
        if fragment.ends_line {
            dimensions.add(&text[line_start..]);
            text.push('\n');
            line_start = text.len();
        }
        if dimensions.is_too_tall() {
            return Ok(WholeText {
                text,
                cut_off: Some(malformed(line, "no board so narrow has so many rows")),
            });
        }
    }
    Ok(WholeText { text, cut_off: None })
}

/// The height and the width of the lines so far.
#[derive(Default)]
struct Dimensions {
    /// The lines that are no comments.
    height: usize,
    width: usize,
    /// Whether it is in JSON or in the syntax of CSPLib, where a line may end anywhere.
    is_free_form: bool,
}

impl Dimensions {
    fn add(&mut self, line: &str) {
        if self.is_free_form {
            return;
        }
        self.width = self.width.max(line.len());
        if let [code] = lines(line, &comments::IN_PUZZLES)[..] {
            self.height += 1;
            self.is_free_form = csplib::recognises(&code) || code.text.trim_start().starts_with('[');
        }
    }

    /// A board is as tall as it is wide, or twice that with a rule under each row.
    fn is_too_tall(&self) -> bool {
        !self.is_free_form && self.height > 2 * self.width + SPARE_LINES
    }
}
