//! Queens that have no choice: a row or a column with a single open square must have its queen there.
//!
//! This works at any width, since it stores no squares. Each line watches two of its open squares, and looks for
//! another only when one of those closes. Squares never reopen, so no square is looked at twice for a line.

use crate::board::{Occupancy, Remainder, Square};
use crate::error::Result;
use crate::machine::{Monitor, ensure_room};

/// A free row or column that has no forced queen yet.
struct Watcher {
    is_row: bool,
    place: usize,
    /// How many of its squares it has looked at.
    seen: usize,
    watched: [Option<Square>; 2],
}

impl Watcher {
    /// Watches two open squares again, or as many as are left. `forced` holds the queens so far.
    fn refresh(&mut self, remainder: &Remainder, forced: &Occupancy) {
        for watched in &mut self.watched {
            watched.take_if(|square| forced.attacks(*square));
            while watched.is_none() && self.seen < remainder.width() {
                // Each line starts somewhere else, so that one closed region does not slow all of them.
                let across = (self.place + self.seen) % remainder.width();
                let (row, column) = if self.is_row { (self.place, across) } else { (across, self.place) };
                let square = remainder.square(row, column);
                *watched = (!forced.attacks(square) && remainder.is_open(row, column)).then_some(square);
                self.seen += 1;
            }
        }
    }
}

/// The forced queens, in the order in which they are forced. Stops early if a line is left with no open square.
pub(crate) fn forced_queens(remainder: &Remainder, monitor: &Monitor) -> Result<Vec<Square>> {
    ensure_room((2 * remainder.width() * size_of::<Watcher>()) as u64, "looking for forced queens")?;
    let watchers_of = |is_row| {
        (0..remainder.width()).map(move |place| Watcher { is_row, place, seen: 0, watched: [None; 2] })
    };
    let mut watchers: Vec<_> = watchers_of(false).chain(watchers_of(true)).collect();
    let mut forced = Occupancy::new(remainder.puzzle().size());
    let mut queens = Vec::new();
    loop {
        let placed_before = queens.len();
        for watcher in &mut watchers {
            monitor.check()?;
            let is_filled = match watcher.is_row {
                true => forced.holds_row(remainder.rows[watcher.place]),
                false => forced.holds_column(remainder.columns[watcher.place]),
            };
            if is_filled {
                continue;
            }
            watcher.refresh(remainder, &forced);
            match watcher.watched {
                [Some(_), Some(_)] => {}
                [Some(only), None] | [None, Some(only)] => {
                    forced.add(only);
                    queens.push(only);
                }
                [None, None] => return Ok(queens),
            }
        }
        if queens.len() == placed_before {
            return Ok(queens);
        }
    }
}
