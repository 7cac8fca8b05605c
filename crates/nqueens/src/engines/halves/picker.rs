//! Finding a puzzle's solutions by their rank in a unit: by the left half, and then by the right one.

use super::scheme::{Cut, JoinUnit, Unit};
use super::worker::HalfWorker;
use crate::board::{MAX_LINES, members};
use crate::engines::counting::fillings::{FillingPairs, KeyedLine, UnfilledSide};
use crate::engines::counting::meter::Meter;
use crate::engines::counting::units::{Pick, PickedRows, Picker};
use crate::error::Result;
use crate::machine::Monitor;

impl Picker for HalfWorker {
    fn sums(&mut self, units: &[u64], meter: &mut Meter) -> Result<Vec<u128>> {
        units.iter().map(|&unit| self.count(unit, meter)).collect()
    }

    fn solutions(&mut self, picks: &[Pick], monitor: &Monitor) -> Result<Vec<PickedRows>> {
        let (mut pairs, mut solutions) = (FillingPairs::default(), Vec::with_capacity(picks.len()));
        for picks in picks.chunk_by(|a, b| a.unit == b.unit) {
            let Unit::Join(JoinUnit { cut, left_rows, weight: 1 }) = self.numbering.get(picks[0].unit) else {
                unreachable!("a count of all solutions of a puzzle has no other units");
            };
            let rows = [left_rows, cut.rows ^ left_rows].map(|rows| Vec::from_iter(members(rows)));
            let lines = [0, 1].map(|side| lines(cut, side, &rows[side]));
            pairs.find(
                lines.each_ref().map(|lines| UnfilledSide { lines, places: (1 << lines.len()) - 1 }),
                monitor,
            )?;
            for pick in picks {
                let mut solution = PickedRows::default();
                for (side, places) in pairs.get(pick.rank as u64).into_iter().enumerate() {
                    for (&column, place) in cut.columns[side].iter().zip(places) {
                        solution[column] = rows[side][place] as u8;
                    }
                }
                solutions.push(solution);
            }
        }
        Ok(solutions)
    }
}

/// The columns of one side, with a place for each of its `rows`.
fn lines(cut: &Cut, side: usize, rows: &[usize]) -> Vec<KeyedLine<u128>> {
    let line = |&column: &usize| {
        let mut line = KeyedLine::default();
        for (place, &row) in rows.iter().enumerate() {
            // Rising diagonals have the lower 64 bits, and falling ones lie around the middle of the upper.
            let (rising, falling) = (row + column, 3 * MAX_LINES + row - column);
            line.open |= (cut.board.open[column] >> row & 1) << place;
            line.keys[place] = 1 << rising | 1 << falling;
        }
        line
    };
    cut.columns[side].iter().map(line).collect()
}
