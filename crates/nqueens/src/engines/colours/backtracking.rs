//! Counting one colour's placements on given rows and columns, by plain backtracking.
//!
//! This is slow, but it needs no memory and cannot overflow. The counter falls back on it for a cell that it cannot
//! trust.

use super::lattices::{BlackLines, Colour, Key};
use crate::board::members;
use crate::engines::counting::fillings::UnfilledSide;
use crate::error::Result;
use crate::machine::Monitor;

/// With fewer rows left than this, a search is too short to look at the monitor.
const ROWS_WORTH_A_CHECK: usize = 6;

/// The number of ways to place the queens of `colour`, when the black ones take these lines.
pub(super) fn placements(colour: &Colour, black: BlackLines, monitor: &Monitor) -> Result<u64> {
    fill(colour.unfilled(&colour.rows(black.rows), black.columns), 0, monitor)
}

/// The number of ways to fill both lattices and keep off the diagonals `taken`.
fn fill([a, b]: [UnfilledSide<'_, Key>; 2], taken: Key, monitor: &Monitor) -> Result<u64> {
    // Taking turns finds a clash between the lattices early.
    let (next, other) = if a.lines.len() >= b.lines.len() { (a, b) } else { (b, a) };
    let Some((row, rows)) = next.lines.split_first() else { return Ok(1) };
    if rows.len() + other.lines.len() >= ROWS_WORTH_A_CHECK {
        monitor.check()?;
    }
    let mut total = 0;
    for column in members(row.open & next.places).filter(|&column| row.keys[column] & taken == 0) {
        let rest = UnfilledSide { lines: rows, places: next.places ^ 1 << column };
        total += fill([other, rest], taken | row.keys[column], monitor)?;
    }
    Ok(total)
}
