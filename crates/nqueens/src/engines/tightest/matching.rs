//! Whether every column can have a row of its own, diagonals aside (Hall's theorem).
//!
//! We match one column at a time, by a breadth-first search for an augmenting path. If there is no such path, the
//! columns that the search has reached have too few rows between them.
//!
//! The search never looks at a row that it has already reached. So on a wide and mostly open board it takes time in
//! proportion to the width, and not to the area.

use crate::error::Result;
use crate::machine::Draws;

/// A column that the search for a free row has come to.
#[derive(Clone, Copy)]
struct Reached {
    column: usize,
    /// The row that it holds now.
    row: usize,
    /// The entry of the column that could take that row.
    wanted_by: usize,
}

/// Looks for a *squeeze*: k columns whose open squares all lie in fewer than k rows. Rows and columns are named by
/// their places. `check` is called now and then, and an error from it ends the search.
pub(crate) fn find_squeeze(
    width: usize,
    is_open: impl Fn(usize, usize) -> bool,
    check: impl Fn() -> Result<()>,
) -> Result<Option<Vec<usize>>> {
    // │ rows without a column │ rows that the search has not reached │ reached rows │
    //                         ▲ unmatched                            ▲ unreached_end
    let mut rows = Vec::from_iter(0..width);
    let mut unmatched = width;
    let mut column_of = vec![0; width];
    let mut reached = Vec::new();
    // A random start keeps rows that are closed to many columns from being tried by all of them.
    let mut random = fastrand::Rng::with_seed(0);
    for column in 0..width {
        reached.clear();
        reached.push(Reached { column, row: 0, wanted_by: 0 });
        let mut entry = 0;
        let mut unreached_end = width;
        let mut row = loop {
            let Some(&Reached { column, .. }) = reached.get(entry) else {
                return Ok(Some(reached.iter().map(|reached| reached.column).collect()));
            };
            check()?;
            let start = random.index(0..unmatched);
            if let Some(at) = (start..unmatched).chain(0..start).find(|&at| is_open(rows[at], column)) {
                unmatched -= 1;
                rows.swap(at, unmatched);
                break rows[unmatched];
            }
            for at in (unmatched..unreached_end).rev() {
                if is_open(rows[at], column) {
                    reached.push(Reached { column: column_of[rows[at]], row: rows[at], wanted_by: entry });
                    unreached_end -= 1;
                    rows.swap(at, unreached_end);
                }
            }
            entry += 1;
        };
        // Each column on the path takes the row that the next one gives up.
        loop {
            let Reached { column, row: given_up, wanted_by } = reached[entry];
            column_of[row] = column;
            if entry == 0 {
                break;
            }
            row = given_up;
            entry = wanted_by;
        }
    }
    Ok(None)
}
