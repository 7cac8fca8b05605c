//! Comments, and whole lines whose brackets and colons mean nothing.

use super::piece::PieceKind;
use crate::format::read::grid::{is_border, is_mark};
use crate::format::read::words::{is_bar, parts_words, words};

/// Where a comment begins: at `# `, `%` or `//`, at the start of a word.
pub(super) fn comment_start(text: &str) -> Option<usize> {
    let marks = text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'#' | b'%' | b'/'));
    marks.map(|(at, _)| at).find(|&at| starts_comment(&text[..at], &text[at..]))
}

fn starts_comment(before: &str, rest: &str) -> bool {
    if !before.is_empty() && !before.ends_with(|last: char| last.is_whitespace() || ",;])".contains(last)) {
        return false;
    }
    let Some(after) = rest.strip_prefix('#') else { return rest.starts_with('%') || rest.starts_with("//") };
    let stands_alone = after.chars().next().is_none_or(char::is_whitespace);
    stands_alone && !is_square_or_number_sign(before, after)
}

/// Whether a `#` between these is a square, as in `. # Q`, or a number sign, as in `Solution # 1`.
fn is_square_or_number_sign(before: &str, after: &str) -> bool {
    let is_square = |word: &str| word.chars().count() == 1 && word.chars().all(is_mark);
    let precedes_number = after.trim_start().starts_with(|first: char| first.is_ascii_digit());
    match before.rsplit(parts_words).find(|word| !word.is_empty()) {
        Some(word) => is_square(word) || (word.ends_with(char::is_alphabetic) && precedes_number),
        None => words(after).next().is_some() && words(after).all(is_square),
    }
}

/// The kind of a line outside brackets, unless it is content.
pub(super) fn kind_of_line(text: &str) -> Option<PieceKind> {
    let text = text.trim();
    let is_remark = text.strip_prefix("c ").is_some_and(|rest| !rest.starts_with("= ")) || text == "c";
    if is_remark {
        Some(PieceKind::Remark)
    } else {
        (is_rule(text) || is_border(text)).then_some(PieceKind::Rule)
    }
}

/// `- - - -` is a row of a board, but with wider gaps it is the rule of a table.
fn is_rule(text: &str) -> bool {
    let is_made_of = |marks: &str| text.len() > 1 && text.chars().all(|mark| marks.contains(mark));
    let has_stroke = || ["--", "==", "__", "##", "~~"].iter().any(|stroke| text.contains(stroke));
    (is_made_of("-=_#~:| ") && has_stroke()) || is_made_of("*") || (is_made_of("- ") && text.contains("  "))
}

/// `[ ][Q][ ]` as `| |Q| |`.
pub(super) fn squares_in_brackets(text: &str) -> Option<String> {
    let mut row = String::from("|");
    for square in text.trim().strip_suffix(']')?.split(']') {
        let inside = square.trim_start().strip_prefix('[')?;
        let is_square = inside.trim().chars().count() <= 1 && inside.trim().chars().all(is_mark);
        if inside.is_empty() || !is_square {
            return None;
        }
        row += inside;
        row.push('|');
    }
    (row.matches(is_bar).count() > 2).then_some(row)
}
