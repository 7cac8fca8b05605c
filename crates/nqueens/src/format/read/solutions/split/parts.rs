//! Several rows, pairs or fields on one line or in one pair of brackets.

use crate::format::read::grid::is_mark;
use crate::format::read::words::{is_digits, words};

/// The parts of a text that has more than one row or pair. Each is a slice of it.
pub(super) fn rows(text: &str, is_in_brackets: bool) -> Option<Vec<&str>> {
    let trimmed = text.trim();
    let cut_at = |separators: &[char]| -> Vec<_> {
        text.split(separators).filter(|part| words(part).next().is_some()).collect()
    };
    // MiniZinc's matrices.
    if is_in_brackets && trimmed.len() > 1 && trimmed.starts_with('|') && trimmed.ends_with('|') {
        return Some(cut_at(&['|']));
    }
    let parts = if is_in_brackets && trimmed.starts_with(['"', '\'']) {
        cut_at(&['"', '\''])
    } else if text.contains(';') {
        cut_at(&[';'])
    } else {
        Vec::new()
    };
    // Quotes and semicolons may as well stand between single cells.
    if parts.len() > 1 && parts.iter().any(|part| words(part).nth(1).is_some()) {
        return Some(parts);
    }
    rows_as_words(text).or_else(|| pairs_as_words(text))
}

/// `"..Q.", "Q..."` or `0010 1000`.
pub(super) fn rows_as_words(text: &str) -> Option<Vec<&str>> {
    let is_row = |word: &str| {
        word.chars().nth(1).is_some() && word.chars().all(is_mark)
            || word.len() >= 4 && word.chars().all(|digit| "01".contains(digit))
    };
    let rows: Vec<_> = words(text).map(|word| is_row(word).then_some(word)).collect::<Option<_>>()?;
    let is_ellipsis = rows.iter().all(|row| matches!(*row, ".." | "..."));
    (rows.len() > 1 && !is_ellipsis).then_some(rows)
}

/// `1,3 2,1 3,4 4,2`.
fn pairs_as_words(text: &str) -> Option<Vec<&str>> {
    let is_pair =
        |word: &str| word.split_once(',').is_some_and(|(row, column)| is_digits(row) && is_digits(column));
    let pairs = text.split_whitespace();
    // One of the first three may be damaged.
    (pairs.clone().take(3).filter(|word| is_pair(word)).count() > 1).then(|| pairs.collect())
}

/// The fields of `"n": 4, "q": "2, 4, 1, 3"`. Each is a slice of the text, and all but the first begin with a name.
pub(super) fn fields(text: &str) -> Vec<&str> {
    let mut fields = Vec::new();
    let mut start = 0;
    for (comma, _) in text.match_indices(',') {
        if text[comma + 1..].split(',').next().is_some_and(|next| next.contains([':', '='])) {
            fields.push(&text[start..comma]);
            start = comma + 1;
        }
    }
    fields.push(&text[start..]);
    fields
}

/// Whether it is a list with its indices, such as `0: 1, 1: 3`, and no fields with names.
pub(super) fn is_keyed(text: &str) -> bool {
    let key = text.split([':', '=']).next().unwrap_or("");
    key.len() < text.len() && words(key).count() == 1 && words(key).all(is_digits)
}
