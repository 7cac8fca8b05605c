//! Which unit has which number.

use super::row_pairs;
use super::unit::{Cut, JoinUnit, Unit};
use crate::board::{Group, Masks, Puzzle, Remainder};
use crate::engines::counting::half_turn::HalfTurn;
use crate::engines::counting::subsets::{binomial, deposit, nth_subset, subsets_before};

/// Which sets of rows the left half of a cut takes, in which order.
#[derive(Clone, Copy, Debug)]
enum RowSets {
    /// Every set, in colexicographic order.
    All,
    /// One of each four that the reflections map to each other.
    UpToReflection,
    /// Every set with the middle row, each standing for eight images.
    WithMiddleRow,
}

/// The units of one count.
#[derive(Debug)]
pub(crate) struct Numbering {
    /// Each cut's units follow those of the cut before.
    cuts: Vec<(Cut, RowSets)>,
    half_turn: Option<HalfTurn>,
    divisor: u128,
}

impl Numbering {
    /// `None` if the board is too large for the join.
    pub fn of(puzzle: &Puzzle, unique: bool) -> Option<Self> {
        let board = Masks::of(puzzle)?;
        let cuts = if puzzle.is_unconstrained() && board.size >= 4 {
            of_empty_board(&board)
        } else {
            of_puzzle(puzzle, &board)
        };
        let group = if unique { Group::of(puzzle) } else { Group::default() };
        Some(Self { cuts, half_turn: HalfTurn::of(board, &group), divisor: group.order() as u128 })
    }

    pub fn len(&self) -> u64 {
        self.join_units() + self.half_turn.as_ref().map_or(0, HalfTurn::units)
    }

    /// How many units are joins. They come first.
    pub fn join_units(&self) -> u64 {
        self.cuts.iter().map(|(cut, row_sets)| row_sets.len(cut)).sum()
    }

    /// The count is the sum of all units, divided by this.
    pub fn divisor(&self) -> u128 {
        self.divisor
    }

    /// The number of columns that a unit has to fill, which is what its cost depends on.
    pub fn width(&self) -> usize {
        self.cuts.first().map_or(0, |(cut, _)| cut.rows.count_ones() as usize)
    }

    pub fn get(&self, mut index: u64) -> Unit<'_> {
        debug_assert!(index < self.len());
        for (cut, row_sets) in &self.cuts {
            match index.checked_sub(row_sets.len(cut)) {
                Some(rest) => index = rest,
                None => return Unit::Join(row_sets.get(cut, index)),
            }
        }
        let search = self.half_turn.as_ref().expect("the index is that of a unit");
        Unit::HalfTurn(search, search.first_rows(index))
    }

    /// The number of the join that counts a puzzle's solution, whose rows count from 1.
    pub fn unit_of(&self, solution: &[u32]) -> u64 {
        debug_assert!(matches!(self.cuts[..], [(_, RowSets::All)]));
        let (cut, _) = &self.cuts[0];
        let place_of = |row: u32| (cut.rows & ((1 << (row - 1)) - 1)).count_ones();
        subsets_before(cut.columns[0].iter().map(|&column| 1 << place_of(solution[column])).sum())
    }
}

fn of_puzzle(puzzle: &Puzzle, board: &Masks) -> Vec<(Cut, RowSets)> {
    let cut = Remainder::of(puzzle).map(|remainder| {
        let columns: Vec<_> = remainder.columns.iter().map(|&column| column as usize - 1).collect();
        Cut::new(board.clone(), &columns, remainder.rows.iter().map(|row| 1 << (row - 1)).sum())
    });
    cut.map(|cut| (cut, RowSets::All)).into_iter().collect()
}

fn of_empty_board(board: &Masks) -> Vec<(Cut, RowSets)> {
    let middle = board.size / 2;
    let mut columns = Vec::from_iter(0..board.size);
    if board.size.is_multiple_of(2) {
        let cut = Cut { weighs_long_diagonals: true, ..Cut::new(board.clone(), &columns, board.all_rows()) };
        return vec![(cut, RowSets::UpToReflection)];
    }
    // Unless a queen stands in the centre, exactly one of a solution's eight images has the middle column's
    // queen some `offset` below the centre, and the middle row's queen further than that to its left.
    columns.remove(middle);
    let cut_for = |offset: usize| {
        let mut board = board.with_queen(middle + offset, middle);
        board.open[middle - offset..middle].iter_mut().for_each(|open| *open &= !(1 << middle));
        let rows = board.all_rows() ^ 1u32 << (middle + offset);
        (
            Cut::new(board, &columns, rows),
            if offset == 0 { RowSets::UpToReflection } else { RowSets::WithMiddleRow },
        )
    };
    (0..middle).map(cut_for).collect()
}

impl RowSets {
    fn len(self, cut: &Cut) -> u64 {
        let rows = cut.rows.count_ones() as usize;
        let left = cut.columns[0].len();
        match self {
            Self::All => binomial(rows, left),
            Self::UpToReflection => row_pairs::count(left),
            Self::WithMiddleRow => binomial(rows - 1, left - 1),
        }
    }

    fn get(self, cut: &Cut, index: u64) -> JoinUnit<'_> {
        let left = cut.columns[0].len();
        let middle_row = 1 << (cut.board.size / 2);
        let (left_rows, weight) = match self {
            Self::All => (deposit(nth_subset(left, index), cut.rows), 1),
            Self::UpToReflection => row_pairs::nth(cut.board.size, index),
            Self::WithMiddleRow => {
                (deposit(nth_subset(left - 1, index), cut.rows ^ middle_row) | middle_row, 8)
            }
        };
        JoinUnit { cut, left_rows, weight }
    }
}
