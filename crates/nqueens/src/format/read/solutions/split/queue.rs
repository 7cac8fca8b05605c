//! The text between two brackets or line ends, as pieces that wait to be read.

use std::collections::VecDeque;

use super::label::Label;
use super::parts;
use super::piece::{Gap, Kind, Piece, Setting};
use crate::format::read::text::line_ends;
use crate::format::read::words::{is_filler, parts_words};

/// Text that may run over several lines, and the first of those.
#[derive(Default)]
pub(super) struct Passage {
    pub line: u64,
    pub text: String,
}

impl Passage {
    /// Where a slice of the text begins in it.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Drops the start of the text.
    pub fn skip(&mut self, len: usize) {
        self.line += line_ends(&self.text[..len]);
        self.text.drain(..len);
    }
}

pub(super) struct Queue {
    pub pieces: VecDeque<Piece>,
    /// The one before the next piece.
    gap: Gap,
}

impl Queue {
    pub fn new() -> Self {
        Self { pieces: VecDeque::new(), gap: Gap::Container }
    }

    pub fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// The passage as one piece. It may be a solution of millions of rows, so it is not copied.
    pub fn push(&mut self, mut passage: Passage, kind: Kind, setting: Setting) {
        let is_indented = passage.text.starts_with(parts_words);
        passage.text.truncate(passage.text.trim_end().len());
        passage.skip(passage.text.len() - passage.text.trim_start().len());
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        self.pieces.push_back(Piece {
            line: passage.line,
            kind,
            setting,
            gap,
            is_indented,
            text: passage.text,
        });
    }

    /// `parts` are slices of the passage, in order.
    pub fn push_parts(&mut self, passage: &Passage, parts: &[&str], setting: &Setting) {
        let (mut line, mut counted) = (passage.line, 0);
        for part in parts {
            let start = passage.offset_of(part);
            line += line_ends(&passage.text[counted..start]);
            counted = start;
            self.push(Passage { line, text: (*part).to_owned() }, Kind::Content, setting.clone());
        }
    }

    /// Text outside all brackets, which may have a label and several rows.
    pub fn push_bare(&mut self, passage: Passage) {
        let (label, rest) = Label::split(&passage.text);
        let setting = Setting { label, ..Setting::default() };
        match parts::rows_of_line(rest) {
            Some(rows) => self.push_parts(&passage, &rows, &setting),
            None if rest.len() < passage.text.len() => self.push_parts(&passage, &[rest], &setting),
            None => self.push(passage, Kind::Content, setting),
        }
    }

    /// A field without a name has the label of `setting`.
    pub fn push_fields(&mut self, passage: &Passage, setting: &Setting) {
        let mut line = passage.line;
        for text in parts::fields(&passage.text) {
            let field = Passage { line, text: text.to_owned() };
            line += line_ends(text);
            if !text.chars().all(is_filler) {
                let (name, value) = Label::split(field.text.trim_start_matches(is_filler));
                let label = if name.is_empty() { setting.label.clone() } else { name };
                self.push_parts(&field, &[value], &Setting { label, ..*setting });
            }
        }
    }
}
