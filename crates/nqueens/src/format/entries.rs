//! The first stage of reading solutions: lists of numbers and rows of squares, without the prose around them.

use std::io::Read;

use super::text::{Text, malformed, quoted};
use crate::Result;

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
    /// It has words, so numbers are passed over.
    Prose,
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
        if self.mode == Mode::Prose {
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
        while matches!(self.pending, Some(b' ' | b'\t' | b',' | b';')) {
            self.pending = self.text.next()?;
        }
        let entry = self.classify(&token);
        self.token = token;
        self.token.clear();
        entry
    }

    fn classify(&mut self, token: &[u8]) -> Result<Option<Entry>> {
        let digits = token.strip_suffix(b".0").unwrap_or(token);
        let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
        let is_alone = self.numbers.is_empty() && self.squares.is_empty();
        let is_row_of_bits = is_alone
            && token.len() >= 4
            && token.iter().all(|digit| matches!(digit, b'0' | b'1'))
            && self.pending.is_none_or(|next| b"\n\"'".contains(&next));
        let is_squares = self.numbers.is_empty() && token.iter().all(|square| b".Qq_-xX#".contains(square));
        let is_comment = token.starts_with(b"//") || token[0] == b'%' || token[0] == b'#' && !is_squares;
        if self.mode == Mode::Prose {
            // Nothing counts until a colon or a bracket.
        } else if is_comment || is_number && self.squares == [false] {
            self.squares.clear();
            self.mode = if self.mode == Mode::Data { Mode::Comment } else { self.mode };
        } else if is_squares || is_row_of_bits {
            let is_rule = token.len() > 1 && token.iter().all(|mark| b"-#_".contains(mark));
            self.squares.extend(token.iter().filter(|_| !is_rule).map(|square| b"Qq1".contains(square)));
            return Ok(if token.len() > 1 { self.end_entry() } else { None });
        } else if is_number && self.squares.is_empty() {
            let number = digits
                .iter()
                .try_fold(0u32, |number, digit| number.checked_mul(10)?.checked_add(u32::from(digit - b'0')));
            match number.filter(|&number| number < u32::MAX) {
                Some(number) => self.numbers.push(number),
                None if self.mode == Mode::Labelled => self.mode = Mode::Prose,
                None => return Err(self.unexpected(token)),
            }
        } else {
            self.take_word(token)?;
        }
        Ok(None)
    }

    /// A word makes a line prose. In the middle of data it is an error, so that a damaged line is never passed over.
    fn take_word(&mut self, word: &[u8]) -> Result<()> {
        let is_serial_number =
            word.strip_suffix(b".").is_some_and(|number| number.iter().all(u8::is_ascii_digit));
        if is_serial_number && self.numbers.is_empty() {
            return Ok(());
        }
        let starts_like_data = matches!(word, [b'0'..=b'9' | b'.', ..] | [b'-', b'0'..=b'9', ..]);
        let in_data = match self.mode {
            Mode::Data => {
                starts_like_data || self.numbers.len() > usize::from(word.len() > 2) || self.squares.len() > 1
            }
            _ => self.numbers.len() >= SHORTEST_AMONG_WORDS,
        };
        if in_data {
            return Err(self.unexpected(word));
        }
        self.mode = if self.squares == [false] { Mode::Comment } else { Mode::Prose };
        self.numbers.clear();
        self.squares.clear();
        Ok(())
    }

    fn unexpected(&self, token: &[u8]) -> crate::Error {
        let token = quoted(&String::from_utf8_lossy(token));
        malformed(self.text.line(), format!("{token} is neither the number of a row nor a square of a board"))
    }

    fn end_entry(&mut self) -> Option<Entry> {
        let (numbers, squares) = (std::mem::take(&mut self.numbers), std::mem::take(&mut self.squares));
        let shortest = if self.mode == Mode::Labelled { SHORTEST_AMONG_WORDS } else { 1 };
        if numbers.len() >= shortest {
            self.numbers.reserve(numbers.len().min(64));
            Some(Entry::Numbers(numbers))
        } else {
            // One square without a queen is a stray mark.
            (squares.len() >= shortest && squares != [false]).then_some(Entry::Squares(squares))
        }
    }
}

fn ends_token(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t'
            | b'\n'
            | b','
            | b';'
            | b'|'
            | b'"'
            | b'\''
            | b'{'
            | b'}'
            | b'['
            | b']'
            | b'('
            | b')'
            | b':'
            | b'='
    )
}
