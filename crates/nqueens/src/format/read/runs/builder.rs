//! Gathering cells, words and punctuation into runs.

use std::collections::VecDeque;
use std::mem::{replace, take};

use super::label::{Label, Name};
use super::run::{Break, Gap, Kind, Run, Separator};
use crate::error::Error;
use crate::format::read::cells::{BLANK, Cell, SMALLEST_SOLVABLE};
use crate::format::read::text::{ensure_room_for_more, malformed};

/// A list of boards of rows is three deep, and objects and strings may wrap it.
const MOST_BRACKETS: usize = 12;

/// Of the words before a run, about so many bytes are kept.
const KEPT_TEXT: usize = 200;

#[derive(Default)]
pub struct Builder {
    pub line: u64,
    /// The first thing that was wrong. Whoever feeds the builder stops at that.
    pub error: Option<Error>,
    pub finished: VecDeque<Run>,
    /// The run that is being built. Its gap and its words come before its first cell.
    pub run: Run,
    pub label: Label,
    /// Those that are open, each with its line and the label outside it.
    brackets: Vec<(char, u64, Label)>,
    is_bracket_empty: bool,
    /// The last words, until it is known whether they are a label or only text.
    next_label: Option<Label>,
    /// What has come since the last cell or word.
    pub separator: Separator,
    spaces: usize,
    has_blank_cell: bool,
    /// The spaces after the run's first cell, and the most after any later one.
    first_spaces: usize,
    most_spaces: usize,
}

impl Builder {
    pub fn innermost_bracket(&self) -> Option<char> {
        self.brackets.last().map(|open| open.0)
    }

    /// A string is read like a file, so its text is outside brackets too.
    pub fn is_outside_brackets(&self) -> bool {
        matches!(self.innermost_bracket(), None | Some('"'))
    }

    pub fn is_between_runs(&self) -> bool {
        self.run.cells.is_empty() && self.run.words.is_empty()
    }

    #[inline(always)]
    pub fn separate(&mut self, separator: Separator) {
        match separator {
            Separator::Comma | Separator::Semicolon => {
                let starts_line = self.run.gap.ends_line() && self.is_between_runs();
                self.has_blank_cell |= self.separator == separator || starts_line;
                if self.run.cells.is_empty() {
                    self.end_run();
                }
            }
            Separator::Bar if self.separator == separator && self.spaces > 0 => self.add_blank_cell(),
            Separator::Colon if self.use_words_as_label() => self.widen_gap(Break::Label),
            _ => {}
        }
        self.spaces = if separator == Separator::Space { self.spaces + 1 } else { 0 };
        self.separator = self.separator.max(separator);
    }

    /// `follower` tells what stands after the cell.
    #[inline]
    pub fn add_cell(&mut self, cell: Cell, follower: impl FnOnce() -> Separator) {
        if take(&mut self.has_blank_cell) {
            self.add_blank_cell();
        }
        let usual = self.run.separator;
        match self.run.cells.len() {
            0 | 1 => {}
            // `1: 2 4 …` begins with a serial number. `1: 2, 2: 4` has pairs, since its colon comes again.
            2 if self.separator != usual && usual != Separator::Joiner && follower() != usual => {
                self.split_run();
            }
            _ if self.separator != usual || self.starts_next_board(cell) => self.end_run(),
            _ => self.most_spaces = self.most_spaces.max(self.spaces),
        }
        match self.run.cells.len() {
            0 => self.begin_run(),
            1 => (self.run.separator, self.first_spaces, self.most_spaces) = (self.separator, self.spaces, 0),
            len if let Err(error) = ensure_room_for_more(len, size_of::<Cell>(), self.run.line) => {
                return self.fail(error);
            }
            _ => {}
        }
        self.run.cells.push(cell);
        (self.run.last_line, self.separator, self.spaces) = (self.line, Separator::None, 0);
    }

    pub fn add_odd_cell(&mut self, word: &str, follower: Separator) {
        self.add_cell(Cell::Odd, || follower);
        if self.run.odd.is_empty() {
            self.run.odd = word.into();
        }
    }

    /// The cells of one word. `odd` is that word, if it is needed.
    pub fn add_whole_run(&mut self, kind: Kind, cells: impl IntoIterator<Item = Cell>, odd: &str) {
        self.end_cells();
        self.begin_run();
        (self.run.kind, self.run.cells, self.run.odd) = (kind, Vec::from_iter(cells), odd.into());
        (self.separator, self.spaces, self.has_blank_cell) = (Separator::None, 0, false);
        self.end_run();
    }

    /// Spreadsheets leave a cell blank, and passing over it would shift every later queen.
    #[cold]
    fn add_blank_cell(&mut self) {
        let separator = self.separator;
        self.add_cell(BLANK, || separator);
        self.separator = separator;
    }

    pub fn add_word(&mut self, word: &str) {
        self.end_cells();
        let is_adjacent =
            self.run.words.is_empty() && !self.run.gap.ends_line() && self.separator <= Separator::Tab;
        if let Some(before) =
            self.finished.back_mut().filter(|before| is_adjacent && before.depth == self.brackets.len())
        {
            before.follower = Separator::Word;
        }
        if self.next_label.is_none() {
            self.begin_run();
        }
        let (label, name) = (self.next_label.get_or_insert_default(), Name::of(word));
        // A time or a sign names nothing.
        if !name.is_empty() {
            (label.name, label.words) = (name, label.words + 1);
        }
        if self.run.words.len() < KEPT_TEXT {
            self.run.words.extend([&word[..word.floor_char_boundary(KEPT_TEXT)], " "]);
        }
        (self.separator, self.spaces, self.has_blank_cell) = (Separator::None, 0, false);
    }

    pub fn open(&mut self, bracket: char) {
        if self.brackets.len() == MOST_BRACKETS {
            self.fail(malformed(self.line, "brackets are nested too deeply"));
        }
        self.end_cells();
        self.use_words_as_label();
        self.brackets.push((bracket, self.line, self.label));
        self.label.bracket.get_or_insert(bracket);
        self.label.brackets += 1;
        if bracket == '"' {
            self.label.key = self.label.name;
        }
        (self.is_bracket_empty, self.has_blank_cell) = (true, false);
    }

    pub fn close(&mut self, bracket: char) {
        if self.is_bracket_empty {
            self.begin_run();
            self.run.kind = Kind::EmptyBrackets;
        }
        self.end_run();
        match self.brackets.pop_if(|open| (open.0 == '"') == (bracket == '"')) {
            Some((.., label)) => self.label = label,
            None if bracket == '"' => self.end_file(),
            None => self.fail(malformed(self.line, format!("this `{bracket}` closes nothing"))),
        }
        self.run.gap = Gap { depth: self.run.gap.depth.min(self.brackets.len()), ..Gap::default() };
        (self.separator, self.has_blank_cell) = (Separator::None, false);
    }

    pub fn end_line(&mut self, is_blank: bool) {
        if !self.is_outside_brackets() {
            return self.separate(Separator::Space);
        }
        self.end_run();
        self.widen_gap(if is_blank { Break::BlankLine } else { Break::Line });
        self.label = Label { key: self.label.key, ..Label::default() };
        (self.separator, self.spaces, self.has_blank_cell) = (Separator::None, 0, false);
    }

    /// A whole line that has no cells to read.
    pub fn add_line(&mut self, kind: Kind) {
        self.begin_run();
        self.run.kind = kind;
        self.end_line(false);
    }

    pub fn end_file(&mut self) {
        if let Some((bracket, line, _)) = self.brackets.last() {
            let problem = format!("the text is cut short before the `{bracket}` of line {line} closes");
            self.fail(malformed(self.line, problem));
        }
    }

    pub fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    /// Ends the run if it has cells. Words alone wait, since they may be the label of the next cells.
    pub fn end_cells(&mut self) {
        if !self.run.cells.is_empty() {
            self.end_run();
        }
    }

    /// Ends the run, unless there is nothing to it. A label whose value is missing is something.
    fn end_run(&mut self) {
        if self.run.cells.is_empty() && self.next_label.take().is_none() && self.run.kind == Kind::Plain {
            if self.run.words.is_empty() {
                return;
            }
            self.begin_run();
        }
        let gap = Gap { depth: self.brackets.len(), ..Gap::default() };
        let mut run = replace(&mut self.run, Run { gap, ..Run::default() });
        run.follower = if run.cells.is_empty() { take(&mut self.separator) } else { self.separator };
        // `. . Q . | 3`, or `3 . . Q . 3`.
        if let Some(row) = self.finished.back_mut().filter(|row| row.is_numbered_by(&run)) {
            return row.serial = row.serial.or(run.lone_number());
        }
        self.find_serial_number(&mut run);
        match ensure_room_for_more(self.finished.len(), 4 * size_of::<Run>(), run.line) {
            Ok(()) => self.finished.push_back(run),
            Err(error) => self.fail(error),
        }
    }

    fn begin_run(&mut self) {
        let follows_words = self.use_words_as_label();
        let run = &mut self.run;
        run.is_value = !follows_words && matches!(self.separator, Separator::Colon | Separator::Point);
        (run.line, run.last_line, run.label) = (self.line, self.line, self.label);
        (run.depth, run.gap.spaces, self.is_bracket_empty) = (self.brackets.len(), self.spaces, false);
    }

    /// Returns whether there were any.
    fn use_words_as_label(&mut self) -> bool {
        let next = self.next_label.take();
        let key = self.label.key;
        self.label = next.filter(|label| label.words > 0).map_or(self.label, |label| Label { key, ..label });
        next.is_some()
    }

    fn widen_gap(&mut self, to: Break) {
        self.run.gap.strongest = self.run.gap.strongest.max(to);
    }

    /// Ends the run before its last cell.
    fn split_run(&mut self) {
        let (last, odd) = (self.run.cells.pop(), self.run.odd.clone());
        let next_separator = replace(&mut self.separator, take(&mut self.run.separator));
        self.end_run();
        self.begin_run();
        self.run.cells.extend(last);
        (self.run.odd, self.separator) = (odd, next_separator);
    }

    /// Boards that stand side by side have a wide gap between them, or the number of the row again.
    #[inline]
    fn starts_next_board(&self, next: Cell) -> bool {
        let [first, rest @ ..] = &self.run.cells[..] else { return false };
        if self.separator == Separator::Space && self.spaces >= self.first_spaces + 2 {
            return rest.len() > 1 && rest.iter().all(|cell| cell.square().is_some());
        }
        next == *first && !first.is_mark() && rest.len() > 1 && rest.iter().all(|cell| cell.is_mark())
    }

    /// A number that leads a run is its serial number, if it stands apart.
    fn find_serial_number(&mut self, run: &mut Run) {
        // In `3    2 4 1 3`, it was taken for the first cell.
        let is_set_apart = run.separator == Separator::Space && self.first_spaces >= self.most_spaces + 2;
        if is_set_apart && run.cells.len() > SMALLEST_SOLVABLE && run.cells[0].number().is_some() {
            run.serial = run.cells.remove(0).number();
        }
        // In `3: 2 4 1 3`, it was taken for a run of its own.
        if let Some(before) = self.finished.pop_back_if(|before| is_serial_number(before, run)) {
            (run.serial, run.line, run.gap) = (before.lone_number(), before.line, before.gap);
            run.words = before.words + &run.words;
        }
    }
}

/// Whether the run `before` is only the number of the `next`.
fn is_serial_number(before: &Run, next: &Run) -> bool {
    if before.lone_number().is_none() || before.depth != next.gap.depth {
        return false;
    }
    // `1. Queen at (2, 1)`.
    if before.gap.ends_line() && before.follower == Separator::Point && !next.gap.ends_line() {
        return true;
    }
    let is_adjacent = next.gap.strongest == Break::None && (next.words.is_empty() || next.cells.is_empty());
    // A number that leads a line or a bracket, or follows a word, needs no colon. One between two solutions does,
    // since it may be what is left of a third.
    let leads = before.gap.ends_line() || before.gap.depth < before.depth || !before.words.is_empty();
    is_adjacent && (next.is_value || (leads && next.cells.len() > 1))
}
