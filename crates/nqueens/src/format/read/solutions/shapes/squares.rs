//! `a2 b4 c1 d3`, or `Qa2 Qb4 Qc1 Qd3`.

use super::entry::{Found, Shape};
use crate::board::{Placement, Square};
use crate::format::read::words::{is_digits, words};

pub(super) fn read(text: &str) -> Option<Found> {
    let queens: Vec<_> =
        words(text).map(square).collect::<Option<_>>().filter(|all: &Vec<_>| !all.is_empty())?;
    let mut found = Found::new(Shape::Squares, Placement::new(queens.len() as u32, queens));
    // `x1 y1 x2 y2` are the names of something else.
    found.is_sure &= 2 * found.on_board(found.size()) > found.size() as usize;
    Some(found)
}

/// It may be off the board.
pub fn square(word: &str) -> Option<Square> {
    let names_piece = word.starts_with('Q') && word[1..].starts_with(|file: char| file.is_ascii_lowercase());
    let name = &word[usize::from(names_piece)..];
    let row = name.trim_start_matches(|file: char| file.is_ascii_alphabetic());
    let is_name = (1..=2).contains(&(name.len() - row.len())) && is_digits(row);
    is_name.then(|| name.parse().ok())?
}
