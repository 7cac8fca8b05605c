//! Telling prose from a solution that does not parse.

use super::pattern::Pattern;
use super::shapes::{Shape, square};
use super::split::Setting;
use crate::format::read::fen::is_part_of_position;
use crate::format::read::grid::{Row, is_mark};
use crate::format::read::words::{is_bar, is_placeholder, quoted, whole_number, words};

/// What is left of the smallest solution when one cell is damaged.
const FEWEST_CELLS: usize = 3;

/// What is wrong with the text, unless it is prose.
pub(super) fn problem(text: &str, setting: &Setting, pattern: Option<&Pattern>) -> Option<String> {
    let words: Vec<_> = words(text).collect();
    let is_expected = pattern.is_some_and(|pattern| pattern.expects_solution_in(setting));
    let is_unlabelled = !setting.label.has_words();
    if has_ellipsis(&words) && (is_expected || is_unlabelled || !setting.is_outside_brackets()) {
        return Some(
            "the solutions are cut short here, with dots for what is left out; print them in full".into(),
        );
    }
    let is_damaged = is_expected
        || resembles_list(&words, is_unlabelled, pattern.map_or(u32::MAX, |pattern| pattern.size))
        || is_mostly(&words, is_squares)
        || is_unlabelled && pattern.is_some_and(|pattern| is_scrap(text, &words, pattern));
    is_damaged.then(|| describe(&words, pattern.map(|pattern| pattern.shape)))
}

/// As in `[2, 4, ...]` and `... 7 more items`, but not `Searching ...`.
fn has_ellipsis(words: &[&str]) -> bool {
    let is_ellipsis =
        |word: &&str| word.starts_with("...") && !word.contains('Q') || matches!(*word, ".." | "…" | "⋮");
    let is_cell = |word: &&str| whole_number(word).is_some() || is_ellipsis(word);
    words.first().is_some_and(is_ellipsis) || words.iter().any(is_ellipsis) && words.iter().all(is_cell)
}

fn resembles_list(words: &[&str], is_unlabelled: bool, size: u32) -> bool {
    let is_row = |word: &&str| whole_number(word).is_some_and(|number| number <= size);
    let is_numeric = |word: &&str| word.trim_start_matches('-').starts_with(char::is_numeric);
    let is_cell = |word: &str| {
        is_placeholder(word)
            || word.trim_start_matches('-').chars().all(char::is_numeric)
            || whole_number(word).is_some()
    };
    let has_run = words.windows(FEWEST_CELLS).any(|run| run.iter().all(|word| whole_number(word).is_some()));
    let starts_as_list = is_unlabelled && words.get(..2).is_some_and(|start| start.iter().all(is_numeric));
    // `14,772,512 solutions` has a run of numbers too, but they are no rows.
    let has_rows = words.iter().filter(|word| is_row(word)).count() >= 2;
    let is_all_cells = words.len() > 1 && words.iter().all(|word| is_cell(word));
    has_rows && (has_run || starts_as_list || is_mostly(words, is_cell))
        || is_all_cells && (is_unlabelled || words.len() > 2)
}

/// Whether it is made of the marks of a board, or names a square.
fn is_squares(word: &str) -> bool {
    word.chars().all(is_mark) && word.contains(['.', '_', 'Q', '♛', '♕'])
        || square(word).is_some_and(|square| square.column <= 16)
}

fn is_mostly(words: &[&str], is_cell: impl Fn(&str) -> bool) -> bool {
    let cells = words.iter().filter(|word| is_cell(word)).count();
    cells >= FEWEST_CELLS && 2 * cells > words.len()
}

/// Whether it is what a cut or a blank would leave of a solution in this file.
fn is_scrap(text: &str, words: &[&str], pattern: &Pattern) -> bool {
    let first = words.first().copied().unwrap_or("");
    let is_one_word = words.len() == 1;
    is_one_word && is_placeholder(first)
        || match pattern.shape {
            Shape::Boards => {
                let marks = first.chars().filter(|&mark| is_mark(mark)).count();
                let has_one_typo = is_one_word
                    && first.chars().count() == pattern.size as usize
                    && marks + 1 == pattern.size as usize
                    && marks > 2;
                has_one_typo
                    || words.is_empty() && text.starts_with(is_bar)
                    || text != "-" && Row::parse(text, 0).is_ok_and(|rows| !rows.is_empty())
            }
            Shape::Squares => square(first).is_some() || is_one_word && first.len() == 1,
            Shape::Fen => {
                first.chars().all(is_part_of_position) && is_one_word
                    || first.contains('/') && first.contains('Q')
            }
            Shape::Models => first == "v",
            Shape::Lists | Shape::Pairs => false,
        }
}

/// Names the first cell that does not belong.
fn describe(words: &[&str], shape: Option<Shape>) -> String {
    let is_number = |word: &str| whole_number(word).is_some();
    let (belongs, wanted): (&dyn Fn(&str) -> bool, _) = match shape {
        _ if is_mostly(words, is_number) => (&is_number, "the number of a row or column"),
        Some(Shape::Lists | Shape::Pairs) => (&is_number, "the number of a row or column"),
        Some(Shape::Fen) => (&|_| false, "a position in FEN"),
        Some(Shape::Models) => (&|_| false, "the start of a model"),
        _ if is_mostly(words, is_squares) => (&is_squares, "a square"),
        _ => (&|word| is_number(word) || is_squares(word), "a number or a square"),
    };
    let Some(cell) = words.iter().position(|word| !belongs(word)) else {
        return "a solution should be here, and it is missing or cut short".into();
    };
    let may_be_label = cell == 0
        && words.len() > FEWEST_CELLS
        && words[0].starts_with(char::is_alphabetic)
        && !is_placeholder(words[0]);
    let advice = if may_be_label { "; a label needs a colon, and a comment a `# `" } else { "" };
    format!("cell {} is {}, which is not {wanted}{advice}", cell + 1, quoted(words[cell]))
}
