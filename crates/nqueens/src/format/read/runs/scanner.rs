//! Going through a line, and telling the builder what is there. `rest` is always the text that is yet to be read.

use std::cell::LazyCell;

use super::builder::Builder;
use super::label::Label;
use super::punctuation::{self, Punctuation, follows_key, separator_at, split_word, word_in_brackets};
use super::run::{Kind, Separator};
use crate::format::read::cells::{BLANK, Cell, Word, is_digits, is_placeholder};
use crate::format::read::marks::is_invisible;
use crate::format::read::text::malformed;
use crate::format::read::{comments, fen, frame};
use crate::limits::MAX_READ_AS_GRID;

#[derive(Default)]
pub struct Scanner {
    pub builder: Builder,
    /// What starts a comment.
    pub comments: &'static [&'static str],
    pub is_in_comment: bool,
    /// Our own pictures draw a `|` between two queens in a column, which are then marked `!`.
    is_below_wrong_queen: bool,
}

impl Scanner {
    /// A whole line, of the file or of a string in it.
    pub fn line(&mut self, text: &str) {
        let is_remark = text.strip_prefix("c ").is_some_and(|rest| !rest.starts_with(['=', '.', 'Q']));
        match word_in_brackets(text.trim_start()).filter(|(serial, _)| is_digits(serial)) {
            _ if !self.builder.is_outside_brackets() => self.scan(text),
            _ if is_remark && text.contains(char::is_numeric) => return self.builder.add_line(Kind::Remark),
            _ if is_remark || frame::is_border(text) => return self.builder.add_line(Kind::Decoration),
            // The edge of a box is the start of a row.
            _ if text.trim().parse().is_ok_and(frame::is_bar) => self.row(" "),
            _ if let Some(boxed) = frame::brackets_as_bars(text) => self.scan(&boxed),
            // R begins each line with `[1]`.
            Some((serial, rest)) if rest.trim_start().starts_with(|next| !"(,;".contains(next)) => {
                self.scan(&format!("{serial}:{rest}"));
            }
            _ => self.scan(text),
        }
        self.end_line(text.trim_start().is_empty());
    }

    pub fn end_line(&mut self, is_blank: bool) {
        self.is_below_wrong_queen &= !is_blank;
        let is_empty = self.builder.run.gap.ends_statement() && self.builder.is_between_runs();
        if std::mem::take(&mut self.is_in_comment) && is_empty && self.builder.is_outside_brackets() {
            return self.builder.add_line(Kind::Decoration);
        }
        self.builder.end_line(is_blank);
    }

    /// A line, or a fragment of a long line.
    pub fn scan(&mut self, text: &str) {
        let (mut rest, is_row) = (text, LazyCell::new(|| comments::is_row_of_squares(text)));
        while let Some(first) =
            rest.chars().next().filter(|_| !self.is_in_comment && self.builder.error.is_none())
        {
            if matches!(first, '#' | '%' | '/') && self.builder.innermost_bracket() != Some('"') {
                self.is_in_comment =
                    comments::starts_at(text, text.len() - rest.len(), self.comments) && !*is_row;
            }
            match Punctuation::of(first) {
                _ if self.is_in_comment => {}
                None if first != '\'' => self.next_word(&mut rest),
                Some(Punctuation::Quote) | None if let Some(string) = punctuation::take_string(&mut rest) => {
                    self.string(&string, &mut rest);
                }
                other => {
                    rest = &rest[first.len_utf8()..];
                    self.punctuation(first, other.unwrap_or(Punctuation::Other), &mut rest);
                }
            }
        }
    }

    #[inline]
    fn punctuation(&mut self, mark: char, kind: Punctuation, rest: &mut &str) {
        let builder = &mut self.builder;
        match kind {
            _ if mark == '|' && self.is_below_wrong_queen => self.word("|", rest),
            _ if mark == ')' && builder.is_outside_brackets() => builder.separate(Separator::Colon),
            Punctuation::Separator(separator) => builder.separate(separator),
            Punctuation::Open => builder.open(mark),
            Punctuation::Close => {
                builder.close(mark);
                // A fact of Prolog ends in a full stop, and so does a sentence.
                *rest = rest.strip_prefix('.').unwrap_or(rest);
            }
            Punctuation::Quote if matches!(builder.innermost_bracket(), Some('[' | '{')) => {
                builder.fail(malformed(builder.line, "the text is cut short within a string"));
            }
            // The head of an arrow.
            _ if builder.separator == Separator::Colon => {}
            _ => builder.end_cells(),
        }
    }

    #[inline]
    fn next_word(&mut self, rest: &mut &str) {
        let is_first_cell = self.builder.run.cells.is_empty();
        if let Some(number) = punctuation::take_plain_number(rest, is_first_cell) {
            return self.builder.add_cell(Cell::Number(number), || separator_at(rest));
        }
        if is_first_cell && let Some(word) = punctuation::take_time_or_thousands(rest) {
            return self.builder.add_word(word);
        }
        let word;
        (word, *rest) = split_word(rest);
        // Markdown's `**2 4 1 3**`.
        let bold = word.strip_prefix("**").filter(|bold| bold.starts_with(char::is_alphanumeric));
        self.word(bold.unwrap_or(word), rest);
        *rest = rest.strip_prefix("**").unwrap_or(rest);
        // The point of `2.`, and the shaft of an arrow.
        if rest.starts_with(['.', '-']) {
            self.builder.separate(separator_at(rest));
            *rest = &rest[1..];
        }
    }

    fn word(&mut self, word: &str, rest: &mut &str) {
        let (builder, follower) = (&mut self.builder, separator_at(rest));
        match Word::of(word, follows_key(rest)) {
            _ if word.is_empty() => {}
            Word::Cell(Cell::Odd) if fen::is_position(word) => {
                builder.add_whole_run(Kind::Plain, [Cell::Odd], word);
                *rest = fen::after_fields(rest);
            }
            Word::Cell(Cell::Odd) => builder.add_odd_cell(word, follower),
            // Seconds.
            Word::Cell(Cell::Mark('s'))
                if builder.run.cells.len() == 1 && numbers_after(builder, rest) == 0 =>
            {
                builder.add_word(word);
            }
            Word::Cell(cell) => {
                self.is_below_wrong_queen |= cell == Cell::Mark('!') && !builder.run.cells.is_empty();
                builder.add_cell(cell, || follower);
            }
            // Dots among numbers stand for more of those.
            Word::Row if word.starts_with("..") && builder.run.cells.len() > 1 => {
                builder.add_odd_cell(word, follower);
            }
            Word::Row => self.row(word),
            Word::Square(at) => {
                builder.add_whole_run(Kind::Square, [at.row, at.column].map(Cell::Number), "");
            }
            Word::Numbers => {
                for (index, number) in word.split(['-', '/']).enumerate() {
                    self.builder.separate(if index > 0 { Separator::Joiner } else { Separator::None });
                    // As if the word went on, so that its numbers stay in one run.
                    self.word(number, &mut "-0");
                }
            }
            Word::Indexed(name, index) if word_in_brackets(rest).is_none() => {
                builder.add_word(name);
                builder.add_cell(Cell::Number(index), || Separator::Colon);
                builder.separate(Separator::Colon);
            }
            Word::Indexed(..) | Word::Name => self.name(word, rest),
        }
    }

    fn row(&mut self, squares: &str) {
        // One square more than any board has shows that there are too many.
        let marks = squares.chars().filter(|&mark| !is_invisible(mark)).take(MAX_READ_AS_GRID as usize + 1);
        self.builder.add_whole_run(Kind::Plain, marks.map(Cell::Mark), "");
    }

    fn name(&mut self, word: &str, rest: &mut &str) {
        let builder = &mut self.builder;
        // `q[1] = 2` has a name and an index. The names in `[np.int64(2), np.int64(4), …]` mean nothing.
        if let Some((inside, after)) = word_in_brackets(rest) {
            let is_index = follows_key(after) && is_digits(inside);
            if is_index {
                builder.add_word(word);
            }
            if is_index || !builder.is_outside_brackets() {
                *rest = after;
                return self.word(inside, rest);
            }
        }
        let is_and = word.eq_ignore_ascii_case("and");
        // `2, 4, 1 and 3`.
        if is_and && builder.run.cells.len() > 1 && numbers_after(builder, rest) == 1 {
            return builder.separator = builder.run.separator;
        }
        // A name that comes again, as in `row 2 row 4 row 1`, is no cell.
        if !is_and && !builder.label.name.is(word) && is_among_numbers(builder, rest) {
            return builder.add_odd_cell(word, separator_at(rest));
        }
        builder.add_word(word);
        // `<answer>`.
        if rest.starts_with('>') && !word.starts_with('/') {
            builder.separate(Separator::Colon);
        }
    }

    /// The quotes of a key, of one cell and of one row mean nothing.
    fn string(&mut self, string: &str, rest: &mut &str) {
        let is_one_word = split_word(string).1.is_empty();
        let is_name = || matches!(Word::of(string, false), Word::Name);
        let in_quotes = || format!("\"{string}\"");
        match string {
            "" | " " => self.builder.add_cell(BLANK, || separator_at(rest)),
            _ if is_one_word && (follows_key(rest) || !is_name()) => self.word(string, rest),
            _ if is_placeholder(&in_quotes()) => self.builder.add_odd_cell(&in_quotes(), separator_at(rest)),
            _ if is_one_word && self.builder.innermost_bracket() == Some('[') => self.name(string, rest),
            _ if follows_key(rest) => self.scan(string),
            // Within quotes, spaces can be counted.
            _ if string.chars().all(|mark| " Qq".contains(mark)) => self.row(string),
            _ => self.string_as_file(string),
        }
    }

    fn string_as_file(&mut self, string: &str) {
        self.builder.open('"');
        let (label, start) = (self.builder.label, self.builder.finished.len());
        string.lines().for_each(|line| self.line(line));
        self.builder.close('"');
        // Text is the value of the string's key only if no solution comes after it.
        let runs = &mut self.builder.finished;
        let is_all_text = runs.range(start..).all(|run| run.cells.len() < 2);
        if let Some(first) = runs.get_mut(start).filter(|first| first.cells.len() < 2) {
            (first.is_value, first.label) = (is_all_text, if is_all_text { label } else { Label::default() });
        }
    }
}

/// Whether a word stands where a cell should, as in `2 4 foo 3`: with numbers on both sides, three or more in all.
fn is_among_numbers(builder: &Builder, rest: &str) -> bool {
    // The brackets of an array count as numbers, so that `[foo, 4, 1, 3]` is not cut to three entries.
    let before = builder.run.cells.len().max((builder.innermost_bracket() == Some('[')).into());
    let keeps_separator = before == 1 || (before > 1 && builder.separator == builder.run.separator);
    let needed_after = if before == 1 { 2 } else { 1 };
    keeps_separator && numbers_after(builder, rest) >= needed_after
}

fn numbers_after(builder: &Builder, rest: &str) -> usize {
    let ends_array = builder.innermost_bracket() == Some('[') && rest.starts_with(']');
    punctuation::numbers_at(rest) + usize::from(ends_array)
}
