//! A SAT solver's model of our own formula: `v -1 -2 3 … 0`, or the literals alone.

use std::io::Read;

use super::entry::{Found, Shape};
use crate::board::{Placement, Square};
use crate::error::Result;
use crate::format::read::solutions::split::{Piece, PieceKind, Pieces};
use crate::format::read::text::malformed;
use crate::format::read::words::{quoted, words};

pub(super) fn read(pieces: &mut Pieces<impl Read>) -> Result<Option<Found>> {
    let Some(first) = pieces.peek(0)? else { return Ok(None) };
    let mut model = Model { line: first.line, variables: 0, true_ones: Vec::new(), is_ended: false };
    if first.text.starts_with("p cnf ") {
        return Err(malformed(
            first.line,
            "this seems to be a formula; a SAT solver's model of it can be checked",
        ));
    }
    if has_literals_alone(&first.text) {
        model.add(&first.text, first.line)?;
        pieces.advance();
    } else if values(first).is_some_and(|values| matches!(words(values).next(), Some("1" | "-1"))) {
        while !model.is_ended {
            match pieces.peek(0)? {
                Some(piece) if piece.kind == PieceKind::Remark => {}
                Some(piece) if values(piece).is_some() => model.add(&piece.text[1..], piece.line)?,
                _ => return Err(malformed(model.line, "this model is cut short: it does not end with 0")),
            }
            pieces.advance();
        }
    } else {
        return Ok(None);
    }
    Ok(Some(Found { is_sure: true, ..Found::new(Shape::Models, model.queens()?) }))
}

/// What follows the `v` of a line.
fn values(piece: &Piece) -> Option<&str> {
    piece.text.strip_prefix("v ").filter(|_| piece.surroundings.is_bare())
}

/// It begins ±1, ±2, ±3, ±4, and at most one of those squares has a queen.
fn has_literals_alone(text: &str) -> bool {
    let start = || words(text).take(4);
    start().map(|word| word.trim_start_matches('-')).eq(["1", "2", "3", "4"])
        && start().filter(|word| word.starts_with('-')).count() >= 2
}

struct Model {
    /// The last that was added.
    line: u64,
    variables: u32,
    true_ones: Vec<u32>,
    is_ended: bool,
}

impl Model {
    fn add(&mut self, literals: &str, line: u64) -> Result<()> {
        self.line = line;
        for (word, cell) in words(literals).zip(1u64..) {
            let next = self.variables.saturating_add(1);
            match word.parse::<i64>() {
                Ok(0) if !self.is_ended => self.is_ended = true,
                Ok(literal) if literal.unsigned_abs() == u64::from(next) && !self.is_ended => {
                    self.variables = next;
                    self.true_ones.extend((literal > 0).then_some(next));
                }
                _ => {
                    let expected =
                        if self.is_ended { "nothing".into() } else { format!("{next}, -{next} or 0") };
                    return Err(malformed(
                        line,
                        format!("cell {cell} is {}, where a model has {expected}", quoted(word)),
                    ));
                }
            }
        }
        Ok(())
    }

    /// Variable (row − 1) × n + column says that the square has a queen.
    fn queens(&self) -> Result<Placement> {
        let size = self.variables.isqrt();
        if size * size != self.variables {
            let problem =
                format!("this model has {} variables, and no board has so many squares", self.variables);
            return Err(malformed(self.line, problem));
        }
        let square = |variable: &u32| Square::new((variable - 1) / size + 1, (variable - 1) % size + 1);
        Ok(Placement::new(size, self.true_ones.iter().map(square).collect()))
    }
}
