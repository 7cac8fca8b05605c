//! A board with one queen in each column, and the moves that it allows.

use std::cmp::Ordering;

use fastrand::Rng;

use super::choice::any_of;
use super::permitted::PermittedRows;

/// The queen of a column goes from one row to another, or stays if the two are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub column: u32,
    pub from: u32,
    pub to: u32,
    /// The attacking pairs on the whole board.
    pub pairs_before: u32,
    pub pairs_after: u32,
}

impl Move {
    pub fn is_stay(self) -> bool {
        self.from == self.to
    }

    pub fn is_better(self) -> bool {
        self.pairs_after < self.pairs_before
    }

    /// How many attacking pairs it adds, if any.
    pub fn worse_by(self) -> u32 {
        self.pairs_after.saturating_sub(self.pairs_before)
    }
}

pub(crate) struct Queens<'a> {
    permitted: &'a PermittedRows,
    /// The row of the queen in each column, from the left.
    rows: Vec<u32>,
    /// How many queens stand on each row and each diagonal, so that judging a move takes no look at the others.
    on_line: Vec<u32>,
    attacking_pairs: u32,
}

impl<'a> Queens<'a> {
    pub fn new(permitted: &'a PermittedRows, rows: Vec<u32>) -> Self {
        debug_assert_eq!(rows.len(), permitted.size() as usize);
        let mut queens = Self { permitted, on_line: vec![0; 5 * rows.len()], rows, attacking_pairs: 0 };
        for column in 1..=permitted.size() {
            for line in queens.lines_through(queens.row_in(column), column) {
                // She makes a pair with each queen that is there already.
                queens.attacking_pairs += queens.on_line[line];
                queens.on_line[line] += 1;
            }
        }
        queens
    }

    /// Each on a random row of those that are permitted to her.
    pub fn random(permitted: &'a PermittedRows, random: &mut Rng) -> Self {
        let rows = (1..=permitted.size()).filter_map(|column| any_of(permitted.in_column(column), random));
        Self::new(permitted, rows.collect())
    }

    pub fn permitted(&self) -> &'a PermittedRows {
        self.permitted
    }

    pub fn size(&self) -> u32 {
        self.permitted.size()
    }

    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    pub fn row_in(&self, column: u32) -> u32 {
        self.rows[column as usize - 1]
    }

    pub fn attacking_pairs(&self) -> u32 {
        self.attacking_pairs
    }

    /// The columns whose queen is attacked, and has another row to go to.
    pub fn attacked_columns(&self) -> Vec<u32> {
        let is_attacked = |&column: &u32| self.attackers(self.row_in(column), column) > 0;
        self.permitted.movable_columns().filter(is_attacked).collect()
    }

    /// What would come of moving the column's queen to the row.
    pub fn consider(&self, column: u32, to: u32) -> Move {
        let (from, pairs_before) = (self.row_in(column), self.attacking_pairs);
        let pairs_after = pairs_before - self.attackers(from, column) + self.attackers(to, column);
        Move { column, from, to, pairs_before, pairs_after }
    }

    /// A move to each permitted row of the column. One of them is to stay.
    pub fn moves_in(&self, column: u32) -> impl Iterator<Item = Move> {
        self.permitted.in_column(column).iter().map(move |&row| self.consider(column, row))
    }

    pub fn make(&mut self, Move { column, from, to, pairs_after, .. }: Move) {
        debug_assert_eq!(from, self.row_in(column));
        self.lines_through(from, column).into_iter().for_each(|line| self.on_line[line] -= 1);
        self.lines_through(to, column).into_iter().for_each(|line| self.on_line[line] += 1);
        self.rows[column as usize - 1] = to;
        self.attacking_pairs = pairs_after;
    }

    /// How many queens of other columns attack the square.
    fn attackers(&self, row: u32, column: u32) -> u32 {
        let on_lines: u32 = self.lines_through(row, column).iter().map(|&line| self.on_line[line]).sum();
        // A queen on the square itself is on all three of its lines.
        if row == self.row_in(column) { on_lines - 3 } else { on_lines }
    }

    /// The places in `on_line` of the square's row, its rising diagonal and its falling one.
    fn lines_through(&self, row: u32, column: u32) -> [usize; 3] {
        let (size, row, column) = (self.rows.len(), row as usize - 1, column as usize - 1);
        [row, size + row + column, 4 * size + row - column]
    }
}

/// The moves that leave the fewest attacking pairs.
pub(super) fn best_of(moves: impl Iterator<Item = Move>) -> Vec<Move> {
    let mut best: Vec<Move> = Vec::new();
    for candidate in moves {
        match best.first().map(|known| candidate.pairs_after.cmp(&known.pairs_after)) {
            Some(Ordering::Less) => best = vec![candidate],
            Some(Ordering::Equal) | None => best.push(candidate),
            Some(Ordering::Greater) => {}
        }
    }
    best
}
