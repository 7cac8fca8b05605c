//! Lone numbers around bare solutions: sizes, counts and serial numbers, or else solutions that are cut short.

use super::shapes::SMALLEST_SURE;
use crate::error::{Error, Result};
use crate::format::read::text::malformed;
use crate::reference;

/// The size and the count may both stand above the solutions.
const MOST_IN_A_ROW: usize = 2;

/// Up to this size, the reference search tells at once whether a number is the board's count.
const LARGEST_COUNTED: u32 = 10;

#[derive(Clone, Copy)]
struct LoneNumber {
    line: u64,
    value: u32,
}

#[derive(Default)]
pub(super) struct Counts {
    above: Vec<LoneNumber>,
    below: Vec<LoneNumber>,
    /// The last of the numbers that have stood one above each solution, counting up or giving the size each time,
    /// and how many solutions that makes with the one below it.
    serial: Option<(LoneNumber, u64)>,
}

impl Counts {
    /// The number stands after so many solutions.
    pub fn see(&mut self, value: u32, line: u64, solutions: u64) -> Result<()> {
        let number = LoneNumber { line, value };
        if solutions == 0 {
            self.serial = Some((number, 1));
        } else if let Some((last, promised)) = self.serial
            && promised == solutions
            && last.is_followed_by(value, solutions)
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
        // One more than the size may be the size of pairs that lack one.
        let may_be_row = |value: u32| value <= size.saturating_add(1);
        let may_be_joined_rows = |value: u32| value.checked_ilog10().is_some_and(|log| log + 1 >= size);
        let is_doubtful = |number: &&LoneNumber| may_be_row(number.value) || may_be_joined_rows(number.value);
        // Above, there may also be the size, a limit or a number of cases. Below, only a count passes, or a number that
        // cannot be checked.
        let above = self.above.iter().filter(|number| number.value != size && is_doubtful(number));
        let below = self.below.iter().filter(|number| size <= LARGEST_COUNTED || is_doubtful(number));
        for number in above.chain(below) {
            if u64::from(number.value) != solutions && !is_total(number.value, size)? {
                return Err(number.error());
            }
        }
        Ok(())
    }
}

/// Judges print a few solutions, and then how many there are in all.
fn is_total(value: u32, size: u32) -> Result<bool> {
    Ok(size <= LARGEST_COUNTED && reference::solutions(&size.into())?.len() == value as usize)
}

impl LoneNumber {
    /// Whether `next`, after so many solutions, goes on from this number.
    fn is_followed_by(self, next: u32, solutions: u64) -> bool {
        let counts_up = next == self.value + 1 && u64::from(self.value) <= solutions;
        counts_up || (next == self.value && next >= SMALLEST_SURE)
    }

    fn error(self) -> Error {
        let value = self.value;
        malformed(
            self.line,
            format!(
                "{value} stands alone, and is no size above the solutions and no count of them; it may be a solution that is cut short"
            ),
        )
    }
}
