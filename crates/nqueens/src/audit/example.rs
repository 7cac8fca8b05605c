//! An invalid solution, as a report shows it.

use crate::board::{Base, By, Placement, Square};
use crate::check::Fault;
use crate::error::Result;
use crate::limits::MAX_DRAWN;
use crate::machine::ensure_room;

/// Of a longer solution, only the start is shown.
const SHOWN_QUEENS: usize = 32;

/// An invalid solution, and where it is.
#[derive(Clone, Debug)]
pub struct Example {
    /// The number of the solution, from 1.
    pub solution: u64,
    /// Its line.
    pub line: u64,
    /// Its first fault.
    pub fault: Fault,
    /// Its queens as they were read, so that a misreading shows.
    pub read_as: String,
    /// The queens themselves, if the board is small enough to be drawn.
    pub placement: Option<Placement>,
    /// See [`Placement::attacking_pairs`].
    pub attacking_pairs: u64,
}

impl Example {
    pub(super) fn new(
        solution: u64,
        line: u64,
        fault: Fault,
        queens: &Placement,
        base: Base,
        by: By,
    ) -> Result<Self> {
        ensure_room(2 * size_of_val(queens.queens()) as u64, "counting the attacks")?;
        let (read_as, attacking_pairs) = (spell(queens, base, by), queens.attacking_pairs());
        let placement = (queens.size() <= MAX_DRAWN).then(|| queens.clone());
        Ok(Self { solution, line, fault, read_as, placement, attacking_pairs })
    }

    /// `[1, 2, 3, 4]: the queens on … share a diagonal; 6 attacking pairs`.
    pub fn describe(&self, base: Base) -> String {
        let pairs = match self.attacking_pairs {
            0 => String::new(),
            1 => "; 1 attacking pair".into(),
            pairs => format!("; {pairs} attacking pairs"),
        };
        format!("{}: {}{pairs}", self.read_as, self.fault.describe(base))
    }
}

/// A list, with `_` where it has no queen. Queens that make no list are pairs of row and column.
fn spell(placement: &Placement, base: Base, by: By) -> String {
    let transposed = (by == By::Row).then(|| placement.transposed());
    let queens = transposed.as_ref().unwrap_or(placement).queens();
    let is_list = queens.is_sorted_by(|left, right| left.column < right.column)
        && queens.iter().all(|queen| (1..=placement.size()).contains(&queen.column));
    let entry = |column: u32| match queens.binary_search_by_key(&column, |queen| queen.column) {
        Ok(index) => base.write(queens[index].row).to_string(),
        Err(_) => "_".into(),
    };
    let pair = |queen: &Square| format!("({}, {})", base.write(queen.row), base.write(queen.column));
    let mut parts = match is_list {
        true => Vec::from_iter((1..=placement.size()).take(SHOWN_QUEENS + 1).map(entry)),
        false => Vec::from_iter(placement.queens().iter().take(SHOWN_QUEENS + 1).map(pair)),
    };
    if let Some(one_too_many) = parts.get_mut(SHOWN_QUEENS) {
        *one_too_many = "…".into();
    }
    format!("[{}]", parts.join(", "))
}
