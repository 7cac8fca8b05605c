//! Several rows, pairs or fields on one line or in one pair of brackets.

use crate::format::read::grid::{is_joined_bits, is_mark};
use crate::format::read::words::{is_digits, words};

/// The parts of a line that has more than one row or pair. Each is a slice of it.
pub(super) fn rows_of_line(text: &str) -> Option<Vec<&str>> {
    let between_semicolons = text.contains(';').then(|| rows_between(text, &[';'])).flatten();
    between_semicolons.or_else(|| rows_as_words(text)).or_else(|| pairs_as_words(text))
}

/// The parts of the text inside one pair of brackets, if it has more than one row or pair.
pub(super) fn rows_in_brackets(text: &str) -> Option<Vec<&str>> {
    let trimmed = text.trim();
    if trimmed.len() > 1 && trimmed.starts_with('|') && trimmed.ends_with('|') {
        // A matrix of MiniZinc. Its rows and columns may have indices, which end in colons.
        let rows = text.split('|').filter_map(|row| row.rsplit(':').next());
        Some(rows.filter(|row| words(row).next().is_some()).collect())
    } else if text.contains([':', '=']) {
        None
    } else if trimmed.starts_with(['"', '\'']) {
        rows_between(text, &['"', '\'']).or_else(|| rows_as_words(text))
    } else {
        rows_of_line(text)
    }
}

/// Quotes and semicolons may as well stand between single cells.
fn rows_between<'a>(text: &'a str, separators: &[char]) -> Option<Vec<&'a str>> {
    let parts: Vec<_> = text.split(separators).filter(|part| words(part).next().is_some()).collect();
    (parts.len() > 1 && parts.iter().any(|part| words(part).nth(1).is_some())).then_some(parts)
}

/// `"..Q.", "Q..."` or `0010 1000`.
pub(super) fn rows_as_words(text: &str) -> Option<Vec<&str>> {
    let is_row =
        |word: &str| (word.chars().nth(1).is_some() && word.chars().all(is_mark)) || is_joined_bits(word);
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

/// Whether it has fields with names, which a list with its indices, such as `0: 1, 1: 3`, has not.
pub(super) fn has_fields(text: &str) -> bool {
    text.split_once([':', '=']).is_some_and(|(key, _)| words(key).count() != 1 || !words(key).all(is_digits))
}
