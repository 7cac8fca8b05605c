//! Following the brackets through a file, and cutting it at them and at the ends of lines.

use std::mem::take;

use super::comments::{comment_start, kind_of_line, squares_in_brackets};
use super::label::{Label, holds_data};
use super::parts;
use super::piece::{Gap, PieceKind, Surroundings};
use super::queue::{PendingText, PieceQueue};
use crate::error::Result;
use crate::format::read::grid::Row;
use crate::format::read::text::{Fragment, malformed};
use crate::format::read::words::{is_digits, is_filler, words};

/// A list of boards of rows is three deep, and objects may wrap it.
const MAX_DEPTH: usize = 8;

/// One pair of brackets may hold a whole listing, as `[2 4 1 3; 3 1 4 2]` does. Past this length, its rows are handed
/// on before it closes.
const LONG_PENDING_TEXT: usize = 1 << 16;

/// A bracket that has not closed yet.
struct OpenBracket {
    bracket: char,
    line: u64,
    label: Label,
    has_inner_groups: bool,
    has_handed_on_rows: bool,
}

impl OpenBracket {
    /// The surroundings of one of several pieces inside this bracket.
    fn inside(&self) -> Surroundings {
        Surroundings { label: self.label.clone(), bracket: None, container: Some(self.bracket) }
    }
}

pub(super) struct Splitter {
    line: u64,
    open: Vec<OpenBracket>,
    /// The text since the last bracket or piece.
    pending: PendingText,
    /// The length at which to look for rows in it again.
    next_look: usize,
    is_in_comment: bool,
    /// Whether a group has closed on this line.
    follows_group: bool,
    pub queue: PieceQueue,
}

impl Splitter {
    pub fn new() -> Self {
        Self {
            line: 1,
            open: Vec::new(),
            pending: PendingText::default(),
            next_look: LONG_PENDING_TEXT,
            is_in_comment: false,
            follows_group: false,
            queue: PieceQueue::new(),
        }
    }

    /// Whether all that was fed has been read.
    pub fn is_at_rest(&self) -> bool {
        let is_between_groups = self.open.last().is_none_or(|group| group.has_inner_groups);
        is_between_groups
            && self.queue.pieces.is_empty()
            && self.pending.text.is_empty()
            && !self.is_in_comment
    }

    pub fn is_in_brackets(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn has_long_pending_text(&self) -> bool {
        self.pending.text.len() >= LONG_PENDING_TEXT
    }

    pub fn feed(&mut self, fragment: &Fragment<'_>) -> Result<()> {
        self.line = fragment.line;
        let mut text = if self.is_in_comment { "" } else { &*fragment.text };
        let is_whole_line = fragment.starts_line && fragment.ends_line && self.open.is_empty();
        // A listing of grids has many lines, and none of them has anything to split.
        if is_whole_line && Row::is_plain(text) && parts::rows_as_words(text).is_none() {
            self.push_line(text, PieceKind::Content);
            self.queue.widen_gap(Gap::Line);
            return Ok(());
        }
        if let Some(start) = comment_start(text) {
            (text, self.is_in_comment) = (&text[..start], true);
        }
        if is_whole_line {
            self.feed_line(text)?;
        } else {
            self.follow_brackets(text)?;
        }
        if fragment.ends_line {
            self.end_line();
        }
        if self.pending.text.len() >= self.next_look {
            self.hand_on_rows();
            self.next_look = LONG_PENDING_TEXT.max(2 * self.pending.text.len());
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        let Some(OpenBracket { bracket, line, .. }) = self.open.last() else { return Ok(()) };
        Err(malformed(self.line, format!("the file is cut off before the `{bracket}` of line {line} closes")))
    }

    /// A line outside brackets, without its comment.
    fn feed_line(&mut self, text: &str) -> Result<()> {
        if text.trim().is_empty() && !self.is_in_comment {
            self.queue.widen_gap(Gap::BlankLine);
        } else if text.chars().all(|mark| mark.is_whitespace() || ",;".contains(mark)) {
            // A comment, or an empty row of a spreadsheet.
            self.push_line("", PieceKind::Comment);
        } else if let Some(kind) = kind_of_line(text) {
            self.push_line(text, kind);
        } else {
            self.follow_brackets(squares_in_brackets(text).as_deref().unwrap_or(text))?;
        }
        Ok(())
    }

    fn push_line(&mut self, text: &str, kind: PieceKind) {
        self.queue.push(
            PendingText { line: self.line, text: text.to_owned() },
            kind,
            Surroundings::default(),
        );
    }

    fn follow_brackets(&mut self, mut rest: &str) -> Result<()> {
        while let Some(at) = next_bracket(rest) {
            let bracket = char::from(rest.as_bytes()[at]);
            self.add_text(&rest[..at]);
            rest = &rest[at + 1..];
            if let Some(after) = self.take_as_text(bracket, rest) {
                rest = after;
            } else if matches!(bracket, '[' | '(' | '{') {
                self.open_group(bracket)?;
            } else {
                self.close_group(bracket)?;
            }
        }
        self.add_text(rest);
        Ok(())
    }

    /// Some brackets are only text, as in `1)` or `np.int64(2)`. For those, this adds what they stand for to the
    /// pending text, and returns the text after them.
    fn take_as_text<'a>(&mut self, bracket: char, rest: &'a str) -> Option<&'a str> {
        // `1) 2 4 1 3`.
        if bracket == ')' && self.open.is_empty() {
            self.add_text(")");
            return Some(rest);
        }
        let closer = match bracket {
            '(' => ')',
            '[' => ']',
            _ => return None,
        };
        let (inside, after) = rest.split_at(next_bracket(rest)?);
        let after = after.strip_prefix(closer)?;
        let before = &self.pending.text;
        let is_index = bracket == '[' && is_digits(inside);
        let ends_label =
            self.open.is_empty() && after.trim_start().starts_with([':', '=']) && !holds_data(inside);
        let starts_line = self.open.is_empty() && !self.follows_group && before.trim().is_empty();
        if let Some(kept) = before_number_type(before) {
            self.pending.text.truncate(kept.len());
            self.add_text(inside);
        } else if ends_label || (is_index && before.ends_with(char::is_alphabetic)) {
            // `Time (ms):` or `solution[1]`.
            self.add_text(&format!("#{inside}"));
        } else if is_index
            && starts_line
            && words(after).next().is_some()
            && !after.trim_start().starts_with('(')
        {
            // R begins each line with `[1]`.
            self.add_text(&format!("{inside}:"));
        } else {
            return None;
        }
        Some(after)
    }

    fn add_text(&mut self, text: &str) {
        if self.pending.text.is_empty() {
            self.pending.line = self.line;
        }
        self.pending.text += text;
    }

    fn end_line(&mut self) {
        self.is_in_comment = false;
        match self.open.last() {
            None => {
                let pending = take(&mut self.pending);
                self.push_loose(pending);
                self.follows_group = false;
                self.queue.widen_gap(Gap::Line);
            }
            Some(group) if group.has_inner_groups && self.pending.text.chars().all(is_filler) => {
                self.pending.text.clear();
            }
            Some(_) => self.add_text("\n"),
        }
    }

    fn open_group(&mut self, bracket: char) -> Result<()> {
        if self.open.len() == MAX_DEPTH {
            return Err(malformed(self.line, "brackets are nested too deeply"));
        }
        let mut pending = take(&mut self.pending);
        let own = Label::new(&pending.text.split_off(self.label_start(&pending.text)));
        if let Some(outer) = self.open.last_mut().filter(|outer| !outer.has_inner_groups) {
            outer.has_inner_groups = true;
            self.queue.widen_gap(Gap::Container);
        }
        self.push_loose(pending);
        let label = match self.open.last() {
            Some(outer) if own.is_empty() => outer.label.clone(),
            _ => own,
        };
        self.open.push(OpenBracket {
            bracket,
            line: self.line,
            label,
            has_inner_groups: false,
            has_handed_on_rows: false,
        });
        Ok(())
    }

    /// Where, in the text before a bracket, the words that introduce it begin. The rest stands on its own.
    fn label_start(&self, text: &str) -> usize {
        let start = match self.open.last() {
            None => 0,
            // A serial number, as in `(1, [2, 4, 1, 3])`.
            Some(outer)
                if !outer.has_inner_groups && words(text).count() == 1 && words(text).all(is_digits) =>
            {
                0
            }
            Some(_) => text.rfind([',', ';']).map_or(0, |comma| comma + 1),
        };
        if holds_data(Label::split(&text[start..]).1) { text.len() } else { start }
    }

    fn close_group(&mut self, bracket: char) -> Result<()> {
        let pending = take(&mut self.pending);
        match self.open.last() {
            None => return Err(malformed(self.line, format!("this `{bracket}` closes nothing"))),
            Some(group) if group.has_inner_groups => {
                self.push_loose(pending);
                self.queue.widen_gap(Gap::Container);
            }
            Some(_) => self.push_innermost(pending),
        }
        self.open.pop();
        self.follows_group = true;
        Ok(())
    }

    /// All that the last open group holds.
    fn push_innermost(&mut self, pending: PendingText) {
        let [outer @ .., group] = &self.open[..] else { return };
        let mut inside = group.inside();
        if let Some(rows) = parts::rows_in_brackets(&pending.text) {
            if !group.has_handed_on_rows {
                self.queue.widen_gap(Gap::Container);
            }
            self.queue.push_parts(&pending, &rows, &inside);
            self.queue.widen_gap(Gap::Container);
        } else if parts::has_fields(&pending.text) {
            // The fields have names of their own, and the label may be a title: `Answer: 1 (Time: 0.1s)`.
            if outer.is_empty() && !group.label.is_empty() {
                let title = Surroundings { label: group.label.clone(), ..Surroundings::default() };
                self.queue.push(
                    PendingText { line: group.line, text: String::new() },
                    PieceKind::Comment,
                    title,
                );
            }
            self.queue.push_fields(&pending, &inside);
        } else {
            (inside.bracket, inside.container) =
                (Some(group.bracket), outer.last().map(|outer| outer.bracket));
            self.queue.push(pending, PieceKind::Content, inside);
        }
    }

    /// Hands on the complete rows inside the last open bracket. The last two rows stay, so that the rest of the text is
    /// split in the same way.
    fn hand_on_rows(&mut self) {
        let Some(group) = self.open.last_mut().filter(|group| !group.has_inner_groups) else { return };
        let rows = parts::rows_in_brackets(&self.pending.text).unwrap_or_default();
        let [whole @ .., kept, _] = &rows[..] else { return };
        if !std::mem::replace(&mut group.has_handed_on_rows, true) {
            self.queue.widen_gap(Gap::Container);
        }
        self.queue.push_parts(&self.pending, whole, &group.inside());
        let before_kept = &self.pending.text[..self.pending.offset_of(kept)];
        self.pending.skip(before_kept.trim_end_matches(['"', '\'', '|']).len());
    }

    /// Text that is outside all brackets, or between the groups in a container.
    fn push_loose(&mut self, pending: PendingText) {
        let is_full_stop = self.follows_group && self.open.is_empty() && pending.text.trim() == ".";
        if is_full_stop || pending.text.chars().all(is_filler) {
            return;
        }
        match self.open.last() {
            None => self.queue.push_bare(pending),
            Some(outer) if outer.bracket == '[' => self.queue.push_fields(&pending, &outer.inside()),
            // In a call such as `array1d(1..4, [2, 4, 1, 3])`, the label is not that of every argument.
            Some(outer) => {
                self.queue.push_fields(&pending, &Surroundings { label: Label::default(), ..outer.inside() });
            }
        }
    }
}

fn next_bracket(text: &str) -> Option<usize> {
    text.bytes().position(|byte| matches!(byte, b'[' | b'(' | b'{' | b']' | b')' | b'}'))
}

/// Python prints each number from NumPy as `np.int64(2)`. If the text ends in such a name, this is what precedes it.
fn before_number_type(text: &str) -> Option<&str> {
    let stem = text.trim_end_matches(|digit: char| digit.is_ascii_digit());
    ["np.int", "np.uint", "np.float"].iter().find_map(|name| stem.strip_suffix(name))
}
