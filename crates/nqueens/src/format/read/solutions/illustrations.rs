//! Programs print a list, and then draw it. That is one solution.

use super::shapes::Shape;
use crate::board::{Placement, Square};
use crate::limits::MAX_AS_GRID;

#[derive(Default)]
pub struct Illustrations {
    /// The shape of the last solution, until it has been shown in another.
    last_shape: Option<Shape>,
    last_queens: Vec<Square>,
    /// Once two shapes in a row have had different queens, each entry is a solution of its own.
    are_ruled_out: bool,
    /// Whether they differed just as a list by row differs from its picture.
    pub are_transposed: bool,
}

impl Illustrations {
    /// Takes note of the next queens, and returns whether they only show the last solution again.
    #[inline]
    pub fn see(&mut self, shape: Shape, placement: &Placement) -> bool {
        let is_other_shape = self.last_shape.take().is_some_and(|last| last != shape);
        if is_other_shape && !self.are_ruled_out {
            if self.last_queens == placement.queens() {
                return true;
            }
            self.are_ruled_out = true;
            self.are_transposed = self.last_queens == placement.transposed().queens();
        }
        if placement.size() <= MAX_AS_GRID {
            self.last_shape = Some(shape);
            placement.queens().clone_into(&mut self.last_queens);
        }
        false
    }
}
