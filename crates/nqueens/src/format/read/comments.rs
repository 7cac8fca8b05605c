//! Where a comment begins.

use super::cells::is_spreadsheet_error;
use super::marks::is_mark;

/// What starts a comment in a puzzle, wherever it stands.
pub const IN_PUZZLES: [&str; 4] = ["#", "%", "$", "//"];

/// What starts a comment among solutions, at the start of a word. Programs print `#1` and `$[2, 4, 1, 3]$`.
pub const AMONG_SOLUTIONS: [&str; 4] = ["# ", "#\t", "%", "//"];

/// Whether one of the `marks` starts a comment at this place of the line.
pub fn starts_at(line: &str, at: usize, marks: &[&str]) -> bool {
    let (before, rest) = line.split_at(at);
    // `Solution # 1`.
    let is_number_sign = || {
        before.trim_end().ends_with(char::is_alphabetic)
            && rest.trim_start_matches(['#', ' ']).starts_with(|first: char| first.is_ascii_digit())
    };
    marks.iter().any(|mark| rest.starts_with(mark)) && !is_spreadsheet_error(rest) && !is_number_sign()
}

/// The line up to its comment.
pub fn strip<'a>(line: &'a str, marks: &[&str]) -> &'a str {
    // Most lines have none, and `contains` is far quicker to say so than a search for the place.
    let places = marks.iter().filter(|mark| line.contains(**mark)).flat_map(|mark| line.match_indices(mark));
    &line[..places.map(|(at, _)| at).filter(|&at| starts_at(line, at, marks)).min().unwrap_or(line.len())]
}

/// Whether the line is made of squares and the number of their row, so that a `#` in it is a square.
pub fn is_row_of_squares(line: &str) -> bool {
    let squares = line.trim_start_matches(|label: char| label.is_ascii_digit());
    squares.chars().all(|mark| is_mark(mark) || mark.is_whitespace() || "0,|".contains(mark))
}
