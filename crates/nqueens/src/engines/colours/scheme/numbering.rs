//! Which unit has which number.

use super::family::{BundleUnit, Family, Reduction};
use crate::board::{Group, Masks, Puzzle, Remainder};
use crate::engines::colours::lattices::{Colour, EVEN, FreeLines, MAX_WIDTH, ODD, colours};
use crate::engines::counting::half_turn::HalfTurn;

/// The units of one count.
#[derive(Debug)]
pub(crate) struct Numbering {
    pub colours: [Colour; 2],
    pub rows: FreeLines,
    pub columns: FreeLines,
    /// Each family's units follow those of the family before.
    pub families: Vec<Family>,
    half_turn: Option<HalfTurn>,
    reduction: Reduction,
    symmetries: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Unit<'a> {
    Colours(BundleUnit<'a>),
    /// The solutions that a half turn maps to themselves, and that begin with these two rows.
    HalfTurn(&'a HalfTurn, [usize; 2]),
}

impl Numbering {
    /// `None` if the board is too large.
    pub fn of(puzzle: &Puzzle, unique: bool) -> Option<Self> {
        let board = Masks::of(puzzle)?;
        let reduction = match board.size % 2 {
            _ if board.size < 4 || !puzzle.is_unconstrained() => Reduction::Nothing,
            0 => Reduction::EvenBoard,
            _ => Reduction::OddBoard,
        };
        let mut numbering = match Remainder::of(puzzle) {
            Some(remainder) => Self::new(&board, &remainder.rows, &remainder.columns, reduction),
            None => Self { families: Vec::new(), ..Self::new(&board, &[], &[], reduction) },
        };
        let group = if unique { Group::of(puzzle) } else { Group::default() };
        (numbering.half_turn, numbering.symmetries) = (HalfTurn::of(board, &group), group.order());
        Some(numbering)
    }

    /// The units for these free lines of a board, which count from 1. They use no symmetry.
    pub fn of_lines(board: &Masks, rows: &[u32], columns: &[u32]) -> Self {
        Self::new(board, rows, columns, Reduction::Nothing)
    }

    fn new(board: &Masks, rows: &[u32], columns: &[u32], reduction: Reduction) -> Self {
        let [rows, columns] = [rows, columns].map(|lines| by_parity(lines, board.size));
        let mut families = Vec::new();
        for queens in 0..=MAX_WIDTH {
            families.extend(Family::new(families.len(), queens, &rows, &columns, reduction));
        }
        let colours = colours(board, &rows, &columns);
        Self { colours, rows, columns, families, half_turn: None, reduction, symmetries: 1 }
    }

    /// Whether the units have only about one solution in eight.
    pub fn uses_symmetry(&self) -> bool {
        self.reduction != Reduction::Nothing
    }

    pub fn len(&self) -> u64 {
        self.colour_units() + self.half_turn.as_ref().map_or(0, HalfTurn::units)
    }

    /// How many units are sums over colours. They come first.
    pub fn colour_units(&self) -> u64 {
        self.families.iter().map(Family::len).sum()
    }

    /// What a solution of weight 1 adds to a unit.
    pub fn scale(&self) -> u128 {
        self.reduction.scale().into()
    }

    /// The count is the sum of all units, divided by this.
    pub fn divisor(&self) -> u128 {
        self.scale() * self.symmetries as u128
    }

    /// The number of columns without a fixed queen.
    pub fn width(&self) -> usize {
        self.colours.iter().map(|colour| colour.build_side.width).sum()
    }

    pub fn get(&self, mut index: u64) -> Unit<'_> {
        debug_assert!(index < self.len());
        for family in &self.families {
            match index.checked_sub(family.len()) {
                Some(rest) => index = rest,
                None => return Unit::Colours(family.get(index)),
            }
        }
        let search = self.half_turn.as_ref().expect("the index is that of a unit");
        Unit::HalfTurn(search, search.first_rows(index))
    }

    /// The number of the unit that counts this solution of a puzzle. Its rows count from 1.
    pub fn unit_of(&self, solution: &[u32]) -> u64 {
        let black_rows = [EVEN, ODD].map(|parity| {
            let place_of = |row: u32| self.rows[parity].iter().position(|&line| line == row as usize - 1);
            // A queen in a column of this parity is black if her row has it too.
            let places = self.columns[parity].iter().filter_map(|&column| place_of(solution[column]));
            places.map(|place| 1 << place).sum()
        });
        let mut before = 0;
        for family in &self.families {
            match family.unit_of(black_rows) {
                Some(unit) => return before + unit,
                None => before += family.len(),
            }
        }
        unreachable!("every solution has its family")
    }
}

/// Sorts lines that count from 1 into the even and the odd ones, counted from 0.
fn by_parity(lines: &[u32], size: usize) -> FreeLines {
    let from_zero = lines.iter().map(|&line| line as usize - 1);
    let mut lines: FreeLines =
        [EVEN, ODD].map(|parity| from_zero.clone().filter(|line| line % 2 == parity).collect());
    if size.is_multiple_of(2) {
        // A reflection then maps each line to the one with the same place.
        lines[ODD].reverse();
    }
    lines
}
