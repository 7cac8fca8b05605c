//! What introduces a solution: `Solution 1:`, `q =`, `3)`.

use crate::format::read::grid::is_mark;
use crate::format::read::words::{has_letters, is_digits, is_placeholder, whole_number, words};

/// Every piece in a container has a copy of its label, so only the end of a long one is kept.
const MOST_BYTES: usize = 100;

/// What programs call a solution. These may go on, as in `solutions`.
const NAMES_OF_SOLUTIONS: [&str; 7] = ["solution", "answer", "result", "board", "queen", "rows", "cols"];

#[derive(Clone, Default)]
pub struct Label(String);

impl Label {
    pub fn new(text: &str) -> Self {
        let text = text.trim_matches(|character: char| !character.is_alphanumeric());
        Self(text[text.ceil_char_boundary(text.len().saturating_sub(MOST_BYTES))..].to_lowercase())
    }

    /// In lower case, and without the punctuation around it.
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it is more than a serial number.
    pub fn has_words(&self) -> bool {
        has_letters(&self.0)
    }

    pub fn first_word(&self) -> &str {
        self.words().next().unwrap_or("")
    }

    /// Its last word: `queen`, in `Answer 1: queen`.
    pub fn name(&self) -> &str {
        self.words().next_back().unwrap_or("")
    }

    fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
    }

    pub fn names_solution(&self) -> bool {
        self.name() == "q" || NAMES_OF_SOLUTIONS.iter().any(|name| self.name().starts_with(name))
    }

    /// Whether it ends in a serial number. A time of day is none.
    pub fn is_numbered(&self) -> bool {
        let before = self.0.trim_end_matches(|digit: char| digit.is_ascii_digit());
        before.len() < self.0.len() && !before.ends_with([':', '.', ','])
    }

    /// Whether the two end alike, but for their numbers. A prompt or a time may stand before either.
    pub fn is_like(&self, other: &Self) -> bool {
        self.name() == other.name()
            && self.is_numbered() == other.is_numbered()
            && self.is_empty() == other.is_empty()
    }

    /// Parts a line into its label and the rest.
    pub fn split(text: &str) -> (Self, &str) {
        // A label may have several marks, as in `n = 4: …`. It never reaches over data, which would then be lost.
        let mut end = 0;
        for (at, mark) in text.match_indices([':', '=', ')', '：']) {
            if holds_data(&text[end..at]) {
                break;
            }
            end = at + mark.len();
        }
        if end > 0 {
            let rest = text[end..].trim_start();
            return (Self::new(&text[..end]), rest.strip_prefix([',', ';']).unwrap_or(rest));
        }
        match serial_number(text) {
            Some(serial) => (Self::new(serial), &text.trim_start()[serial.len()..]),
            None => (Self::default(), text),
        }
    }
}

/// Whether the text is too much like a solution, or a gap among solutions, to be only a label.
pub(super) fn holds_data(text: &str) -> bool {
    let is_number = |word: &&str| whole_number(word).is_some();
    let is_row = |word: &str| word.chars().all(|mark| (is_mark(mark) && mark != '#') || mark == '…');
    let starts_as_list = words(text).take(2).filter(is_number).count() == 2;
    let numbers = words(text).filter(is_number).count();
    let has_many_numbers = numbers >= 3 && 2 * numbers > words(text).count();
    let is_row_of_board = words(text).all(is_row) && words(text).map(str::len).sum::<usize>() >= 3;
    starts_as_list || has_many_numbers || is_row_of_board || is_placeholder(text.trim())
}

/// The start of `1. 2 4 1 3`, of `1-`, or of `1    2 4 1 3`, where the spaces set it apart.
fn serial_number(text: &str) -> Option<&str> {
    let mut all = words(text);
    let (first, second) = (all.next()?, all.next());
    if !text.trim_start().starts_with(first) {
        return None;
    }
    // NumPy ends every number with a point.
    let ends_in = |marks: &[char], word: &str| word.strip_suffix(marks).is_some_and(is_digits);
    let is_marked = ends_in(&['.', '-'], first) && !second.is_some_and(|second| ends_in(&['.'], second));
    (is_marked || (is_digits(first) && is_set_apart(text.trim()))).then_some(first)
}

/// Whether the first of some numbers is followed by a far wider gap than any other.
fn is_set_apart(text: &str) -> bool {
    let width =
        |gap: &str| gap.chars().map(|filler| if "\t|".contains(filler) { 8 } else { 1 }).sum::<usize>();
    let mut gaps = text.split(|character: char| character.is_ascii_digit()).filter(|gap| !gap.is_empty());
    let Some(first) = gaps.next() else { return false };
    gaps.clone().count() >= 3 && gaps.all(|gap| width(gap) + 2 <= width(first)) && words(text).all(is_digits)
}
