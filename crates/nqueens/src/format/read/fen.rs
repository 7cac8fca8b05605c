//! Forsyth–Edwards notation, with queens only and at any size. The highest row comes first.

use super::text::malformed;
use super::words::words;
use crate::board::{Placement, Square};
use crate::error::Result;

pub(super) fn is_part_of_position(character: char) -> bool {
    matches!(character, 'Q' | 'q' | '/' | '0'..='9')
}

/// The queens of `2Q1/Q3/3Q/1Q2 w - - 0 1`. The fields after the first, such as whose move it is, mean nothing here.
pub(super) fn read(text: &str, line: u64) -> Result<Placement> {
    let mut fields = words(text);
    let position = fields.next().unwrap_or("");
    if fields.any(|field| field.contains('/')) {
        return Err(malformed(line, "a line of FEN has one position, and this has a second"));
    }
    if let Some(other) = position.chars().find(|&character| !is_part_of_position(character)) {
        return Err(malformed(
            line,
            format!("{other:?} in FEN is neither a queen nor a number of empty squares"),
        ));
    }
    let ranks = position.trim_end_matches('/').split('/');
    let size = u32::try_from(ranks.clone().count()).unwrap_or(u32::MAX);
    let mut queens = Vec::new();
    for (rank, row) in ranks.zip((1..=size).rev()) {
        // Every gap ends at a queen, and the last at one just past the edge.
        let mut column: u64 = 0;
        for gap in rank.split(['Q', 'q']) {
            let empty = if gap.is_empty() { 0 } else { gap.parse().unwrap_or(u32::MAX) };
            column = column.saturating_add(u64::from(empty) + 1);
            queens.extend((column <= u64::from(size)).then(|| Square::new(row, column as u32)));
        }
        if column != u64::from(size) + 1 {
            return Err(malformed(
                line,
                format!("the FEN has {size} rows, so row {row} must have {size} squares"),
            ));
        }
    }
    Ok(Placement::new(size, queens))
}
