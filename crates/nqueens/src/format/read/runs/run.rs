//! Cells that stand together, and what stands around them.

use std::cmp::Reverse;

use super::label::{Label, Name};
use crate::format::read::cells::{BLANK, Cell, is_placeholder};
use crate::format::read::text::quoted;

/// Cells with the same separator between them: a list, a pair, a row of a board, or one number. Text that leads to no
/// cell is a run without cells.
#[derive(Clone, Default)]
pub struct Run {
    pub kind: Kind,
    pub line: u64,
    pub last_line: u64,
    /// What parts it from the run before.
    pub gap: Gap,
    /// How many brackets are open around it.
    pub depth: usize,
    pub label: Label,
    /// The first few words between it and the run before, each with a space after it.
    pub words: String,
    /// The number before it, in `Solution 3: 2 4 1 3` or `3 | . . Q .`.
    pub serial: Option<u32>,
    /// Whether a colon or the like stands right before it.
    pub is_value: bool,
    pub cells: Vec<Cell>,
    pub separator: Separator,
    /// What stands after its last cell.
    pub follower: Separator,
    /// The text of the first cell that is [`Cell::Odd`].
    pub odd: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Plain,
    /// `b4`. Its cells are the row and the column.
    Square,
    /// `[]`.
    EmptyBrackets,
    /// A comment, a border, or the header of a table.
    Decoration,
    /// A line that begins `c ` and has numbers. It is a comment only if the file is from a SAT solver.
    Remark,
}

/// Where several stand together, as in `1., 2.`, the one that is later in this list counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    #[default]
    None,
    Space,
    Tab,
    /// `-` or `/` between two numbers.
    Joiner,
    /// The end of `2.` or `2-`.
    Point,
    Comma,
    Semicolon,
    /// `:`, `=`, an arrow, or the bracket of `3)`.
    Colon,
    Bar,
    /// A word that follows the cells directly, as in `2 solutions`.
    Word,
}

#[derive(Clone, Copy, Default)]
pub struct Gap {
    /// The fewest brackets that are open anywhere in it.
    pub depth: usize,
    pub strongest: Break,
    /// The spaces at its end.
    pub spaces: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    #[default]
    None,
    /// A name and a colon.
    Label,
    Line,
    BlankLine,
}

impl Gap {
    /// For comparing gaps. One that leaves a bracket is wider than any inside that bracket.
    pub fn width(self) -> (Reverse<usize>, Break) {
        (Reverse(self.depth), self.strongest)
    }

    pub fn ends_line(self) -> bool {
        self.strongest >= Break::Line
    }

    /// A *statement* is a line, and goes on while a bracket is open.
    pub fn ends_statement(self) -> bool {
        self.ends_line() && self.depth == 0
    }
}

impl Run {
    pub fn name(&self) -> Name {
        self.label.name
    }

    pub fn lone_number(&self) -> Option<u32> {
        if let [Cell::Number(number)] = self.cells[..] { Some(number) } else { None }
    }

    /// Whether it is a row of a board, and the next run is the number at its end.
    pub(super) fn is_numbered_by(&self, next: &Self) -> bool {
        let is_beside = next.lone_number().is_some() && next.line == self.line && next.words.is_empty();
        let is_row = || self.depth == 0 && self.cells.iter().skip(1).any(|cell| cell.is_mark());
        is_beside && is_row() && (self.follower == Separator::Bar || self.cells[0] == next.cells[0])
    }

    /// Whether it is all that a pair of brackets holds.
    pub fn fills_brackets(&self) -> bool {
        self.gap.depth < self.depth && self.follower <= Separator::Space && self.label.brackets > 0
    }

    /// Whether it is only `null`, `-1` or the like.
    pub fn is_placeholder(&self) -> bool {
        self.cells == [Cell::Negative(1)] || (self.cells == [Cell::Odd] && is_placeholder(&self.odd))
    }

    /// Whether the cells stand in a sentence, as those of `took 12` and `12 ms` do.
    pub fn is_in_prose(&self) -> bool {
        self.follower == Separator::Word
            || (!self.words.is_empty() && !self.is_value && self.serial.is_none())
    }

    /// `cell 3 is "null"`, for the first cell that does not belong.
    pub fn first_stray(&self, belongs: impl Fn(Cell) -> bool) -> Option<String> {
        let index = self.cells.iter().position(|&cell| !belongs(cell))?;
        let text = match self.cells[index] {
            BLANK => "blank".into(),
            Cell::Number(number) => format!("\"{number}\""),
            Cell::Negative(number) => format!("\"-{number}\""),
            Cell::Mark(mark) => quoted(&mark.to_string()),
            Cell::Odd => quoted(self.odd.trim_matches('"')),
        };
        Some(format!("cell {} is {text}", index + 1))
    }
}
