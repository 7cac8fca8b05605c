//! What introduces a solution: `Solution 1:`, `q =`, `3)`.

use crate::format::read::grid::is_mark;
use crate::format::read::words::{has_letters, is_digits, is_placeholder, whole_number, words};

#[derive(Clone, Default)]
pub struct Label(String);

impl Label {
    pub fn new(text: &str) -> Self {
        let is_meaningful = |character: char| character.is_alphanumeric();
        Self(text.trim_matches(|character| !is_meaningful(character)).to_lowercase())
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

    /// Its last word: `queen`, in `Answer 1: queen`.
    pub fn name(&self) -> &str {
        self.0
            .rsplit(|character: char| !character.is_alphabetic())
            .find(|word| !word.is_empty())
            .unwrap_or("")
    }

    /// Whether the two differ in their numbers alone.
    pub fn is_like(&self, other: &Self) -> bool {
        let letters = |label: &Self| label.0.replace(|character: char| !character.is_alphabetic(), "");
        self.is_empty() == other.is_empty() && letters(self) == letters(other)
    }

    /// Parts a line into its label and the rest.
    pub fn split(text: &str) -> (Self, &str) {
        // A label may have several marks, as in `n = 4: …`. It never reaches over data, which would then be lost.
        let mut start = 0;
        for (mark, _) in text.match_indices([':', '=', ')']) {
            if holds_data(&text[start..mark]) {
                break;
            }
            start = mark + 1;
        }
        match serial_number(text) {
            _ if start > 0 => {
                let rest = text[start..].trim_start();
                (Self::new(&text[..start]), rest.strip_prefix([',', ';']).unwrap_or(rest))
            }
            Some(serial) => (Self::new(serial), &text.trim_start()[serial.len()..]),
            None => (Self::default(), text),
        }
    }
}

/// Whether the text is too much like a solution, or a gap among solutions, to be only a label.
pub(super) fn holds_data(text: &str) -> bool {
    let is_number = |word: &&str| whole_number(word).is_some();
    let is_row = |word: &&str| word.chars().all(|mark| is_mark(mark) && mark != '#' || mark == '…');
    let numbers = words(text).filter(is_number).count();
    let squares: usize = words(text).filter(is_row).map(str::len).sum();
    let others = words(text).filter(|word| !is_number(word) && !is_row(word)).count();
    numbers >= 2 && numbers > 2 * others || squares >= 3 && others == 0 || is_placeholder(text.trim())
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
    (is_marked || is_digits(first) && is_set_apart(text.trim())).then_some(first)
}

/// Whether the first of some numbers is followed by a far wider gap than any other.
fn is_set_apart(text: &str) -> bool {
    let width =
        |gap: &str| gap.chars().map(|filler| if "\t|".contains(filler) { 8 } else { 1 }).sum::<usize>();
    let mut gaps = text.split(|character: char| character.is_ascii_digit()).filter(|gap| !gap.is_empty());
    let Some(first) = gaps.next() else { return false };
    gaps.clone().count() >= 3 && gaps.all(|gap| width(gap) + 2 <= width(first)) && words(text).all(is_digits)
}
