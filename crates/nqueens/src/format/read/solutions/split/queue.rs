//! The text between two brackets or line ends, as pieces that wait to be read.

use std::collections::VecDeque;

use super::label::Label;
use super::parts;
use super::piece::{Gap, Piece, PieceKind, Surroundings};
use crate::format::read::text::line_ends;
use crate::format::read::words::{is_filler, parts_words};

/// Text that may run over several lines, and the first of those.
#[derive(Default)]
pub(super) struct PendingText {
    pub line: u64,
    pub text: String,
}

impl PendingText {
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

pub(super) struct PieceQueue {
    pub pieces: VecDeque<Piece>,
    /// The gap before the next piece.
    gap: Gap,
}

impl PieceQueue {
    pub fn new() -> Self {
        Self { pieces: VecDeque::new(), gap: Gap::Container }
    }

    pub fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// The pending text as one piece. It may be a solution of millions of rows, so it is not copied.
    pub fn push(&mut self, mut pending: PendingText, kind: PieceKind, surroundings: Surroundings) {
        let is_indented = pending.text.starts_with(parts_words);
        pending.text.truncate(pending.text.trim_end().len());
        pending.skip(pending.text.len() - pending.text.trim_start().len());
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        self.pieces.push_back(Piece {
            line: pending.line,
            kind,
            surroundings,
            gap,
            is_indented,
            text: pending.text,
        });
    }

    /// `parts` are slices of the pending text, in order.
    pub fn push_parts(&mut self, pending: &PendingText, parts: &[&str], surroundings: &Surroundings) {
        let (mut line, mut counted) = (pending.line, 0);
        for part in parts {
            let start = pending.offset_of(part);
            line += line_ends(&pending.text[counted..start]);
            counted = start;
            self.push(
                PendingText { line, text: (*part).to_owned() },
                PieceKind::Content,
                surroundings.clone(),
            );
        }
    }

    /// Text outside all brackets, which may have a label and several rows.
    pub fn push_bare(&mut self, pending: PendingText) {
        let (label, rest) = Label::split(&pending.text);
        let surroundings = Surroundings { label, ..Surroundings::default() };
        match parts::rows_of_line(rest) {
            Some(rows) => self.push_parts(&pending, &rows, &surroundings),
            None if rest.len() < pending.text.len() => self.push_parts(&pending, &[rest], &surroundings),
            None => self.push(pending, PieceKind::Content, surroundings),
        }
    }

    /// A field without a name has the label of `surroundings`.
    pub fn push_fields(&mut self, pending: &PendingText, surroundings: &Surroundings) {
        let mut line = pending.line;
        for text in parts::fields(&pending.text) {
            let field = PendingText { line, text: text.to_owned() };
            line += line_ends(text);
            if !text.chars().all(is_filler) {
                let (name, value) = Label::split(field.text.trim_start_matches(is_filler));
                let label = if name.is_empty() { surroundings.label.clone() } else { name };
                self.push_parts(&field, &[value], &Surroundings { label, ..*surroundings });
            }
        }
    }
}
