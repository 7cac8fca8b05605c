//! The parameter files of CSPLib's problems 79 and 80: names, each set to a number or to a list of pairs.

use std::collections::HashMap;

use super::line::{Line, board_up_to};
use crate::advice::Advice;
use crate::board::{Diagonal, Puzzle, Square};
use crate::error::{Error, Result};
use crate::format::read::text::{malformed, malformed_advising, quoted, refuse};

const NUMBERS: [&str; 2] = ["n", "numdiags"];
const LISTS: [&str; 3] = ["blocks", "init", "diags"];

/// A pair of numbers and its line.
type Pair = ([u64; 2], u64);

#[derive(Default)]
struct Parameters {
    /// Each with its line.
    numbers: HashMap<&'static str, (u64, u64)>,
    lists: HashMap<&'static str, Vec<Pair>>,
}

pub(super) fn recognises(line: &Line<'_>) -> bool {
    line.text.contains('=') || starts_with_word(line, "letting")
}

fn starts_with_word(line: &Line<'_>, word: &str) -> bool {
    line.text.trim_start().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// The puzzle without its banned diagonals, and those in the file's order. Its size may be up to `largest`.
pub(super) fn read(lines: &[Line<'_>], largest: u32) -> Result<(Puzzle, Vec<Diagonal>)> {
    let mut parser = Parser { rest: Line { number: 1, text: "" }, later: lines.iter(), line: 1 };
    let Parameters { numbers, mut lists } = parser.parameters()?;
    let &(size, size_line) =
        numbers.get("n").ok_or_else(|| malformed(parser.line, "the size is missing; add `n = …`"))?;
    let mut puzzle = board_up_to(largest, size, size_line)?;
    // A file that is cut off after its first line must not pass for an empty board. MiniZinc's `n = 8;` is whole.
    let is_size_alone =
        numbers.len() == 1 && lines.last().is_some_and(|line| line.text.trim().ends_with(';'));
    if lists.is_empty() && !is_size_alone {
        refuse!(parser.line, "the file ends before any `blocks`, `init` or `diags`; write a size alone");
    }
    let mut list = |name| lists.remove(name).unwrap_or_default();
    for pair in list("blocks") {
        puzzle.block(square(pair, 1, size)?)?;
    }
    for pair in list("init") {
        puzzle.add_queen(square(pair, 0, size)?)?;
    }
    let diagonals = list("diags");
    if let Some(&(stated, line)) =
        numbers.get("numdiags").filter(|(stated, _)| *stated != diagonals.len() as u64)
    {
        refuse!(line, "`numdiags` is {stated}, and `diags` lists {}", diagonals.len());
    }
    Ok((puzzle, diagonals.into_iter().map(|pair| diagonal(pair, size)).collect::<Result<_>>()?))
}

fn square(([row, column], line): Pair, base: u64, size: u64) -> Result<Square> {
    if [row, column].iter().any(|number| !(base..base + size).contains(number)) {
        refuse!(line, "[{row}, {column}] is off the {size}×{size} board; this list counts from {base}");
    }
    Ok(Square::new((row - base + 1) as u32, (column - base + 1) as u32))
}

fn diagonal(([number, direction], line): Pair, size: u64) -> Result<Diagonal> {
    let diagonals = (2 * size).saturating_sub(1);
    match direction {
        0 if number < diagonals => Ok(Diagonal::Falling(number as i64 + 1 - size as i64)),
        1 if number < diagonals => Ok(Diagonal::Rising(number as i64 + 2)),
        _ => refuse!(line, "[{number}, {direction}] is no diagonal: a number below {diagonals}, then 0 or 1"),
    }
}

/// Its tokens are words, and every other character but spaces on its own.
struct Parser<'a> {
    /// What is left of the current line, and the lines after it.
    rest: Line<'a>,
    later: std::slice::Iter<'a, Line<'a>>,
    /// The line of the last token that was taken.
    line: u64,
}

impl<'a> Parser<'a> {
    fn parameters(&mut self) -> Result<Parameters> {
        let mut parameters = Parameters::default();
        while self.peek().is_some() {
            self.skip("letting");
            let name = NUMBERS.into_iter().chain(LISTS).find(|name| self.skip(name));
            let name = name.ok_or_else(|| self.expected("`n`, `blocks`, `init`, `numdiags` or `diags`"))?;
            let line = self.line;
            if !self.skip("be") {
                self.take("=")?;
            }
            let repeated = if NUMBERS.contains(&name) {
                parameters.numbers.insert(name, (self.number()?, line)).is_some()
            } else {
                parameters.lists.insert(name, self.pairs()?).is_some()
            };
            if repeated && name == "n" {
                return Err(malformed_advising(line, "`n` is set twice", Advice::ReadEachLine));
            }
            if repeated {
                refuse!(line, "`{name}` is set twice");
            }
            while self.skip(";") || self.skip(",") {}
        }
        Ok(parameters)
    }

    fn pairs(&mut self) -> Result<Vec<Pair>> {
        let mut pairs = Vec::new();
        self.take("[")?;
        while !self.skip("]") {
            if !self.skip("[") {
                return Err(self.expected("`[` or `]`"));
            }
            let first = self.number()?;
            self.take(",")?;
            pairs.push(([first, self.number()?], self.line));
            self.skip(",");
            self.take("]")?;
            self.skip(",");
        }
        Ok(pairs)
    }

    fn number(&mut self) -> Result<u64> {
        let text = self.unread();
        let (token, after) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        if token.is_empty() || after.starts_with(char::is_alphanumeric) {
            return Err(self.expected("a whole number"));
        }
        self.advance(token.len());
        token.parse().map_err(|_| self.rest.error(format!("{} is too large", quoted(token))))
    }

    #[inline(always)]
    fn skip(&mut self, text: &str) -> bool {
        // Most tokens are punctuation, and this finds those without looking for the end of a word.
        let is_mark = matches!(text.as_bytes(), [mark] if mark.is_ascii_punctuation());
        let is_next = if is_mark {
            self.unread().starts_with(text)
        } else {
            self.peek().is_some_and(|token| token.eq_ignore_ascii_case(text))
        };
        if is_next {
            self.advance(text.len());
        }
        is_next
    }

    #[inline(always)]
    fn take(&mut self, text: &str) -> Result<()> {
        if self.skip(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn expected(&mut self, what: &str) -> Error {
        match self.peek() {
            Some(token) => self.rest.error(format!("expected {what}, not {}", quoted(token))),
            None => malformed(self.line, format!("the file is cut off; expected {what}")),
        }
    }

    fn peek(&mut self) -> Option<&'a str> {
        let text = self.unread();
        let word = text.find(|character: char| !character.is_alphanumeric()).unwrap_or(text.len());
        Some(&text[..word.max(text.chars().next()?.len_utf8())])
    }

    /// The line from the next token on. It is empty at the end of the file.
    #[inline(always)]
    fn unread(&mut self) -> &'a str {
        while !self.rest.text.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
            self.rest.text = self.rest.text.trim_start();
            if !self.rest.text.is_empty() {
                break;
            }
            let Some(line) = self.later.find(|line| !starts_with_word(line, "language")) else { break };
            self.rest = *line;
        }
        self.rest.text
    }

    fn advance(&mut self, bytes: usize) {
        self.rest.text = &self.rest.text[bytes..];
        self.line = self.rest.number;
    }
}
