//! Comments, and whole lines whose brackets and colons mean nothing.

use super::piece::Kind;
use crate::format::read::grid::{is_border, is_mark};
use crate::format::read::words::{is_bar, parts_words, words};

/// Where a comment begins: at `# `, `%` or `//`, at the start of a word.
pub(super) fn comment_start(text: &str) -> Option<usize> {
    let starts_comment = |&(at, mark): &(usize, &str)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let starts_word =
            before.chars().next_back().is_none_or(|last| last.is_whitespace() || ",;])".contains(last));
        starts_word
            && match mark {
                "%" => true,
                "/" => after.starts_with('/'),
                _ => {
                    after.chars().next().is_none_or(char::is_whitespace)
                        && !is_square_or_number_sign(before, after)
                }
            }
    };
    text.match_indices(['#', '%', '/']).find(starts_comment).map(|(at, _)| at)
}

/// Whether a `#` between these is a square, as in `. # Q`, or a number sign, as in `Solution # 1`.
fn is_square_or_number_sign(before: &str, after: &str) -> bool {
    let is_square = |word: &str| word.chars().count() == 1 && word.chars().all(is_mark);
    match before.rsplit(parts_words).find(|word| !word.is_empty()) {
        Some(word) => is_square(word) || word.ends_with(char::is_alphabetic) && after.contains(':'),
        None => words(after).next().is_some() && words(after).all(is_square),
    }
}

/// The kind of a line outside brackets, unless it is content.
pub(super) fn kind_of_line(text: &str) -> Option<Kind> {
    let text = text.trim();
    let is_remark = text.strip_prefix("c ").is_some_and(|rest| !rest.starts_with("= ")) || text == "c";
    let strokes = ["--", "==", "__", "##", "~~"];
    let is_rule = text.chars().all(|mark| "-=_#~:| ".contains(mark))
        && strokes.iter().any(|two| text.contains(two))
        || text.len() > 1 && text.chars().all(|mark| mark == '*');
    if is_remark { Some(Kind::Remark) } else { (is_rule || is_border(text)).then_some(Kind::Rule) }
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
