//! `2 4 1 3`, on one line or on several. An entry of -1 is a column without a queen.

use std::io::Read;

use super::entry::{Entry, Found, Options, Shape};
use crate::board::{Base, By, Placement};
use crate::error::Result;
use crate::format::read::cells::{BLANK, Cell, SMALLEST_SOLVABLE};
use crate::format::read::frame::axis_width;
use crate::format::read::runs::{Kind, Run, Runs, Separator};

/// The next run, with its queens if it is a list.
pub fn read(runs: &mut Runs<impl Read>, options: &Options) -> Result<Entry> {
    let (mut run, mut by) = (runs.take(), options.by);
    remove_dashes(&mut run);
    // `row: 1 2 3 4` says which way the list below it goes through the board.
    if axis_width(&run.cells).is_some_and(|width| width >= SMALLEST_SOLVABLE)
        && let Some(way) = run.name().coordinate()
        && runs.peek(0)?.is_some_and(|list| {
            list.cells.len() == run.cells.len() && list.name().coordinate() == Some(way.other())
        })
    {
        (run, by) = (Run { line: run.line, ..runs.take() }, way);
    }
    let is_list = match run.cells.len() {
        0 => run.kind == Kind::EmptyBrackets,
        // `[-1]` is a word for none, and `[[-1]]` holds a list.
        1 if run.is_placeholder() && run.label.brackets < 2 => false,
        1 => run.fills_brackets() && has_only_entries(&run),
        2 if run.separator == Separator::Colon => false,
        _ => has_only_entries(&run),
    };
    if !is_list {
        // `Out[5]: 92`.
        if run.cells.len() == 2 && run.separator == Separator::Colon && run.cells[0].number().is_some() {
            (run.serial, run.is_value) = (run.cells.remove(0).number(), true);
        }
        return Ok(run.into());
    }
    join_wrapped_lines(&mut run, runs, options)?;
    // Numbers that are all too large for a board may be times or scores, or have their digits joined.
    let len = run.cells.len();
    let is_sure = len >= SMALLEST_SOLVABLE && run.cells.iter().any(|cell| cell.number() <= Some(len as u32));
    let cells = if is_sure { std::mem::take(&mut run.cells) } else { run.cells.clone() };
    Ok(Entry { run, found: Some(Found { is_sure, ..found(cells, options.base, by) }) })
}

pub fn found(entries: Vec<Cell>, base: Base, by: By) -> Found {
    let size = entries.len() as u32;
    let square =
        |(index, entry): (usize, Cell)| Some(by.square(index as u32 + 1, entry.number()? + base.offset()));
    Found::new(
        Shape::Lists,
        Placement::new(size, entries.into_iter().enumerate().filter_map(square).collect()),
    )
}

fn has_only_entries(run: &Run) -> bool {
    !run.cells.is_empty() && run.cells.iter().all(|cell| matches!(cell, Cell::Number(_) | Cell::Negative(1)))
}

/// `- 2 4 1 3`, `1 - 2 4 1 3` and `2 4 1 3 - valid` have a dash that is no cell.
fn remove_dashes(run: &mut Run) {
    let is_dash = |cell| matches!(cell, Cell::Mark('-' | '–' | '—' | '*' | '•'));
    match run.cells[..] {
        [dash, Cell::Number(_), ..] if is_dash(dash) => _ = run.cells.remove(0),
        [Cell::Number(_), dash, Cell::Number(_), _, ..] if is_dash(dash) => {
            run.serial = run.cells.drain(..2).next().and_then(Cell::number);
        }
        _ => {}
    }
    while matches!(run.cells[..], [.., Cell::Number(_), last] if is_dash(last) || last == BLANK) {
        run.cells.pop();
    }
}

/// A line with a row past its own length is not a whole list. It goes on in the next line if the size of the board, a
/// comma at its end, or R's `[9]` before that line says so.
fn join_wrapped_lines(run: &mut Run, runs: &mut Runs<impl Read>, options: &Options) -> Result<()> {
    let largest = |run: &Run| {
        run.cells.iter().filter_map(|cell| cell.number()).max().unwrap_or(0) + options.base.offset()
    };
    let mut size = largest(run);
    if run.depth > 0 || run.cells.len() < SMALLEST_SOLVABLE || size as usize <= run.cells.len() {
        return Ok(());
    }
    while let Some(next) = runs.peek(0)?.filter(|next| next.words.is_empty() && has_only_entries(next)) {
        let len = run.cells.len();
        size = options.size.unwrap_or(size.max(largest(next)));
        let goes_on = options.size.is_some() || run.follower == Separator::Comma;
        if !next.serial.map_or(goes_on, |position| position as usize == len + 1)
            || len + next.cells.len() > size as usize
        {
            break;
        }
        let next = runs.take();
        (run.last_line, run.follower) = (next.last_line, next.follower);
        run.cells.extend(next.cells);
    }
    Ok(())
}
