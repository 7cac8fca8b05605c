//! One colour's placements on given rows and columns, one by one. It is slow, but it needs no memory, and a sum that
//! grows by one cannot overflow.

use super::lattices::{BlackLines, Colour, EVEN, Key, ODD, Row};
use crate::board::members;
use crate::error::Result;
use crate::machine::Monitor;

/// With fewer rows left than this, a search is too short to look at the monitor.
const ROWS_WORTH_A_CHECK: usize = 6;

/// Rows of one lattice, and as many of its columns.
#[derive(Clone, Copy)]
struct Vacancies<'a> {
    rows: &'a [Row],
    columns: u32,
}

/// The number of ways to place the queens of `colour`, when the black ones take these lines.
pub(super) fn placements(colour: &Colour, black: BlackLines, monitor: &Monitor) -> Result<u64> {
    let Colour { kept, streamed, .. } = colour;
    let rows = [kept.rows(black.rows[EVEN]), streamed.rows(black.rows[ODD])];
    let lattices = [
        Vacancies { rows: &rows[EVEN], columns: kept.columns(black.columns[kept.column_parity]) },
        Vacancies { rows: &rows[ODD], columns: streamed.columns(black.columns[streamed.column_parity]) },
    ];
    fill(lattices, 0, monitor)
}

/// The number of ways to fill both lattices and keep off the diagonals `taken`.
fn fill([a, b]: [Vacancies<'_>; 2], taken: Key, monitor: &Monitor) -> Result<u64> {
    // Taking turns finds a clash between the lattices early.
    let (next, other) = if a.rows.len() >= b.rows.len() { (a, b) } else { (b, a) };
    let Some((row, rows)) = next.rows.split_first() else { return Ok(1) };
    if rows.len() + other.rows.len() >= ROWS_WORTH_A_CHECK {
        monitor.check()?;
    }
    let mut total = 0;
    for column in members(row.open & next.columns).filter(|&column| row.keys[column] & taken == 0) {
        let rest = Vacancies { rows, columns: next.columns ^ 1 << column };
        total += fill([other, rest], taken | row.keys[column], monitor)?;
    }
    Ok(total)
}
