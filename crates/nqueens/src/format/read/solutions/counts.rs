//! Lone numbers around bare solutions. Each is a size, a count or a serial number, or else a solution that is cut short.

use crate::error::{Error, Result};
use crate::format::read::text::malformed;
use crate::reference;

/// The size and the count may both stand above the solutions, or below.
const MOST_IN_A_ROW: usize = 2;

/// Past this, a board has far more solutions than rows, so its count is never in doubt.
const LARGEST_IN_DOUBT: u32 = 6;

#[derive(Clone, Copy)]
struct LoneNumber {
    line: u64,
    value: u32,
}

#[derive(Default)]
pub(super) struct Counts {
    above: Vec<LoneNumber>,
    below: Vec<LoneNumber>,
    /// The last of the numbers that have counted from 0 or 1, one above each solution, and how many solutions that
    /// makes with the one below it.
    serial: Option<(LoneNumber, u64)>,
}

impl Counts {
    /// The number stands after so many solutions.
    pub fn see(&mut self, value: u32, line: u64, solutions: u64) -> Result<()> {
        let number = LoneNumber { line, value };
        if solutions == 0 {
            self.serial = (value <= 1).then_some((number, 1));
        } else if let Some((last, promised)) = self.serial
            && (last.value + 1, promised) == (value, solutions)
        {
            self.above.pop_if(|first| first.line == last.line);
            self.serial = Some((number, solutions + 1));
            return Ok(());
        }
        let side = if solutions > 0 { &mut self.below } else { &mut self.above };
        side.push(number);
        if side.len() > MOST_IN_A_ROW { Err(side[0].error()) } else { Ok(()) }
    }

    pub fn see_solution(&self) -> Result<()> {
        self.below.first().map_or(Ok(()), |number| Err(number.error()))
    }

    pub fn finish(&self, size: u32, solutions: u64) -> Result<()> {
        if let Some((last, _)) = self.serial.filter(|&(_, promised)| promised > solutions) {
            return Err(last.error());
        }
        for number in self.above.iter().chain(&self.below) {
            // One more than the size may be the size of pairs that lack one.
            let may_be_row = number.value <= size.saturating_add(1);
            let may_be_joined_rows = number.value.checked_ilog10().is_some_and(|log| log + 1 >= size);
            let is_explained = number.value == size || u64::from(number.value) == solutions;
            if (may_be_row || may_be_joined_rows) && !is_explained && !is_total(number.value, size)? {
                return Err(number.error());
            }
        }
        Ok(())
    }
}

/// Judges print a few solutions, and then how many there are in all.
fn is_total(value: u32, size: u32) -> Result<bool> {
    Ok(size <= LARGEST_IN_DOUBT && reference::solutions(&size.into())?.len() == value as usize)
}

impl LoneNumber {
    fn error(self) -> Error {
        let value = self.value;
        malformed(
            self.line,
            format!(
                "{value} stands alone, and is not the size or the count; it may be a solution that is cut short"
            ),
        )
    }
}
