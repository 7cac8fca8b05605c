//! A solution with gaps, such as `2 0 0 0 4 0 0 0`, or a bare size.

use super::line::Line;
use crate::board::{By, Puzzle};
use crate::error::Result;
use crate::format::read::words::{is_digits, is_filler, quoted, words};

pub(super) fn read(line: Line<'_>, by: By) -> Result<Puzzle> {
    let entries: Vec<_> = words(line.text).collect();
    if let Some(doubt) = doubt(line.text, &entries) {
        return Err(line.error(doubt));
    }
    if line.lone_number().is_some() {
        let too_large = |_| line.error(format!("the size {} is too large", quoted(entries[0])));
        return entries[0].parse().map(Puzzle::new).map_err(too_large);
    }
    let mut puzzle = line.board(entries.len() as u64)?;
    for (entry, position) in entries.into_iter().zip(1..) {
        match if matches!(entry, "." | "_") { Ok(0) } else { entry.parse() } {
            Ok(0) => {}
            Ok(entry) => {
                puzzle
                    .add_queen(by.square(position, entry))
                    .map_err(|error| line.error(error.to_string()))?;
            }
            Err(_) => {
                let (entry, size) = (quoted(entry), puzzle.size());
                return Err(line.error(format!(
                    "entry {position}, {entry}, is not a number from 1 to {size}, or 0, `.` or `_` for none"
                )));
            }
        }
    }
    Ok(puzzle)
}

/// Why the number of entries may not be the size.
fn doubt(text: &str, entries: &[&str]) -> Option<&'static str> {
    if text.matches(['[', '(']).count() != text.matches([']', ')']).count() {
        Some("the brackets do not close, so the line may be cut off")
    } else if has_blank_cell(text) {
        Some("an entry is blank; write 0 for a column without a queen")
    } else if is_grouped_in_thousands(entries) {
        Some("this may be a size or a partial solution; write a size in digits alone")
    } else if entries.len() <= 2
        && entries.iter().any(|entry| !is_digits(entry) && !matches!(*entry, "." | "_"))
    {
        Some("this seems to be a size; write it in digits alone, as a whole number")
    } else if is_flat_matrix(entries) {
        Some("this seems to be a 0/1 matrix without its rows; put each row on a line, or in brackets")
    } else {
        None
    }
}

/// Spreadsheets leave a cell blank, and passing over it would shift every later queen.
fn has_blank_cell(text: &str) -> bool {
    let separator = [',', ';', '\t', '|'].into_iter().find(|&separator| text.trim().contains(separator));
    separator.is_some_and(|separator| text.rsplit(separator).skip(1).any(|cell| cell.chars().all(is_filler)))
}

/// `1,000` or `10 000`.
fn is_grouped_in_thousands(entries: &[&str]) -> bool {
    let [first, groups @ ..] = entries else { return false };
    !first.starts_with('0')
        && groups.iter().all(|group| group.len() == 3 && is_digits(group))
        && groups.iter().any(|group| group.starts_with('0'))
}

/// As a partial solution it would have several queens in row 1, which nobody means.
fn is_flat_matrix(entries: &[&str]) -> bool {
    let side = entries.len().isqrt();
    side >= 3
        && side * side == entries.len()
        && entries.iter().all(|entry| matches!(*entry, "0" | "1"))
        && entries.iter().filter(|entry| **entry == "1").count() > 1
}
