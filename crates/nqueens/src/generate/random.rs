//! The random instances of Gent, Jefferson and Nightingale, "Complexity of n-Queens Completion" (JAIR 59, 2017).
//!
//! Clues come one after another, each uniformly among those that are allowed: a queen on a square that no earlier one
//! attacks, or a block or a ban that leaves every row and column enough open squares. For a ban, a coin first picks the
//! direction. If the clues run out too soon, it starts again.

use super::clues::{Clue, Clues, puzzle_of};
use crate::board::{Diagonal, Occupancy, Puzzle, Square};
use crate::error::{Error, Result};
use crate::limits::{MAX_PUZZLE, MAX_RANDOMLY_CLOSED};
use crate::machine::{Draws, Monitor, ensure_room};

/// It gives up on a puzzle once its tries have looked at so many squares. That takes about a second. A clock would
/// not do, since a seed must give the same result everywhere.
const PATIENCE: u64 = 100_000_000;

/// What each clue takes while it may be chosen, and what it adds when it is in the puzzle and its text.
const BYTES_PER_CANDIDATE: u64 = 24;
const BYTES_PER_CLUE: u64 = 80;

#[derive(Clone, Copy, Debug)]
pub(super) struct RandomClues {
    pub size: u32,
    pub clues: Clues,
    pub count: u64,
    /// The fewest open squares that a row or a column keeps.
    pub min_open: u32,
}

impl RandomClues {
    /// Refuses what plainly cannot be made.
    pub fn check(self) -> Result<Self> {
        let Self { size, clues, count, min_open } = self;
        let largest = if clues == Clues::Queens { MAX_PUZZLE } else { MAX_RANDOMLY_CLOSED };
        if size > largest {
            return Err(Error::TooLarge(format!("a random puzzle with {clues} goes up to n = {largest}")));
        }
        debug_assert!(min_open <= size);
        let most = match clues {
            Clues::Queens if matches!(size, 2 | 3) => u64::from(size - 1),
            Clues::Queens => size.into(),
            Clues::Blocks => u64::from(size) * u64::from(size - min_open),
            Clues::Diagonals => (4 * u64::from(size)).saturating_sub(2),
        };
        if count > most {
            return Err(Error::Invalid(format!(
                "{} has room for at most {most} {clues}, not {count}",
                self.board()
            )));
        }
        Ok(self)
    }

    pub fn puzzle(self, random: &mut fastrand::Rng, monitor: &Monitor) -> Result<Puzzle> {
        let size = u64::from(self.size);
        let candidates = if self.clues == Clues::Blocks { size * size } else { size };
        ensure_room(candidates * BYTES_PER_CANDIDATE + self.count * BYTES_PER_CLUE, "making a puzzle")?;
        let (mut looks, mut tries, mut best) = (0, 0u64, 0);
        while looks < PATIENCE {
            monitor.check()?;
            let clues = match self.clues {
                Clues::Queens => self.queens(random, &mut looks),
                Clues::Blocks | Clues::Diagonals => self.closures(random, &mut looks),
            };
            if clues.len() as u64 == self.count {
                return puzzle_of(self.size, clues);
            }
            (tries, best) = (tries + 1, best.max(clues.len()));
        }
        Err(Error::Invalid(format!(
            "{} random {} hardly ever fit {}: {tries} tries got to {best} at most",
            self.count,
            self.clues,
            self.board()
        )))
    }

    fn board(self) -> String {
        let Self { size, min_open, .. } = self;
        match min_open {
            0 => format!("the {size}×{size} board"),
            _ => format!("the {size}×{size} board with {min_open} kept open in each row and column"),
        }
    }

    /// As many as were asked for, or fewer if no square is left.
    fn queens(self, random: &mut fastrand::Rng, looks: &mut u64) -> Vec<Clue> {
        let [mut rows, mut columns] = [(); 2].map(|()| Vec::from_iter(1..=self.size));
        let (mut occupancy, mut queens) = (Occupancy::new(self.size), Vec::new());
        while (queens.len() as u64) < self.count {
            let free = rows.len();
            let mut is_safe = |&(row, column): &(usize, usize)| {
                *looks += 1;
                !occupancy.attacks_diagonally(Square::new(rows[row], columns[column]))
            };
            // Guessing soon finds a square unless there are very few, and only a look at all shows that there is none.
            let mut guesses =
                (0..free.saturating_mul(free)).map(|_| (random.index(0..free), random.index(0..free)));
            let found = guesses.find(&mut is_safe).or_else(|| {
                let all = (0..free).flat_map(|row| (0..free).map(move |column| (row, column)));
                let safe = Vec::from_iter(all.filter(is_safe));
                (!safe.is_empty()).then(|| safe[random.index(0..safe.len())])
            });
            let Some((row, column)) = found else { break };
            let queen = Square::new(rows.swap_remove(row), columns.swap_remove(column));
            occupancy.add_diagonals(queen);
            queens.push(Clue::Queen(queen));
        }
        queens
    }

    /// As many blocks or bans as were asked for, or fewer if no more are allowed.
    fn closures(self, random: &mut fastrand::Rng, looks: &mut u64) -> Vec<Clue> {
        let size = self.size as usize;
        let (mut is_open, mut open_on_lines) = (vec![true; size * size], vec![self.size; 2 * size]);
        let index = |square: Square| (square.row as usize - 1) * size + square.column as usize - 1;
        let lines = |square: Square| [square.row as usize - 1, size + square.column as usize - 1];
        // As measured, a try costs about so many of the queens' looks for each square.
        *looks += 8 * is_open.len() as u64;
        let try_to_close = |clue: &Clue| {
            let mut squares = clue.closed_squares(self.size);
            squares.retain(|&square| is_open[index(square)]);
            // No clue has two squares in one row or column.
            if squares
                .iter()
                .flat_map(|&square| lines(square))
                .any(|line| open_on_lines[line] <= self.min_open)
            {
                return false;
            }
            for square in squares {
                is_open[index(square)] = false;
                lines(square).into_iter().for_each(|line| open_on_lines[line] -= 1);
            }
            true
        };
        self.shuffled(random).into_iter().filter(try_to_close).take(self.count as usize).collect()
    }

    fn shuffled(self, random: &mut fastrand::Rng) -> Vec<Clue> {
        let mut all = self.clues.all(self.size);
        random.permute(&mut all);
        let (mut rising, mut others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|clue| matches!(clue, Clue::Ban(Diagonal::Rising(_))));
        let next = || {
            if random.bool() {
                rising.pop().or_else(|| others.pop())
            } else {
                others.pop().or_else(|| rising.pop())
            }
        };
        std::iter::from_fn(next).collect()
    }
}
