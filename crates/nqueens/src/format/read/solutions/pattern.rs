//! How a file writes its solutions, as its first one shows.

use super::shapes::{Found, Shape};
use super::split::Setting;

pub(super) struct Pattern {
    pub shape: Shape,
    pub size: u32,
    pub setting: Setting,
    pub is_of_numbers: bool,
}

impl Pattern {
    pub fn like(found: &Found, setting: &Setting) -> Self {
        Self {
            shape: found.shape,
            size: found.size(),
            setting: setting.clone(),
            is_of_numbers: found.is_of_numbers,
        }
    }

    pub fn is_labelled_like(&self, setting: &Setting) -> bool {
        setting.label.is_like(&self.setting.label) && setting.container == self.setting.container
    }

    /// Whether something so placed can only be a solution: it is in their array, or under their label with a serial
    /// number. A label without one may also stand before a size, a state or a line of a log.
    pub fn demands_solution(&self, setting: &Setting, is_after_first: bool) -> bool {
        let label = &setting.label;
        let is_for_solutions = setting.container == Some('[')
            || label.is_numbered()
            || (is_after_first && label.names_solution());
        self.is_labelled_like(setting) && is_for_solutions
    }

    /// Whether these queens are one of the solutions, right or wrong, and not a date, a size or the like.
    pub fn includes(&self, found: &Found, setting: &Setting) -> bool {
        let is_of_the_kind = found.shape == self.shape && found.size() == self.size;
        let has_their_place =
            self.is_labelled_like(setting) && (!setting.label.is_empty() || setting.container == Some('['));
        if found.is_sure || is_of_the_kind || has_their_place {
            return true;
        }
        let has_words = setting.label.has_words();
        let has_their_brackets = setting.bracket == self.setting.bracket;
        match (found.shape, found.size()) {
            (Shape::Squares, _) => matches!(self.shape, Shape::Squares | Shape::Fen),
            (Shape::Lists, 0) if setting.bracket == self.setting.container => !has_words,
            (Shape::Lists, 0 | 1) => has_their_brackets && !has_words,
            _ if !has_words => true,
            // Labels may differ: `first: 2 4 1 3`, then `second: 3 1`.
            (Shape::Lists, _) => {
                has_their_brackets && self.setting.label.has_words() && self.may_begin_with(found)
            }
            _ => false,
        }
    }

    /// Whether the list fits on the board, and is more than the board's size twice.
    fn may_begin_with(&self, list: &Found) -> bool {
        let entries = || list.placement.queens().iter().map(|queen| queen.row.max(queen.column));
        entries().all(|entry| entry <= self.size) && !entries().eq([self.size; 2])
    }
}
