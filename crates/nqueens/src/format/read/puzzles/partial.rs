//! A solution with gaps, such as `2 0 0 0 4 0 0 0`.

use super::line::board_up_to;
use crate::advice::Advice;
use crate::board::{Base, By, Puzzle};
use crate::error::Result;
use crate::format::read::cells::Cell;
use crate::format::read::frame::axis_width;
use crate::format::read::runs::{Run, Separator};
use crate::format::read::text::{malformed_advising, refuse};
use crate::limits::MAX_PUZZLE;

/// `size` is from a line above it. A lone number is a size itself.
pub(super) fn read(run: &Run, size: Option<u32>, base: Base, by: By) -> Result<Puzzle> {
    let (line, entries) = (run.line, &run.cells);
    match run.lone_number() {
        _ if !run.words.is_empty() || run.serial.is_some() => {
            refuse!(line, "a partial solution has no label")
        }
        _ if size.is_some_and(|size| size as usize != entries.len()) => {
            refuse!(line, "the line above gives the size, and this is not a list so long")
        }
        // From 0, `[0]` is the solution of n = 1.
        Some(size) if size > 0 || base == Base::One || run.depth == 0 => return Ok(Puzzle::new(size)),
        _ => {}
    }
    if base == Base::Zero && entries.iter().filter(|&&entry| entry == Cell::Number(0)).count() > 1 {
        let problem = "0 is repeated; from 0 it is a queen, and an empty column is `.`, `_` or -1";
        return Err(malformed_advising(line, problem, Advice::CountFromOne));
    }
    let mut puzzle = board_up_to(MAX_PUZZLE, entries.len() as u64, line)?;
    // The number before the first stands for none: 0 from 1, and -1 from 0.
    let (none, first, last) = (base.write(0), base.first(), base.write(puzzle.size()));
    let is_entry = |entry| match entry {
        Cell::Number(number) => i64::from(number) <= last,
        _ => matches!(entry, Cell::Mark('.' | '_')) || (entry, base) == (Cell::Negative(1), Base::Zero),
    };
    if let Some(stray) = run.first_stray(is_entry) {
        refuse!(
            line,
            "{stray}, which is not a number from {first} to {last}, or {none}, `.` or `_` for none"
        );
    }
    for (entry, position) in entries.iter().zip(1..) {
        if let Some(number) = entry.number().filter(|&number| number >= first) {
            puzzle.add_queen(by.square(position, number + base.offset()))?;
        }
    }
    Ok(puzzle)
}

/// Whether it is meant as a partial solution, and not as the row of a grid.
pub(super) fn is_list(run: &Run) -> bool {
    run.cells.iter().any(|cell| !cell.is_mark())
        || (run.separator != Separator::None
            && run.cells.iter().all(|cell| matches!(cell, Cell::Mark('.' | '_'))))
}

/// Whether it has several numbers, and not only those of a matrix or of an axis.
pub(super) fn is_no_row(run: &Run) -> bool {
    let numbers = run.cells.iter().filter_map(|cell| cell.number());
    numbers.clone().count() > 1 && numbers.max() > Some(1) && axis_width(&run.cells).is_none()
}
