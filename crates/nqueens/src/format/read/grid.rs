//! Boards drawn in characters, for puzzles and solutions alike.

use std::{fmt, str::FromStr};

use super::text::malformed;
use super::words::{is_bar, is_digits, whole_number, words};
use crate::board::Square;
use crate::error::{Error, Result, choose};
use crate::terms::Term;

/// What `*` means in a grid. Judges differ, so it is never guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Star {
    /// A fixed queen.
    Queen,
    /// A blocked square.
    Blocked,
}

impl fmt::Display for Star {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Queen { "queen" } else { "blocked" })
    }
}

impl FromStr for Star {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("meaning of `*`", name, [Self::Queen, Self::Blocked])
    }
}

/// What a character says about its square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Empty,
    Queen,
    Blocked,
    /// Some programs draw their queens so, and others their empty squares.
    Unclear,
    /// Our own pictures mark a queen that breaks a rule, and draw the line of her attack.
    WrongQueen,
    LineOfAttack,
}

/// The meaning of a mark, but for `*`.
fn meaning(mark: char) -> Option<Meaning> {
    Some(match mark {
        '.' | '_' | '-' | '0' | ' ' | '·' | '∙' | '⋅' | '□' | '▢' | '☐' | '◻' | '▫' | '⬜' | '░' => {
            Meaning::Empty
        }
        'Q' | 'q' | '1' | '♛' | '♕' | '👑' | 'F' | 'f' => Meaning::Queen,
        'x' | 'X' | '#' | '×' => Meaning::Blocked,
        'o' | 'O' | '•' | '●' | '■' | '◼' | '▪' | '⬛' | '▒' | '▓' | '█' => Meaning::Unclear,
        '!' => Meaning::WrongQueen,
        '\\' | '/' | '+' => Meaning::LineOfAttack,
        _ => return None,
    })
}

/// Whether it is a square in any grid. Digits are squares only in a matrix, and the marks of our own pictures only
/// in numbered rows, since words and sums are made of them too.
pub(super) fn is_mark(character: char) -> bool {
    character == '*' || meaning(character).is_some() && !" 01Ff!\\/+".contains(character)
}

/// A line of a box, such as `+---+---+`.
pub(super) fn is_border(text: &str) -> bool {
    let is_box_drawing = |character| ('─'..='╿').contains(&character);
    let is_corner = |character| character == '+' || is_box_drawing(character) && !is_bar(character);
    text.contains(is_corner)
        && text.chars().all(|character| is_box_drawing(character) || "+-=| ".contains(character))
}

/// If the words are the numbers of the columns, of one board or of several side by side, how many a board has.
pub(super) fn axis_width(text: &str) -> Option<usize> {
    let first = words(text).next().filter(|first| matches!(*first, "0" | "1"))?;
    let start = usize::from(first == "1");
    let width = words(text).skip(1).take_while(|&word| word != first).count() + 1;
    let counts_up = words(text).enumerate().all(|(index, word)| word.parse() == Ok(start + index % width));
    counts_up.then_some(width)
}

/// A row of a board.
#[derive(Clone)]
pub(super) struct Row {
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
                    marks.extend(word.chars())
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

    pub fn has_queen(&self) -> bool {
        self.marks.iter().any(|&mark| meaning(mark) == Some(Meaning::Queen))
    }
}

/// The number at the start of a row, or else at its end.
fn row_label(text: &str) -> Option<&str> {
    let is_number = |word: &&str| is_digits(word) && word.parse::<u32>().is_ok();
    let is_zero_or_queen = |word| matches!(word, "0" | "Q" | "q" | "♛" | "♕");
    // In `0 0 Q 0` the zeros are squares.
    let zeros_are_squares = words(text).all(is_zero_or_queen) && words(text).nth(2).is_some();
    if zeros_are_squares || words(text).take(2).all(is_digits) {
        return None;
    }
    words(text).next().filter(is_number).or_else(|| words(text).last().filter(is_number))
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
    if all.next().is_none() && first.len() >= 4 && first.chars().all(|digit| "01".contains(digit)) {
        return Some(first.chars().collect());
    }
    let bit = |word: &str| match whole_number(word) {
        Some(number) => char::from_digit(number, 2),
        None if word.eq_ignore_ascii_case("false") => Some('0'),
        None => word.eq_ignore_ascii_case("true").then_some('1'),
    };
    words(text).map(bit).collect()
}

/// The rows of one board, as they are read.
pub(super) struct Grid {
    width: usize,
    rows: Vec<Row>,
}

impl Grid {
    pub fn new(width: usize) -> Self {
        Self { width, rows: Vec::new() }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn is_full(&self) -> bool {
        self.height() == self.width
    }

    pub fn push(&mut self, row: Row) -> Result<()> {
        let width = self.width;
        let problem = if row.width() != width {
            format!("this row has {} squares, and should have {width}, like the board", row.width())
        } else if self.is_full() {
            format!("a board that is {width} wide has {width} rows, and this is one more")
        } else {
            self.rows.push(row);
            return Ok(());
        };
        Err(malformed(row.line, problem))
    }

    /// The error for a board that is not full.
    pub fn cut_short(&self, line: u64) -> Error {
        malformed(line, format!("the board ends after {} of its {} rows", self.height(), self.width))
    }

    /// Every square of a full board.
    pub fn cells(&self, star: Option<Star>) -> Result<impl Iterator<Item = Cell> + Clone> {
        debug_assert!(self.is_full());
        let star = match (star, self.rows.iter().find(|row| row.marks.contains(&'*'))) {
            (None, Some(row)) => {
                let problem =
                    format!("`*` may be a queen or a blocked square; say which with {}", Term::Star);
                return Err(malformed(row.line, problem));
            }
            (Some(Star::Queen), _) => Meaning::Queen,
            _ => Meaning::Blocked,
        };
        let is_upside_down = self.counts_down()?;
        Ok(self.rows.iter().zip(1..).flat_map(move |(row, from_top)| {
            let number = if is_upside_down { self.width as u32 + 1 - from_top } else { from_top };
            row.marks.iter().zip(1..).map(move |(&mark, column)| Cell {
                line: row.line,
                square: Square::new(number, column),
                mark,
                meaning: meaning(mark).unwrap_or(star),
            })
        }))
    }

    /// Whether the numbers beside the rows put the first row at the bottom, as on a chessboard.
    fn counts_down(&self) -> Result<bool> {
        let number = |index: usize| self.rows.get(index).and_then(|row| row.number);
        let counts_down = number(0) > number(1) && number(1).is_some();
        let lowest = number(if counts_down { self.width - 1 } else { 0 }).map(|lowest| lowest.min(1));
        for (index, row) in self.rows.iter().enumerate() {
            let place = if counts_down { self.width - 1 - index } else { index };
            if row.number != lowest.map(|lowest| lowest + place as u32) {
                return Err(malformed(
                    row.line,
                    "the numbers beside the rows do not count through the board",
                ));
            }
        }
        Ok(counts_down)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub line: u64,
    pub square: Square,
    pub mark: char,
    pub meaning: Meaning,
}
