//! One row of a grid or of a 0/1 matrix.

use super::marks::{Meaning, is_mark, meaning};
use crate::format::read::words::{is_bar, is_digits, whole_number, words};

/// A row of a board.
#[derive(Clone)]
pub struct Row {
    pub line: u64,
    /// What stands beside it.
    pub number: Option<u32>,
    pub marks: Vec<char>,
}

impl Row {
    /// The rows in a line: one, or one for each of several numbered boards that stand side by side.
    ///
    /// # Errors
    /// The first word that is not made of squares.
    pub fn parse(text: &str, line: u64) -> Result<Vec<Self>, &str> {
        if Self::is_plain(text) {
            let mut marks = Vec::with_capacity(text.len());
            marks.extend(text.chars().filter(|&mark| mark != ' '));
            return Ok(vec![Self { line, number: None, marks }]);
        }
        if let Some((number, marks)) = in_boxes(text) {
            return Ok(vec![Self { line, number, marks }]);
        }
        if let Some(marks) = of_matrix(text) {
            return Ok(vec![Self { line, number: None, marks }]);
        }
        let label = row_label(text);
        let number = label.and_then(|label| label.parse().ok());
        // Beside a number, the marks of our own pictures are squares too. Without one, a 0 may be an empty square.
        let is_square = |mark| match label {
            Some(_) => is_mark(mark) || meaning(mark).is_some() && !mark.is_ascii_digit(),
            None => is_mark(mark) || mark == '0',
        };
        let mut rows = vec![Vec::new()];
        for word in words(text) {
            match rows.last_mut() {
                Some(marks) if Some(word) != label && word.chars().all(is_square) => {
                    marks.extend(word.chars());
                }
                _ if Some(word) == label => rows.push(Vec::new()),
                _ => return Err(word),
            }
        }
        rows.retain(|marks| !marks.is_empty());
        Ok(rows.into_iter().map(|marks| Self { line, number, marks }).collect())
    }

    /// Whether it is the commonest kind: dots and queens, with or without spaces.
    pub fn is_plain(text: &str) -> bool {
        text.starts_with(['.', 'Q']) && text.bytes().all(|mark| matches!(mark, b'.' | b'Q' | b' '))
    }

    pub fn width(&self) -> usize {
        self.marks.len()
    }

    /// Whether it is a row of a 0/1 matrix.
    pub fn is_of_digits(&self) -> bool {
        self.marks.iter().all(char::is_ascii_digit)
    }

    /// How many it has.
    pub fn queens(&self) -> usize {
        self.marks
            .iter()
            .filter(|&&mark| matches!(meaning(mark), Some(Meaning::Queen | Meaning::WrongQueen)))
            .count()
    }
}

/// The number at the start of a row, or else at its end.
fn row_label(text: &str) -> Option<&str> {
    if words(text).take(2).all(is_digits) {
        return None;
    }
    let is_number = |word: &&str| is_digits(word) && word.parse::<u32>().is_ok();
    let label = words(text).next().filter(is_number).or_else(|| words(text).last().filter(is_number))?;
    // In `0 Q 0 0` the zeros are squares. The number of a row has at least two squares beside it, and no 0.
    let zeros_are_squares = || {
        let all: Vec<_> = words(text).collect();
        let inner = all.strip_suffix(&["0"]).unwrap_or(&all);
        inner
            .strip_prefix(&["0"])
            .unwrap_or(inner)
            .split(|&word| word == "0")
            .any(|squares| squares.concat().chars().count() < 2)
    };
    (label != "0" || !zeros_are_squares()).then_some(label)
}

/// `| Q |   |   |`, where a blank is a square too.
fn in_boxes(text: &str) -> Option<(Option<u32>, Vec<char>)> {
    let mut cells = text.split(is_bar);
    let (before, after) = (cells.next()?.trim(), cells.next_back()?.trim());
    let number = match if before.is_empty() { after } else { before } {
        "" => None,
        label if after.is_empty() || after == label => Some(label.parse().ok()?),
        _ => return None,
    };
    let mark = |cell: &str| {
        let mut marks = words(cell).flat_map(str::chars);
        let mark = marks.next().unwrap_or(' ');
        let is_square = is_mark(mark) || " 01".contains(mark);
        (is_square && marks.next().is_none() && !cell.is_empty()).then_some(mark)
    };
    let marks: Vec<_> = cells.map(mark).collect::<Option<_>>()?;
    // Among other marks, a 1 is the number of the row.
    let ones_are_queens = !marks.contains(&'1') || marks.iter().all(|&mark| " 01".contains(mark));
    (!marks.is_empty() && ones_are_queens).then_some((number, marks))
}

/// `0 0 1 0`, `0010` or `False False True False`.
fn of_matrix(text: &str) -> Option<Vec<char>> {
    let mut all = words(text);
    let first = all.next()?;
    if all.next().is_none() && is_joined_bits(first) {
        return Some(first.chars().collect());
    }
    let bit = |word: &str| match whole_number(word) {
        Some(number) => char::from_digit(number, 2),
        None if word.eq_ignore_ascii_case("false") => Some('0'),
        None => word.eq_ignore_ascii_case("true").then_some('1'),
    };
    words(text).map(bit).collect()
}

/// A row of a matrix without spaces, such as `0010`. A shorter word is more likely a number.
pub fn is_joined_bits(word: &str) -> bool {
    word.len() >= 4 && word.chars().all(|digit| "01".contains(digit))
}
