//! Forsyth–Edwards notation, with queens only and at any size. The highest row comes first.

use super::text::refuse;
use crate::board::{Placement, Square};
use crate::error::Result;

/// Whether the word is meant as a position, such as `2Q1/Q3/3Q/1Q2`. The numbers `2/4/1/3` are none.
pub fn is_position(word: &str) -> bool {
    let is_piece = |character: char| "kqrbnp".contains(character.to_ascii_lowercase());
    let Some((first, _)) = word.split_once('/') else { return false };
    let ranks = word.trim_end_matches('/').split('/').count();
    let is_empty_board = first.parse() == Ok(ranks) && ranks > 2;
    word.chars().all(|character| character.is_ascii_digit() || character == '/' || is_piece(character))
        && (word.contains(['Q', 'q']) || (ranks > 3 && word.contains(is_piece)) || is_empty_board)
}

/// The text after the fields that may follow a position, such as whose move it is. They mean nothing here.
pub fn after_fields(text: &str) -> &str {
    let Some(rest) = [" w ", " b ", " W ", " B "].iter().find_map(|side| text.strip_prefix(side)) else {
        return if matches!(text.trim(), "w" | "b") { "" } else { text };
    };
    let after = rest.trim_start_matches(|mark: char| mark.is_ascii_digit() || " -KQkq".contains(mark));
    let fields = rest[..rest.len() - after.len()].split_whitespace();
    // Two fields count the moves.
    let has_more_numbers = fields.filter(|field| field.contains(char::is_numeric)).count() > 2;
    if after.starts_with('/') || has_more_numbers { text } else { after }
}

pub fn read(position: &str, line: u64) -> Result<Placement> {
    if let Some(other) = position.chars().find(|character| !matches!(character, 'Q' | 'q' | '/' | '0'..='9'))
    {
        refuse!(line, "{other:?} in FEN is neither a queen nor a number of empty squares");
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
            refuse!(line, "the FEN has {size} rows, so row {row} must have {size} squares");
        }
    }
    Ok(Placement::new(size, queens))
}
