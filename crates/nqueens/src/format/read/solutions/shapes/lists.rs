//! `2 4 1 3`, or with its indices, `{0: 1, 1: 3, 2: 0, 3: 2}`.

use super::entry::{Content, Found, Shape};
use crate::board::{Base, By, Placement};
use crate::error::Result;
use crate::format::read::solutions::split::Piece;
use crate::format::read::text::malformed;
use crate::format::read::words::{is_digits, parts_words, quoted, whole_number, words};

/// A list, or a lone number.
pub(super) fn read(piece: &mut Piece, base: Base, by: By) -> Result<Option<Content>> {
    let bracket = piece.surroundings.bracket;
    let numbers =
        if bracket.is_some() && piece.text.contains([':', '=']) { keyed(piece)? } else { plain(piece)? };
    Ok(match numbers {
        Some(numbers) if numbers.len() <= 1 && bracket.is_none() => {
            // `0010` is a row of a matrix.
            let has_leading_zero = piece.text.starts_with('0') && is_digits(&piece.text[1..]);
            numbers.first().filter(|_| !has_leading_zero).map(|&number| Content::Number(number))
        }
        Some(mut numbers) => {
            // The text of millions of rows is as large as their squares will be.
            piece.text = String::new();
            numbers.iter_mut().for_each(|number| *number += base.offset());
            Some(Content::Queens(Found::new(Shape::Lists, Placement::from_list(&numbers, by))))
        }
        None => None,
    })
}

pub(super) fn numbers(text: &str) -> Option<Vec<u32>> {
    words(text).map(whole_number).collect()
}

/// Spreadsheets leave a cell blank, and passing over it would shift every later queen.
pub(super) fn blank_cell(text: &str) -> Option<usize> {
    let is_blank = |cell: &str| cell.chars().all(parts_words);
    let blank = text.split([',', ';']).position(is_blank)?;
    (!text.split([',', ';']).skip(blank).all(is_blank)).then_some(blank + 1)
}

fn plain(piece: &Piece) -> Result<Option<Vec<u32>>> {
    let Some(numbers) = numbers(&piece.text) else { return Ok(None) };
    match blank_cell(&piece.text) {
        Some(cell) => Err(malformed(piece.line, format!("cell {cell} of this list is blank"))),
        None => Ok(Some(numbers)),
    }
}

fn keyed(piece: &Piece) -> Result<Option<Vec<u32>>> {
    let fields = || piece.text.split(',').filter(|field| !field.trim().is_empty());
    // A time of day, such as `(12:30)` or `[12:30:05,120]`, is no list.
    if piece.surroundings.bracket != Some('{') && fields().nth(2).is_none() {
        return Ok(None);
    }
    let mut entries = Vec::new();
    for (field, cell) in fields().zip(1u64..) {
        let problem =
            || format!("cell {cell} is {}, which is not an index and a number", quoted(field.trim()));
        entries.push(key_and_value(field).ok_or_else(|| malformed(piece.line, problem()))?);
    }
    entries.sort_unstable();
    let first = entries.first().map_or(0, |&(key, _)| key.min(1));
    match entries.iter().zip(first..).find(|&(&(key, _), expected)| key != expected) {
        Some((_, expected)) => {
            Err(malformed(piece.line, format!("this list needs index {expected} next, once")))
        }
        None => Ok(Some(entries.into_iter().map(|(_, value)| value).collect())),
    }
}

/// `0: 1`, `0=1` or `0 => 1`.
fn key_and_value(field: &str) -> Option<(u32, u32)> {
    let (key, value) = field.split_once([':', '='])?;
    match (&numbers(key)?[..], &numbers(value.trim_start_matches('>'))?[..]) {
        (&[key], &[value]) => Some((key, value)),
        _ => None,
    }
}
