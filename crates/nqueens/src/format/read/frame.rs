//! What is drawn around a board.

use super::cells::{BLANK, Cell};
use crate::limits::MAX_READ_AS_GRID;

/// The upright lines of tables and boxes.
pub const fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║')
}

/// A line such as `+---+---+`, `|:--|--:|` or `=====`, or the fence of a code block.
pub fn is_border(line: &str) -> bool {
    let is_corner = |character| character == '+' || ('─'..='╿').contains(&character) && !is_bar(character);
    if line
        .chars()
        .all(|character| is_corner(character) || is_bar(character) || "-=:~ \t".contains(character))
    {
        let is_boxed_rule = line.contains("--") && line.contains([':', '|']);
        return is_boxed_rule || line.contains(is_corner) || line.contains("==") || line.contains("~~");
    }
    line.strip_prefix("```").is_some_and(|language| language.trim().chars().all(char::is_alphabetic))
}

/// `[ ][Q][ ]` as `| |Q| |`.
pub fn brackets_as_bars(line: &str) -> Option<String> {
    let squares = line.trim().strip_prefix('[')?.strip_suffix(']')?.split(']');
    let squares = squares.map(|square| square.trim_start_matches(' ').strip_prefix('[').unwrap_or(square));
    let is_square = |square: &str| !square.is_empty() && square.trim().chars().nth(1).is_none();
    let widths = 2..=MAX_READ_AS_GRID as usize;
    (squares.clone().all(is_square) && widths.contains(&squares.clone().count()))
        .then(|| format!("|{}|", Vec::from_iter(squares).join("|")))
}

/// `-----`, `*****` and their like. Such a line is a rule, unless a board needs it as a row.
pub fn is_rule(cells: &[Cell]) -> bool {
    let [first @ Cell::Mark('-' | '_' | '#' | '*' | ' '), rest @ ..] = cells else { return false };
    rest.iter().all(|cell| cell == first)
}

/// If the cells number or letter the columns, of one board or of several side by side, how many a board has.
pub fn axis_width(cells: &[Cell]) -> Option<usize> {
    let cells = cells.strip_prefix(&[BLANK]).unwrap_or(cells);
    let position = |cell: &Cell| match *cell {
        Cell::Mark(letter) => letter.to_digit(36).and_then(|digit| digit.checked_sub(9)),
        other => other.number(),
    };
    let (first, rest) = cells.split_first()?;
    let start = position(first).filter(|&start| start <= 1)?;
    let width = 1 + rest.iter().take_while(|&cell| cell != first).count();
    let counts_up =
        cells.iter().zip((start..).take(width).cycle()).all(|(cell, next)| position(cell) == Some(next));
    (counts_up && cells.len().is_multiple_of(width) && (width > 1 || rest.is_empty())).then_some(width)
}
