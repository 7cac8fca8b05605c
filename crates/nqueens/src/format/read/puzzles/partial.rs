//! A solution with gaps, such as `2 0 0 0 4 0 0 0`, or a bare size.

use super::reader::board;
use crate::board::{Puzzle, Square};
use crate::error::Result;
use crate::format::read::text::{Line, is_filler, quoted};

pub(super) fn read(line: Line<'_>) -> Result<Puzzle> {
    let entries: Vec<_> = line.text.split(is_filler).filter(|entry| !entry.is_empty()).collect();
    if let [size] = entries[..]
        && size.bytes().all(|byte| byte.is_ascii_digit())
    {
        return size
            .parse()
            .map(Puzzle::new)
            .map_err(|_| line.error(format!("the size {} is too large", quoted(size))));
    }
    // Spreadsheets leave a cell blank, and passing over it would shift every later queen.
    let separator = [',', ';', '\t'].into_iter().find(|&separator| line.text.trim().contains(separator));
    let cells: Vec<_> = separator.map_or(Vec::new(), |separator| line.text.split(separator).collect());
    if cells.iter().rev().skip(1).any(|cell| cell.chars().all(is_filler)) {
        return Err(line.error("an entry is blank; write 0 for a column without a queen"));
    }
    let mut puzzle = board(entries.len() as u64, line.number)?;
    for (entry, column) in entries.into_iter().zip(1..) {
        match if matches!(entry, "." | "_") { Ok(0) } else { entry.parse() } {
            Ok(0) => {}
            Ok(row) => {
                _ = puzzle
                    .add_queen(Square::new(row, column))
                    .map_err(|error| line.error(error.to_string()))?;
            }
            Err(_) => {
                let size = puzzle.size();
                return Err(line.error(format!(
                    "{} is not a row from 1 to {size}, or 0, `.` or `_` for none",
                    quoted(entry)
                )));
            }
        }
    }
    Ok(puzzle)
}
