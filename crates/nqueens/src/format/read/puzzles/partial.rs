//! A solution with gaps, such as `2 0 0 0 4 0 0 0`, or a bare size.

use super::line::Line;
use crate::advice::Advice;
use crate::board::{Base, By, Puzzle};
use crate::error::Result;
use crate::format::read::text::malformed_advising;
use crate::format::read::words::{is_digits, is_filler, quoted, words};
use crate::limits::MAX_PUZZLE;

pub(super) fn read(line: Line<'_>, base: Base, by: By) -> Result<Puzzle> {
    // One more than a puzzle may have shows that there are too many.
    let entries: Vec<_> = words(line.text).take(MAX_PUZZLE as usize + 1).collect();
    if let Some(doubt) = doubt(line.text, &entries) {
        return Err(line.error(doubt));
    }
    // From 0, `[0]` is the solution of n = 1.
    let is_list_of_one = base == Base::Zero && entries == ["0"] && line.text.contains('[');
    if line.lone_number().is_some() && !is_list_of_one {
        let too_large = |_| line.error(format!("the size {} is too large", quoted(entries[0])));
        return entries[0].parse().map(Puzzle::new).map_err(too_large);
    }
    let mut puzzle = line.board(entries.len() as u64)?;
    if base == Base::Zero && entries.iter().filter(|entry| entry.parse() == Ok(0)).count() > 1 {
        let problem =
            "0 is repeated; when rows count from 0 it is a queen, and an empty column is `.`, `_` or -1";
        return Err(malformed_advising(line.number, problem, Advice::CountFromOne));
    }
    // The number before the first stands for none: 0 from 1, and -1 from 0.
    let (none, last) = (base.write(0), base.write(puzzle.size()));
    for (entry, position) in entries.into_iter().zip(1..) {
        let number = if matches!(entry, "." | "_") { Some(none) } else { entry.parse().ok() };
        let Some(number) = number.filter(|number| (none..=last).contains(number)) else {
            let (entry, first) = (quoted(entry), base.first());
            return Err(line.error(format!(
                "entry {position}, {entry}, is not a number from {first} to {last}, or {none}, `.` or `_` for none"
            )));
        };
        if number != none {
            puzzle.add_queen(by.square(position, number as u32 + base.offset()))?;
        }
    }
    Ok(puzzle)
}

/// Whether the word is an entry under either base.
pub(super) fn is_entry(word: &str) -> bool {
    is_digits(word) || matches!(word, "." | "_" | "-1")
}

/// Why the number of entries may not be the size.
fn doubt(text: &str, entries: &[&str]) -> Option<&'static str> {
    if text.matches(['[', '(']).count() != text.matches([']', ')']).count() {
        Some("the brackets do not close, so the line may be cut off")
    } else if has_blank_cell(text) {
        Some("an entry is blank; write `_` for a column without a queen")
    } else if is_grouped_in_thousands(entries) {
        Some("this may be a size or a partial solution; write a size in digits alone")
    } else if entries == ["-1"] || entries.len() <= 2 && !entries.iter().all(|entry| is_entry(entry)) {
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
