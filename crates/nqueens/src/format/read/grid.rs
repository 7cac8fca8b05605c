//! A puzzle drawn in characters, row 1 first.

use super::text::{Line, is_filler};
use crate::board::{Puzzle, Square};
use crate::error::Result;
use crate::format::read::puzzles::reader::{Star, board, star_is_ambiguous};

pub(super) fn is_square(character: char) -> bool {
    ".QqXx#*".contains(character)
}

pub(super) fn read(mut rows: &[Line<'_>], star: Option<Star>) -> Result<Puzzle> {
    // Judges put the size on a line above the grid.
    let mut stated = None;
    if let [first, rest @ ..] = rows
        && !rest.is_empty()
        && let Ok(size) = first.text.trim_matches(is_filler).parse::<u64>()
    {
        (stated, rows) = (Some(size), rest);
    }
    let squares =
        |line: &Line<'_>| line.text.chars().filter(|&character| !is_filler(character)).collect::<Vec<_>>();
    let width = stated.unwrap_or(squares(&rows[0]).len() as u64);
    let mut puzzle = board(width, rows[0].number)?;
    for (line, row) in rows.iter().zip(1..) {
        let squares = squares(line);
        if let Some(other) = squares.iter().find(|character| !is_square(**character)) {
            return Err(line.error(format!(
                "{other:?} is not a square of a grid (`.`, `Q`, `x` or `#`), and this is no other puzzle format"
            )));
        }
        if squares.len() as u64 != width {
            return Err(
                line.error(format!("this row has {} squares, and the grid is {width} wide", squares.len()))
            );
        }
        if row > puzzle.size() {
            return Err(
                line.error(format!("a grid that is {width} wide has {width} rows, and this is one more"))
            );
        }
        for (character, square) in squares.into_iter().zip((1..).map(|column| Square::new(row, column))) {
            match (character, star) {
                ('.', _) => continue,
                ('*', None) => {
                    return Err(line.error(star_is_ambiguous()));
                }
                ('Q' | 'q', _) | ('*', Some(Star::Queen)) => puzzle.add_queen(square)?,
                _ => puzzle.block(square)?,
            };
        }
    }
    if rows.len() as u64 != width {
        return Err(
            rows[rows.len() - 1].error(format!("the grid ends after {} of its {width} rows", rows.len()))
        );
    }
    Ok(puzzle)
}
