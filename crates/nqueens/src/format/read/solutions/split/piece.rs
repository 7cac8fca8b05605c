//! A line, what stands in one pair of brackets, or a part of either.

use super::label::Label;
use crate::format::read::text::line_ends;

#[derive(Clone)]
pub struct Piece {
    pub line: u64,
    pub kind: PieceKind,
    pub surroundings: Surroundings,
    /// What separates it from the piece before.
    pub gap: Gap,
    /// Whether blanks or an empty cell stand before it.
    pub is_indented: bool,
    /// Without its label, its brackets and comments.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PieceKind {
    Content,
    Comment,
    /// A line that begins with `c`, which is a comment only in what a SAT solver prints.
    Remark,
    /// A line such as `-----` or `+---+`.
    Rule,
}

/// The label and the brackets around a piece.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// The piece's own label, or else the label of the brackets around it.
    pub label: Label,
    /// The opening bracket of the pair that holds this piece alone.
    pub bracket: Option<char>,
    /// The opening bracket of the nearest pair that also holds other pieces.
    pub container: Option<char>,
}

impl Surroundings {
    pub fn is_bare(&self) -> bool {
        self.label.is_empty() && self.is_outside_brackets()
    }

    /// Whether it is words and nothing else, as `Time:` before a value is.
    pub fn is_caption(&self) -> bool {
        self.label.has_words() && self.is_outside_brackets()
    }

    pub fn is_outside_brackets(&self) -> bool {
        self.bracket.is_none() && self.container.is_none()
    }
}

/// In order of width. Inside a container, the ends of lines are no gap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Line,
    BlankLine,
    /// A container begins or ends here.
    Container,
}

impl Piece {
    pub fn last_line(&self) -> u64 {
        self.line + line_ends(&self.text)
    }
}
