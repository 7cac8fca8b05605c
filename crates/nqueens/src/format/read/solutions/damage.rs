//! Telling prose from a solution that does not parse.

use super::pattern::Pattern;
use super::shapes::{SMALLEST_SURE, Shape, square};
use super::split::Surroundings;
use crate::format::read::fen::is_part_of_position;
use crate::format::read::grid::{Row, is_mark, is_queen_or_empty};
use crate::format::read::words::{
    has_digits, is_bar, is_digits, is_placeholder, is_prose, quoted, whole_number, words,
};

/// What is left of the smallest solution when one cell is damaged.
const FEWEST_CELLS: usize = 3;

/// Names with later letters are more likely variables: `x1`, `y1`.
const LAST_LIKELY_COLUMN: u32 = 16;

/// What a batch of our own has for a puzzle without an answer. Passing over it would shift every later one.
const NO_ANSWER: [&str; 2] = [r#""error""#, r#""unknown""#];

/// Text that no shape's parser could read.
pub(super) struct Unparsed<'a> {
    text: &'a str,
    words: Vec<&'a str>,
    surroundings: &'a Surroundings,
}

impl<'a> Unparsed<'a> {
    pub fn new(text: &'a str, surroundings: &'a Surroundings) -> Self {
        Self { text, words: words(text).collect(), surroundings }
    }

    /// Whether it may be a solution: in any file, or in one with this pattern.
    pub fn resembles_solution(&self, pattern: Option<&Pattern>) -> bool {
        // The smallest sizes may be misreadings, so they say nothing of the numbers to expect.
        let size = pattern.map(|pattern| pattern.size).filter(|&size| size >= SMALLEST_SURE);
        let is_labelled_otherwise = |pattern: &&Pattern| {
            self.surroundings.label.has_words() && !pattern.is_labelled_like(self.surroundings)
        };
        self.is_elision()
            || self.resembles_list(size.unwrap_or(u32::MAX))
            || self.resembles_squares()
            || pattern
                .filter(|pattern| !is_labelled_otherwise(pattern))
                .is_some_and(|pattern| self.is_scrap_of(pattern))
    }

    /// What is wrong with it as a solution, naming the first cell that does not belong.
    pub fn problem(&self, shape: Option<Shape>) -> String {
        if self.is_elision() {
            return "the solutions are cut short here, with dots for what is left out; print them in full"
                .into();
        }
        let (belongs, wanted): (fn(&str) -> bool, _) = match shape {
            _ if self.is_mostly(is_number) => (is_number, "the number of a row or column"),
            _ if self.is_mostly(is_square) => (is_square, "a square"),
            Some(Shape::Lists | Shape::Pairs) => (is_number, "the number of a row or column"),
            Some(Shape::Fen) => (|_| false, "a position in FEN"),
            Some(Shape::Models) => (|_| false, "the start of a model"),
            _ => (|word| is_number(word) || is_square(word), "a number or a square"),
        };
        let Some(cell) = self.words.iter().position(|word| !belongs(word)) else {
            return "a solution should be here, and it is missing or cut short".into();
        };
        let may_be_label = cell == 0 && is_prose(self.words[0]) && self.words.len() > FEWEST_CELLS;
        let advice = if may_be_label { "; a label needs a colon, and a comment a `# `" } else { "" };
        format!("cell {} is {}, which is not {wanted}{advice}", cell + 1, quoted(self.words[cell]))
    }

    /// `[2, 4, ...]` or `... 7 more items`, but not `Searching ...` or `Loading: ...`.
    fn is_elision(&self) -> bool {
        let is_dots = |word: &str| word.len() > 1 && word.chars().all(|mark| ".…⋮".contains(mark));
        let [first, ..] = self.words[..] else { return false };
        let starts_with_dots = is_dots(first) || (first.starts_with("...") && self.text.contains("more"));
        let is_among_numbers = self.words.iter().any(|word| is_dots(word))
            && self.words.iter().all(|word| is_dots(word) || is_number(word));
        !self.surroundings.is_caption() && (starts_with_dots || is_among_numbers)
    }

    fn resembles_list(&self, size: u32) -> bool {
        let is_unlabelled = !self.surroundings.label.has_words();
        let is_cell = |word: &str| {
            is_placeholder(word)
                || is_number(word.trim_start_matches('-'))
                || word.chars().all(char::is_numeric)
        };
        let fewest = if is_unlabelled { 2 } else { FEWEST_CELLS };
        if self.words.len() >= fewest && self.words.iter().all(|word| is_cell(word)) {
            return true;
        }
        // `14,772,512 solutions` has a run of numbers too, but they are no rows.
        let may_be_row =
            |word: &&&str| is_placeholder(word) || whole_number(word).is_some_and(|row| row <= size);
        if self.words.iter().filter(may_be_row).count() < 2 {
            return false;
        }
        let has_run = self.words.windows(FEWEST_CELLS).any(|run| run.iter().all(|word| is_number(word)));
        let starts_as_list = self.words[..2].iter().all(|word| is_numeric(word));
        has_run || (is_unlabelled && starts_as_list) || self.is_mostly(is_cell)
    }

    /// `Solving . . .` has squares too, but no queen.
    fn resembles_squares(&self) -> bool {
        let is_dot = |word: &&str| *word == ".";
        self.is_mostly(is_square) && !self.words.iter().filter(|word| is_square(word)).all(is_dot)
    }

    /// Whether it is what a cut, a blank or wrong values would leave of a solution in this pattern.
    fn is_scrap_of(&self, pattern: &Pattern) -> bool {
        let size = pattern.size as usize;
        let first = self.words.first().copied().unwrap_or("");
        let is_one_word = self.words.len() == 1;
        let is_label_alone = self.words.is_empty() && self.surroundings.label.names_solution();
        if is_label_alone || (is_one_word && is_placeholder(first)) || NO_ANSWER.contains(&self.text) {
            return true;
        }
        match pattern.shape {
            Shape::Lists | Shape::Pairs => {
                self.surroundings.bracket == pattern.surroundings.bracket && self.is_of_odd_values(size)
            }
            Shape::Boards if is_one_word && is_digits(first) => self.surroundings.label.is_empty(),
            Shape::Boards => self.is_part_of_board() || (is_one_word && has_one_typo(first, size)),
            Shape::Squares => {
                square(first).is_some() || (is_one_word && first.len() == 1) || self.is_of_odd_values(size)
            }
            Shape::Fen => self.is_part_of_fen(size),
            Shape::Models => first == "v",
        }
    }

    /// `1.5 2.5 3.5 0.5`, `3 x y 2` or `[a, b, c, d]`, but not `12 ms`.
    fn is_of_odd_values(&self, size: usize) -> bool {
        let count = self.words.len();
        let numeric = self.words.iter().filter(|word| has_digits(word)).count();
        if self.words.iter().any(|word| is_prose(word)) {
            return count == size && 2 * numeric > count;
        }
        if self.words.iter().any(|word| is_placeholder(word)) {
            return true;
        }
        let has_the_size = count == size && (numeric > 0 || self.surroundings.bracket.is_some());
        has_the_size || (count >= FEWEST_CELLS && has_digits(self.words[0])) || (count == 2 && numeric == 2)
    }

    fn is_part_of_board(&self) -> bool {
        // A dash may part two boards or follow a serial number, and a solver's result may follow the last board.
        let is_dash = match self.words[..] {
            ["-"] => true,
            [serial, "-"] => is_digits(serial),
            _ => false,
        };
        let is_result = self.surroundings.is_outside_brackets()
            && ["true", "false"].contains(&&*self.text.to_lowercase());
        let is_edge_of_box = self.words.is_empty() && self.text.starts_with(is_bar);
        let is_row = Row::parse(self.text, 0).is_ok_and(|rows| !rows.is_empty());
        is_edge_of_box || (is_row && !is_dash && !is_result)
    }

    fn is_part_of_fen(&self, size: usize) -> bool {
        let [position, fields @ ..] = &self.words[..] else { return false };
        let ranks = position.split('/').count();
        let resembles_position =
            (ranks == size && has_digits(position)) || (ranks > 1 && position.contains('Q'));
        let is_first_rank = fields.is_empty() && position.chars().all(is_part_of_position);
        resembles_position || is_first_rank || matches!(fields, ["w" | "b", "-", ..])
    }

    fn is_mostly(&self, is_cell: impl Fn(&str) -> bool) -> bool {
        let cells = self.words.iter().filter(|word| is_cell(word)).count();
        cells >= FEWEST_CELLS && 2 * cells > self.words.len()
    }
}

fn is_number(word: &str) -> bool {
    whole_number(word).is_some()
}

/// Any number, or what begins as one.
fn is_numeric(word: &str) -> bool {
    word.trim_start_matches('-').starts_with(char::is_numeric)
}

/// Whether it is made of the marks of a board, or names a square.
fn is_square(word: &str) -> bool {
    let is_drawn = word.chars().all(is_mark) && word.contains(is_queen_or_empty);
    is_drawn || square(word).is_some_and(|square| square.column <= LAST_LIKELY_COLUMN)
}

/// A row such as `..Z.`.
fn has_one_typo(word: &str, size: usize) -> bool {
    let marks = word.chars().filter(|&mark| is_mark(mark)).count();
    word.chars().count() == size && marks + 1 == size && marks >= FEWEST_CELLS
}
