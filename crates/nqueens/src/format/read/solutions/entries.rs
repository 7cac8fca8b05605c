//! The first stage of reading solutions: lists of numbers and rows of squares, without the prose around them.

use std::io::Read;

use super::token::{Token, ends_token};
use crate::error::{Error, Result};
use crate::format::read::grid::Star;
use crate::format::read::text::{Text, malformed};
use crate::format::read::words::quoted;
use crate::terms::Term;

/// A list of boards of rows is three deep, and an object may wrap it.
const MAX_DEPTH: usize = 8;

/// No solution but that of n = 1 has fewer columns. A shorter list in a line of prose is part of the prose.
const SHORTEST_AMONG_WORDS: usize = 4;

pub(super) enum Entry {
    Numbers(Vec<u32>),
    /// A row of a board: whether each square has a queen.
    Squares(Vec<bool>),
}

/// What the current line has turned out to be.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Data,
    /// It has words, so numbers are passed over. It holds how many have just come in a row.
    Prose(usize),
    /// It has words, and then a colon or a bracket that may introduce data.
    Labelled,
    Comment,
}

pub(super) struct Entries<R> {
    text: Text<R>,
    /// A byte that ended a token, and has yet to be acted on.
    pending: Option<u8>,
    token: Vec<u8>,
    numbers: Vec<u32>,
    squares: Vec<bool>,
    mode: Mode,
    depth: usize,
    just_opened: bool,
    /// Commas and semicolons since the last token or bracket.
    commas: usize,
    /// Whether the entry's first token was a `#` or a number with a point, which may yet prove to be no data.
    is_tentative: bool,
    pub star: Option<Star>,
    /// Where the entry in hand began.
    pub line: u64,
}

impl<R: Read> Entries<R> {
    pub fn new(input: R) -> Self {
        let (token, numbers, squares) = Default::default();
        let text = Text::new(input);
        Self {
            text,
            pending: None,
            token,
            numbers,
            squares,
            mode: Mode::Data,
            depth: 0,
            just_opened: false,
            commas: 0,
            is_tentative: false,
            star: None,
            line: 1,
        }
    }

    pub fn next(&mut self) -> Result<Option<Entry>> {
        loop {
            let byte = match self.pending.take() {
                None => self.text.next()?,
                pending => pending,
            };
            let entry = match byte {
                Some(byte) if self.mode == Mode::Comment && byte != b'\n' => None,
                Some(byte) if !ends_token(byte) => {
                    self.token.push(byte);
                    self.text.read_on(&mut self.token, ends_token);
                    None
                }
                _ if !self.token.is_empty() => {
                    self.pending = byte;
                    self.take_token()?
                }
                Some(byte) => self.take_mark(byte)?,
                None if self.depth > 0 => {
                    return Err(malformed(self.text.line(), "the file is cut off inside brackets"));
                }
                None => return Ok(self.end_entry()),
            };
            if entry.is_some() {
                return Ok(entry);
            }
        }
    }

    fn take_mark(&mut self, mark: u8) -> Result<Option<Entry>> {
        let mut entry = None;
        self.commas = match mark {
            b',' | b';' => self.commas + 1,
            b'[' | b'(' => 0,
            b'\n' if self.depth == 0 => 0,
            _ => self.commas,
        };
        match mark {
            b'\n' if self.depth == 0 => (entry, self.mode) = (self.end_entry(), Mode::Data),
            b'\n' if self.mode == Mode::Comment => self.mode = Mode::Data,
            b'[' | b'(' if self.depth == MAX_DEPTH => {
                return Err(malformed(self.text.line(), "brackets are nested too deeply"));
            }
            b'[' | b'(' => {
                // A lone number before a bracket is a serial number.
                entry = self
                    .end_entry()
                    .filter(|entry| !matches!(entry, Entry::Numbers(numbers) if numbers.len() == 1));
                (self.depth, self.just_opened) = (self.depth + 1, true);
                self.expect_data();
            }
            b']' | b')' if self.depth > 0 => {
                self.depth -= 1;
                // `[]` is a list of no solutions, and `[[]]` holds that of n = 0.
                let is_empty_board =
                    std::mem::take(&mut self.just_opened) && self.depth > 0 && self.mode == Mode::Data;
                entry = self.end_entry().or(is_empty_board.then_some(Entry::Numbers(Vec::new())));
            }
            b']' => return Err(malformed(self.text.line(), "this `]` closes nothing")),
            b':' | b'=' | b')' if self.numbers.len() > 1 && self.mode == Mode::Data => {
                return Err(malformed(
                    self.text.line(),
                    format!("{:?} follows a list of rows", char::from(mark)),
                ));
            }
            b':' | b'=' | b')' => {
                self.numbers.clear();
                self.expect_data();
            }
            _ => {}
        }
        Ok(entry)
    }

    fn expect_data(&mut self) {
        if matches!(self.mode, Mode::Prose(_)) {
            self.mode = Mode::Labelled;
        }
    }

    fn take_token(&mut self) -> Result<Option<Entry>> {
        let token = std::mem::take(&mut self.token);
        if self.numbers.is_empty() && self.squares.is_empty() {
            self.line = self.text.line();
        }
        self.just_opened = false;
        // What a token means can depend on whether it ends its line.
        while matches!(self.pending, Some(b' ' | b'\t')) {
            self.pending = self.text.next()?;
        }
        let entry = self.classify(&token);
        self.token = token;
        self.token.clear();
        self.commas = 0;
        entry
    }

    fn classify(&mut self, text: &[u8]) -> Result<Option<Entry>> {
        let is_first = self.numbers.is_empty() && self.squares.is_empty();
        let token = Token::of(text, is_first && self.pending.is_none_or(|next| b"\n\"'".contains(&next)));
        let follows_hash = self.is_tentative && self.squares.len() == 1;
        match (self.mode, token) {
            // What looks like a list is never passed over: it is more likely a solution with a damaged start.
            (Mode::Prose(run), Token::Number { .. }) if run + 2 >= SHORTEST_AMONG_WORDS => {
                return Err(malformed(
                    self.text.line(),
                    "numbers follow a word; a label needs a colon, and a comment a `# `",
                ));
            }
            (Mode::Prose(run), Token::Number { .. }) => self.mode = Mode::Prose(run + 1),
            (Mode::Prose(_), _) => self.mode = Mode::Prose(0),
            (_, Token::Squares(b"#")) if !self.numbers.is_empty() => self.begin_comment(),
            (_, Token::Squares(squares)) if self.numbers.is_empty() => {
                return self.take_squares(squares, is_first);
            }
            (_, Token::Comment) => self.begin_comment(),
            _ if follows_hash => self.begin_comment(),
            (_, Token::Rule) if is_first => {}
            (_, Token::Number { value: Some(value), has_point }) if self.squares.is_empty() => {
                self.take_number(value, has_point)?;
            }
            _ => self.take_word(text)?,
        }
        Ok(None)
    }

    fn begin_comment(&mut self) {
        self.squares.truncate(if self.is_tentative && self.squares.len() == 1 { 0 } else { usize::MAX });
        self.mode = Mode::Comment;
    }

    fn take_squares(&mut self, squares: &[u8], is_first: bool) -> Result<Option<Entry>> {
        if squares.contains(&b'*') && self.star.is_none() {
            let problem = format!("`*` may be a queen or a blocked square; say which with {}", Term::Star);
            return Err(malformed(self.text.line(), problem));
        }
        let queens: &[u8] = if self.star == Some(Star::Queen) { b"Qq1*" } else { b"Qq1" };
        self.squares.extend(squares.iter().map(|square| queens.contains(square)));
        self.is_tentative = is_first && squares == b"#";
        Ok(if squares.len() > 1 { self.end_entry() } else { None })
    }

    fn take_number(&mut self, value: u32, has_point: bool) -> Result<()> {
        if self.mode == Mode::Data && self.commas > usize::from(!self.numbers.is_empty()) {
            return Err(malformed(self.text.line(), "an entry of this list is blank"));
        }
        let is_first = self.numbers.is_empty();
        if self.is_tentative && self.numbers.len() == 1 && !has_point {
            self.numbers.clear();
        }
        self.is_tentative = is_first && has_point && self.depth == 0;
        self.numbers.push(value);
        Ok(())
    }

    /// A word makes a line prose. In the middle of data it is an error, so that a damaged line is never passed over.
    fn take_word(&mut self, word: &[u8]) -> Result<()> {
        let starts_like_data = String::from_utf8_lossy(word.strip_prefix(b"-").unwrap_or(word))
            .starts_with(|first: char| first.is_numeric() || first == '.');
        let in_data = match self.mode {
            // One number before a real word is prose: "92 solutions".
            Mode::Data => {
                starts_like_data || self.numbers.len() > usize::from(word.len() > 2) || self.squares.len() > 1
            }
            _ => self.numbers.len() + 1 >= SHORTEST_AMONG_WORDS,
        };
        if in_data {
            return Err(self.unexpected(word));
        }
        self.mode = Mode::Prose(self.numbers.len());
        self.numbers.clear();
        self.squares.clear();
        Ok(())
    }

    fn unexpected(&self, token: &[u8]) -> Error {
        let token = quoted(&String::from_utf8_lossy(token));
        malformed(self.text.line(), format!("{token} is neither the number of a row nor a square of a board"))
    }

    fn end_entry(&mut self) -> Option<Entry> {
        let (numbers, squares) = (std::mem::take(&mut self.numbers), std::mem::take(&mut self.squares));
        let shortest = if self.mode == Mode::Labelled { SHORTEST_AMONG_WORDS } else { 1 };
        if std::mem::take(&mut self.is_tentative) {
            None
        } else if numbers.len() >= shortest {
            self.numbers.reserve(numbers.len().min(64));
            Some(Entry::Numbers(numbers))
        } else {
            // One square without a queen is a stray mark.
            (squares.len() >= shortest && squares != [false]).then_some(Entry::Squares(squares))
        }
    }
}
