//! How far queens are from a solution.

use crate::board::{Placement, Square};

impl Placement {
    /// How many pairs of queens share a row, a column or a diagonal, whether or not a queen stands between them. This
    /// is the cost that local searches report.
    ///
    /// ```
    /// let queens = nqueens::Placement::from_rows(&[5, 6, 7, 4, 5, 6, 7, 6]);
    /// assert_eq!(queens.attacking_pairs(), 17);
    /// ```
    pub fn attacking_pairs(&self) -> u64 {
        let pairs_on_lines = |line_of: fn(i64, i64) -> i64| {
            let line = |&Square { row, column }| line_of(row.into(), column.into());
            let mut lines = Vec::from_iter(self.queens().iter().map(line));
            lines.sort_unstable();
            let queens_by_line = lines.chunk_by(i64::eq).map(|queens| queens.len() as u64);
            queens_by_line.map(|queens| queens * (queens - 1) / 2).sum::<u64>()
        };
        pairs_on_lines(|row, _| row)
            + pairs_on_lines(|_, column| column)
            + pairs_on_lines(|row, column| row + column)
            + pairs_on_lines(|row, column| row - column)
    }
}
