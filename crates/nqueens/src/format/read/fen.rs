//! Forsyth–Edwards notation, with queens only and at any size. The highest row comes first.

use super::text::{Line, is_filler};
use crate::board::{Puzzle, Square};
use crate::error::Result;
use crate::format::read::puzzles::reader::board;

/// `lines` has at least one.
pub(super) fn read(lines: &[Line<'_>]) -> Result<Puzzle> {
    if let Some(second) = lines.get(1) {
        return Err(second.error("a FEN puzzle is one line, and this is a second"));
    }
    let line = lines[0];
    // The fields after the first, such as whose move it is, mean nothing here.
    let position = line.text.split(is_filler).find(|field| !field.is_empty()).unwrap_or("");
    let ranks: Vec<_> = position.trim_end_matches('/').split('/').collect();
    let mut puzzle = board(ranks.len() as u64, line.number)?;
    let size = puzzle.size();
    for (rank, row) in ranks.into_iter().zip((1..=size).rev()) {
        if let Some(other) = rank.chars().find(|character| !matches!(character, 'Q' | 'q' | '0'..='9')) {
            return Err(
                line.error(format!("{other:?} in FEN is neither a queen nor a number of empty squares"))
            );
        }
        // Every gap but the last ends at a queen.
        let mut columns: Vec<u32> = Vec::new();
        for gap in rank.split(['Q', 'q']) {
            let empty = if gap.is_empty() { 0 } else { gap.parse().unwrap_or(u32::MAX) };
            columns.push(columns.last().unwrap_or(&0).saturating_add(empty).saturating_add(1));
        }
        if columns.pop() != Some(size + 1) {
            return Err(line.error(format!("the FEN has {size} rows, so row {row} must have {size} squares")));
        }
        for column in columns {
            puzzle.add_queen(Square::new(row, column))?;
        }
    }
    Ok(puzzle)
}
