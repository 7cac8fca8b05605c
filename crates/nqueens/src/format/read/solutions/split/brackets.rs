//! Following the brackets through a file, and cutting it into pieces at them and at the ends of lines.

use std::collections::VecDeque;

use super::comments::{comment_start, kind_of_line, squares_in_brackets};
use super::label::{Label, holds_data};
use super::parts;
use super::piece::{Gap, Kind, Piece, Setting, line_ends};
use crate::error::Result;
use crate::format::read::grid::Row;
use crate::format::read::text::{Stretch, malformed};
use crate::format::read::words::{is_digits, is_filler, words};

/// A list of boards of rows is three deep, and objects may wrap it.
const MAX_DEPTH: usize = 8;

/// A bracket that has not closed yet.
struct Group {
    bracket: char,
    label: Label,
    is_container: bool,
}

pub(super) struct Splitter {
    open: Vec<Group>,
    /// The text since the last bracket or piece, and the line on which it begins.
    text: String,
    text_line: u64,
    line: u64,
    gap: Gap,
    is_in_comment: bool,
    /// The last group on this line, outside all others. In `first: (1,3) (2,1)`, it hands its label on.
    neighbour: Option<Group>,
    pub pieces: VecDeque<Piece>,
}

impl Splitter {
    pub fn new() -> Self {
        Self {
            open: Vec::new(),
            text: String::new(),
            text_line: 1,
            line: 1,
            gap: Gap::Container,
            is_in_comment: false,
            neighbour: None,
            pieces: VecDeque::new(),
        }
    }

    /// If all that was fed has been handed on, whether a container is open.
    pub fn at_rest(&self) -> Option<bool> {
        let is_between_pieces = self.open.last().is_none_or(|group| group.is_container);
        let has_nothing = self.pieces.is_empty() && self.text.is_empty() && !self.is_in_comment;
        (is_between_pieces && has_nothing).then_some(!self.open.is_empty())
    }

    pub fn feed(&mut self, stretch: &Stretch<'_>) -> Result<()> {
        self.line = stretch.line;
        let mut text = if self.is_in_comment { "" } else { &*stretch.text };
        let is_whole_line = stretch.starts_line && stretch.ends_line && self.open.is_empty();
        // A listing of grids has many lines, and none of them has anything to split.
        if is_whole_line && Row::is_plain(text) && parts::rows_as_words(text).is_none() {
            self.push(self.line, Kind::Content, Setting::default(), text);
            self.widen_gap(Gap::Line);
            return Ok(());
        }
        if let Some(start) = comment_start(text) {
            (text, self.is_in_comment) = (&text[..start], true);
        }
        if !is_whole_line {
            self.follow_brackets(text)?;
        } else if text.trim().is_empty() && !self.is_in_comment {
            self.widen_gap(Gap::BlankLine);
        } else if words(text).next().is_none() && self.is_in_comment && !text.contains(['[', '(']) {
            self.push(self.line, Kind::Comment, Setting::default(), "");
        } else if let Some(kind) = kind_of_line(text) {
            self.push(self.line, kind, Setting::default(), text);
        } else {
            self.follow_brackets(squares_in_brackets(text).as_deref().unwrap_or(text))?;
        }
        if stretch.ends_line {
            self.end_line();
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        if self.open.is_empty() {
            Ok(())
        } else {
            Err(malformed(self.line, "the file is cut off inside brackets"))
        }
    }

    fn follow_brackets(&mut self, mut rest: &str) -> Result<()> {
        while let Some(at) = rest.find(['[', '(', '{', ']', ')', '}']) {
            let bracket = char::from(rest.as_bytes()[at]);
            self.add_text(&rest[..at]);
            rest = &rest[at + 1..];
            match bracket {
                '(' if self.drop_number_type(rest) => {
                    let (number, after) = rest.split_once(')').unwrap_or((rest, ""));
                    self.add_text(number);
                    rest = after;
                }
                '[' | '(' | '{' => self.open_group(bracket)?,
                // As in `1) 2 4 1 3`.
                ')' if self.open.is_empty() => self.add_text(")"),
                _ => self.close_group(bracket)?,
            }
        }
        self.add_text(rest);
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if self.text.is_empty() {
            self.text_line = self.line;
        }
        self.text += text;
    }

    /// Python prints each number from NumPy as `np.int64(2)`. If the text ends in such a name, this drops it.
    fn drop_number_type(&mut self, rest: &str) -> bool {
        let stem = self.text.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let before = ["np.int", "np.uint", "np.float"].iter().find_map(|name| stem.strip_suffix(name));
        let len = before.filter(|_| rest.contains(')')).map(str::len);
        len.inspect(|&len| self.text.truncate(len)).is_some()
    }

    fn end_line(&mut self) {
        self.is_in_comment = false;
        if self.open.is_empty() {
            let text = std::mem::take(&mut self.text);
            self.push_loose(text);
            self.neighbour = None;
            self.widen_gap(Gap::Line);
        } else if self.open.last().is_some_and(|group| group.is_container) && self.text.chars().all(is_filler)
        {
            self.text.clear();
        } else {
            self.add_text("\n");
        }
    }

    fn open_group(&mut self, bracket: char) -> Result<()> {
        if self.open.len() == MAX_DEPTH {
            return Err(malformed(self.line, "brackets are nested too deeply"));
        }
        let is_first_inside =
            self.open.last_mut().is_some_and(|outer| !std::mem::replace(&mut outer.is_container, true));
        if is_first_inside {
            self.widen_gap(Gap::Container);
        }
        let text = std::mem::take(&mut self.text);
        let (loose, label) = self.split_off_label(&text, is_first_inside);
        self.push_loose(loose.to_owned());
        let inherited = self.open.last().or(self.neighbour.as_ref().filter(|last| last.bracket == bracket));
        let label = match (Label::new(label), inherited) {
            (own, Some(group)) if own.is_empty() => group.label.clone(),
            (own, _) => own,
        };
        self.open.push(Group { bracket, label, is_container: false });
        Ok(())
    }

    /// Parts the text before a bracket into what stands on its own, and what introduces the bracket.
    fn split_off_label<'a>(&self, text: &'a str, is_first_inside: bool) -> (&'a str, &'a str) {
        // As in `(1, [2, 4, 1, 3])`.
        let is_serial_number = is_first_inside && words(text).count() == 1 && words(text).all(is_digits);
        let start = match text.rfind(',') {
            Some(comma) if !self.open.is_empty() && !is_serial_number => comma + 1,
            _ => 0,
        };
        let label = &text[start..];
        if holds_data(Label::split(label).1) { (text, "") } else { (&text[..start], label) }
    }

    fn close_group(&mut self, bracket: char) -> Result<()> {
        let mut text = std::mem::take(&mut self.text);
        if self.open.last().is_some_and(|group| group.is_container) {
            self.push_loose(std::mem::take(&mut text));
        }
        let group = self
            .open
            .pop()
            .ok_or_else(|| malformed(self.line, format!("this `{bracket}` closes nothing")))?;
        if group.is_container {
            self.widen_gap(Gap::Container);
        } else {
            self.push_innermost(text, &group);
        }
        if self.open.is_empty() {
            self.neighbour = Some(group);
        }
        Ok(())
    }

    fn push_innermost(&mut self, text: String, group: &Group) {
        let inside = Setting { label: group.label.clone(), bracket: None, container: Some(group.bracket) };
        if text.contains([':', '=']) && !parts::is_keyed(&text) {
            self.push_fields(&text, &inside);
        } else if let Some(rows) = parts::rows(&text, true) {
            self.widen_gap(Gap::Container);
            self.push_parts(&text, &rows, &inside);
            self.widen_gap(Gap::Container);
        } else {
            let container = self.open.last().map(|outer| outer.bracket);
            self.push_whole(text, Setting { bracket: Some(group.bracket), container, ..inside });
        }
    }

    /// Text that is outside all brackets, or between the groups in a container.
    fn push_loose(&mut self, text: String) {
        // The commas between groups, or the full stop after one.
        let is_punctuation = text.chars().all(is_filler) || self.neighbour.is_some() && text.trim() == ".";
        match self.open.last() {
            _ if is_punctuation => {}
            Some(outer) => {
                // In a call such as `array1d(1..4, [2, 4, 1, 3])`, the label is not that of every argument.
                let label = if outer.bracket == '[' { outer.label.clone() } else { Label::default() };
                self.push_fields(&text, &Setting { label, bracket: None, container: Some(outer.bracket) });
            }
            None => {
                let (label, rest) = Label::split(&text);
                let setting = Setting { label, ..Setting::default() };
                match parts::rows(rest, false) {
                    Some(rows) => self.push_parts(&text, &rows, &setting),
                    None if rest.len() == text.len() => self.push_whole(text, setting),
                    None => self.push_parts(&text, &[rest], &setting),
                }
            }
        }
    }

    fn push_fields(&mut self, text: &str, inside: &Setting) {
        for field in parts::fields(text).into_iter().filter(|field| !field.chars().all(is_filler)) {
            let (label, value) = Label::split(field.trim_start_matches(is_filler));
            let label = if label.is_empty() { inside.label.clone() } else { label };
            self.push_parts(text, &[value], &Setting { label, ..*inside });
        }
    }

    /// `parts` are slices of `text`, in order, and that began on `text_line`.
    fn push_parts(&mut self, text: &str, parts: &[&str], setting: &Setting) {
        let (mut line, mut counted) = (self.text_line, 0);
        for part in parts {
            let start = part.trim_start().as_ptr().addr() - text.as_ptr().addr();
            line += line_ends(&text[counted..start]);
            counted = start;
            self.push(line, Kind::Content, setting.clone(), part);
        }
    }

    /// The text began on `text_line`. It may be a solution of millions of rows, so it is not copied.
    fn push_whole(&mut self, mut text: String, setting: Setting) {
        let start = text.len() - text.trim_start().len();
        let line = if start == text.len() { self.line } else { self.text_line + line_ends(&text[..start]) };
        text.drain(..start);
        text.truncate(text.trim_end().len());
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        self.pieces.push_back(Piece { line, kind: Kind::Content, setting, gap, text });
    }

    fn push(&mut self, line: u64, kind: Kind, setting: Setting, text: &str) {
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        self.pieces.push_back(Piece { line, kind, setting, gap, text: text.trim().to_owned() });
    }

    fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }
}
