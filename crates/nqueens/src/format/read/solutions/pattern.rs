//! How a file writes its solutions, as its first one shows.

use super::shapes::{Found, Shape};
use super::split::{Label, Surroundings};

pub(super) struct Pattern {
    pub shape: Shape,
    pub size: u32,
    pub surroundings: Surroundings,
    pub is_of_numbers: bool,
}

impl Pattern {
    pub fn like(found: &Found, surroundings: &Surroundings) -> Self {
        Self {
            shape: found.shape,
            size: found.size(),
            surroundings: surroundings.clone(),
            is_of_numbers: found.is_of_numbers,
        }
    }

    pub fn is_labelled_like(&self, surroundings: &Surroundings) -> bool {
        surroundings.label.is_like(&self.surroundings.label)
            && surroundings.container == self.surroundings.container
    }

    /// Whether something so placed can only be a solution: it is in their array, or under their label with a serial
    /// number. A label without one may also stand before a size, a state or a line of a log.
    pub fn demands_solution(&self, surroundings: &Surroundings) -> bool {
        self.is_labelled_like(surroundings)
            && (surroundings.container == Some('[') || surroundings.label.is_numbered())
    }

    /// Whether these queens are one of the solutions, right or wrong, and not a date, a size or the like.
    pub fn includes(&self, found: &Found, surroundings: &Surroundings) -> bool {
        let is_of_the_kind = found.shape == self.shape && found.size() == self.size;
        let has_their_place = self.is_labelled_like(surroundings)
            && (!surroundings.label.is_empty() || surroundings.container == Some('['));
        if found.is_sure || is_of_the_kind || has_their_place {
            return true;
        }
        let has_words = surroundings.label.has_words();
        let has_their_brackets = surroundings.bracket == self.surroundings.bracket;
        match (found.shape, found.size()) {
            (Shape::Squares, _) => matches!(self.shape, Shape::Squares | Shape::Fen),
            (Shape::Lists, 0) if surroundings.bracket == self.surroundings.container => !has_words,
            (Shape::Lists, 0 | 1) => has_their_brackets && !has_words,
            _ if !has_words => true,
            (Shape::Lists, _) => has_their_brackets && self.may_be_cut_from(found, &surroundings.label),
            _ => false,
        }
    }

    /// Whether a short list under another label may be the start of a solution, and not the square of a queen, say.
    fn may_be_cut_from(&self, list: &Found, label: &Label) -> bool {
        let fits = list.on_board(self.size) == list.size() as usize;
        let theirs = &self.surroundings.label;
        // `Solution A` and `Solution B`; or a prompt or a heading before the first of bare lists.
        let is_akin = theirs.has_words() && label.first_word() == theirs.first_word();
        let may_be_heading = theirs.is_empty() && (list.size() > 2 || label.name().starts_with("solution"));
        fits && (is_akin || may_be_heading)
    }
}
