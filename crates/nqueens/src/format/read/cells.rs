//! What one word is: a cell, several cells, or a name.

use super::fen;
use super::marks::{is_invisible, is_mark};
use crate::board::Square;

/// What programs print where they have no value, and what a batch of our own has for a puzzle without an answer.
const PLACEHOLDERS: [&str; 10] =
    ["none", "null", "nil", "nan", "inf", "na", "n/a", "undefined", "\"error\"", "\"unknown\""];

/// No solution but those of n = 0 and 1 is smaller. Fewer cells may be a date, a size or a total.
pub const SMALLEST_SOLVABLE: usize = 4;

/// An entry of a list, or a square of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Number(u32),
    Negative(u32),
    /// One letter or symbol: a square if it is in a board.
    Mark(char),
    /// Any other value, such as `1.5` or `null`.
    Odd,
}

/// The nothing between two commas, or between the bars of a box.
pub const BLANK: Cell = Cell::Mark(' ');

impl Cell {
    pub fn number(self) -> Option<u32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn is_mark(self) -> bool {
        matches!(self, Self::Mark(_))
    }

    /// What it shows as a square of a grid or of a 0/1 matrix.
    pub fn square(self) -> Option<char> {
        match self {
            Self::Mark(mark) => Some(mark),
            Self::Number(bit) => char::from_digit(bit, 2),
            Self::Negative(_) | Self::Odd => None,
        }
    }
}

pub enum Word<'a> {
    Cell(Cell),
    /// Squares with nothing between them: `..Q.` or `0010`.
    Row,
    /// Numbers with `-` or `/` between them: `0-1`.
    Numbers,
    /// `b4`.
    Square(Square),
    /// A name and a number: `Q_3` or `#2`.
    Indexed(&'a str, u32),
    Name,
}

impl<'a> Word<'a> {
    /// In `q = 3` and `q1: 3`, the word *is a key*. Then `q` is no queen, and `q1` no square.
    pub fn of(word: &'a str, is_key: bool) -> Self {
        if word.len() > 1 && word.bytes().all(|mark| matches!(mark, b'.' | b'Q')) {
            return Self::Row;
        }
        let name = word.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let is_indexed = name.ends_with('#') || (is_key && name.contains(char::is_alphabetic));
        let mut characters = word.chars().filter(|&character| !is_invisible(character));
        match (characters.next(), characters.next()) {
            (Some(only), None) if only.is_alphabetic() && is_key => Self::Name,
            (Some(only), None) if !only.is_numeric() => Self::Cell(Cell::Mark(only)),
            _ if is_indexed
                && word != "#0"
                && let Ok(index) = word[name.len()..].parse() =>
            {
                Self::Indexed(name, index)
            }
            _ if is_row(word) => Self::Row,
            _ if is_placeholder(word) && !is_key => Self::Cell(Cell::Odd),
            _ if word.contains(char::is_numeric) => Self::with_digits(word),
            _ if word.eq_ignore_ascii_case("true") => Self::Cell(Cell::Mark('1')),
            _ if word.eq_ignore_ascii_case("false") => Self::Cell(Cell::Mark('0')),
            _ => Self::Name,
        }
    }

    fn with_digits(word: &str) -> Self {
        if let Ok(number) = word.parse() {
            Self::Cell(whole_number(number))
        } else if fen::is_position(word) {
            Self::Cell(Cell::Odd)
        } else if word.split(['-', '/']).all(is_digits) {
            if is_date(word) { Self::Name } else { Self::Numbers }
        } else if word.contains(char::is_alphabetic) || word.split("..").all(is_digits) {
            square(word).map_or(Self::Name, Self::Square)
        } else {
            Self::Cell(Cell::Odd)
        }
    }
}

/// NumPy writes 2 as `2.0` or `2.00e+00`. The largest `u32` is left out, so that 1 can be added.
fn whole_number(number: f64) -> Cell {
    match number {
        _ if number.fract() != 0.0 || number.abs() >= u32::MAX.into() => Cell::Odd,
        ..0.0 => Cell::Negative(-number as u32),
        _ => Cell::Number(number as u32),
    }
}

/// `..Q.` or `0Q00`, and also `..R.`, whose letter may be a queen or a slip.
fn is_row(word: &str) -> bool {
    if is_digits(word) {
        // `1000` is more likely a number. The reader of grids knows that it may be a row.
        let is_no_number = (word.starts_with('0') && word.len() >= SMALLEST_SOLVABLE) || word.len() > 9;
        return is_no_number && word.bytes().all(|digit| digit <= b'1');
    }
    let (mut marks, mut drawn, mut others) = (0, 0, 0);
    for character in word.chars().filter(|&character| !is_invisible(character)) {
        match character {
            '0' if word.contains(['Q', 'q', 'x', 'X', '#']) && word != "0x0" => marks += 1,
            _ if is_mark(character) => {
                marks += 1;
                drawn += usize::from(!character.is_alphabetic());
            }
            _ if character.is_numeric() || 4 * others > word.len() => return false,
            _ => others += 1,
        }
    }
    (others == 0 && marks > 1) || (drawn >= 3 && drawn >= 3 * others)
}

/// `b4` or `Qb4`. It may be off the board.
fn square(word: &str) -> Option<Square> {
    let name = word.strip_prefix('Q').filter(|name| name.starts_with(char::is_lowercase)).unwrap_or(word);
    let row = name.trim_start_matches(|column: char| column.is_ascii_alphabetic());
    (name.len() - row.len() <= 2 && is_digits(row)).then(|| name.parse().ok())?
}

fn is_date(word: &str) -> bool {
    word.split(['-', '/']).count() == 3 && word.split(['-', '/']).any(|part| part.len() == 4)
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_placeholder(word: &str) -> bool {
    is_spreadsheet_error(word)
        || PLACEHOLDERS.iter().any(|placeholder| word.eq_ignore_ascii_case(placeholder))
}

/// Whether the text begins with what a spreadsheet writes for a cell that it cannot work out.
pub fn is_spreadsheet_error(text: &str) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"];
    text.starts_with('#') && ERRORS.iter().any(|error| text.starts_with(error))
}
