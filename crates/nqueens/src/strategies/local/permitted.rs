//! Where a puzzle lets the queens of a local search stand.

use crate::board::{Base, Placement, Puzzle, Square};
use crate::error::{Error, Result};

/// For each column, the rows that are not blocked or banned. A fixed queen has her own row and no other.
///
/// A square that a fixed queen attacks is permitted. A queen who stands there makes an attacking pair with her.
pub(crate) struct PermittedRows(Vec<Vec<u32>>);

impl PermittedRows {
    /// It fails if some column is left with no row. `base` is for that message.
    pub fn of(puzzle: &Puzzle, base: Base) -> Result<Self> {
        let mut columns = Vec::new();
        for column in 1..=puzzle.size() {
            let fixed: Vec<_> = puzzle.queens().filter(|queen| queen.column == column).collect();
            let is_permitted =
                |square: Square| !puzzle.forbids(square) && fixed.iter().all(|&queen| queen == square);
            let rows: Vec<_> =
                (1..=puzzle.size()).filter(|&row| is_permitted(Square::new(row, column))).collect();
            if rows.is_empty() {
                return Err(Error::Invalid(format!(
                    "the puzzle rules out all squares of column {}, so it has no solution, and a local search has no start",
                    base.write(column)
                )));
            }
            columns.push(rows);
        }
        Ok(Self(columns))
    }

    pub fn size(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn in_column(&self, column: u32) -> &[u32] {
        &self.0[column as usize - 1]
    }

    /// The columns whose queen has a choice of rows.
    pub fn movable_columns(&self) -> impl Iterator<Item = u32> {
        (1..=self.size()).filter(|&column| self.in_column(column).len() > 1)
    }

    /// The rows of a start that the user gave, if it has one queen in each column, and on a permitted row.
    pub fn rows_of_start(&self, start: &Placement, puzzle: &Puzzle, base: Base) -> Result<Vec<u32>> {
        let (size, queens) = (self.size(), start.queens());
        let refuse = |problem: String| Err(Error::Invalid(format!("the start {problem}")));
        if start.size() != size {
            return refuse(format!("is for n = {}, and the board has n = {size}", start.size()));
        }
        if let Some(queen) = queens.iter().find(|&&queen| !puzzle.contains(queen)) {
            return refuse(format!(
                "has a queen off the board, on {}; rows count from {}",
                queen.describe(base),
                base.first()
            ));
        }
        for column in 1..=size {
            let count = queens.iter().filter(|queen| queen.column == column).count();
            if count != 1 {
                return refuse(format!("has {count} queens in column {}, and needs one", base.write(column)));
            }
        }
        if let Some(queen) = queens.iter().find(|queen| !self.in_column(queen.column).contains(&queen.row)) {
            let only_row = match self.in_column(queen.column) {
                &[row] => format!("; that column's queen must be on row {}", base.write(row)),
                _ => String::new(),
            };
            return refuse(format!(
                "has a queen on {}, which the puzzle rules out{only_row}",
                queen.describe(base)
            ));
        }
        Ok(queens.iter().map(|queen| queen.row).collect())
    }
}
