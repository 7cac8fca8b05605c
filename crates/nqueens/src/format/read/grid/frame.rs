//! What is drawn around a board.

use crate::format::read::words::{is_bar, words};

/// A line of a box, such as `+---+---+`.
pub fn is_border(text: &str) -> bool {
    let is_box_drawing = |character| ('─'..='╿').contains(&character);
    let is_corner = |character| character == '+' || is_box_drawing(character) && !is_bar(character);
    text.contains(is_corner)
        && text.chars().all(|character| is_box_drawing(character) || "+-=| ".contains(character))
}

/// If the words are the numbers of the columns, of one board or of several side by side, how many a board has.
pub fn axis_width(text: &str) -> Option<usize> {
    let first = words(text).next().filter(|first| matches!(*first, "0" | "1"))?;
    let start = usize::from(first == "1");
    let width = words(text).skip(1).take_while(|&word| word != first).count() + 1;
    let counts_up = words(text).enumerate().all(|(index, word)| word.parse() == Ok(start + index % width));
    counts_up.then_some(width)
}

/// `a b c …`.
pub fn is_letter_axis(text: &str) -> bool {
    words(text).take(2).map(str::to_ascii_lowercase).eq(["a", "b"])
}
