//! A random walk from one solution to another.
//!
//! ```text
//! again and again:
//!     pick two columns at random
//!     swap the rows of their queens, if the board is then still a solution
//! ```
//!
//! A swap is exactly as likely as the swap that undoes it. So if all solutions are equally likely at the start, they
//! stay so, and otherwise the walk evens out those that it can reach. On a wide and open board about one try in thirty
//! succeeds. On a small or tight one, the walk may be stuck.

use crate::board::{LINES_PER_CHECK, Occupancy, Remainder, Square, in_chunks};
use crate::error::Result;
use crate::machine::{Draws, Monitor};

pub(crate) struct SwapWalk<'a> {
    remainder: &'a Remainder,
    /// The queens that are not fixed, in any order.
    queens: Vec<Square>,
    /// Only the diagonals, and of all queens.
    taken: Occupancy,
}

impl<'a> SwapWalk<'a> {
    /// Starts from the solution with these free `queens`.
    pub fn new(remainder: &'a Remainder, queens: Vec<Square>) -> Self {
        let mut taken = Occupancy::new(remainder.puzzle().size());
        remainder
            .puzzle()
            .queens()
            .chain(queens.iter().copied())
            .for_each(|queen| taken.add_diagonals(queen));
        Self { remainder, queens, taken }
    }

    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The tries that fail count too. Counting only the swaps would favour the solutions that allow many.
    pub fn walk(&mut self, tries: usize, random: &mut fastrand::Rng, monitor: &Monitor) -> Result<()> {
        in_chunks(tries, || monitor.check(), |chunk| chunk.for_each(|_| _ = self.try_swap(random)))
    }

    /// How many tries it takes until each queen has moved, if no more than `most`.
    pub fn tries_to_move_all(
        &mut self,
        most: usize,
        random: &mut fastrand::Rng,
        monitor: &Monitor,
    ) -> Result<Option<usize>> {
        let mut has_moved = vec![false; self.queens.len()];
        let mut unmoved = has_moved.len();
        for tries in 1..=most {
            if tries % LINES_PER_CHECK == 0 {
                monitor.check()?;
            }
            for queen in self.try_swap(random).into_iter().flatten() {
                unmoved -= usize::from(!std::mem::replace(&mut has_moved[queen], true));
            }
            if unmoved == 0 {
                return Ok(Some(tries));
            }
        }
        Ok(None)
    }

    /// Returns the two queens that have moved.
    #[inline]
    fn try_swap(&mut self, random: &mut fastrand::Rng) -> Option<[usize; 2]> {
        let picked = [random.index(0..self.queens.len()), random.index(0..self.queens.len())];
        let [first, second] = picked.map(|queen| self.queens[queen]);
        let swapped = [Square::new(second.row, first.column), Square::new(first.row, second.column)];
        // Each new square shares a row or a column with both old ones, and so no diagonal. And the two new squares
        // share a diagonal only if the old ones did. A queen that is picked twice attacks her own square, and stays.
        let is_attacked =
            self.taken.attacks_diagonally(swapped[0]) | self.taken.attacks_diagonally(swapped[1]);
        if is_attacked || swapped.iter().any(|&square| self.remainder.puzzle().forbids(square)) {
            return None;
        }
        for (queen, square) in picked.into_iter().zip(swapped) {
            self.taken.remove_diagonals(std::mem::replace(&mut self.queens[queen], square));
            self.taken.add_diagonals(square);
        }
        Some(picked)
    }
}
