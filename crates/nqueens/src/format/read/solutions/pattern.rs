//! How a file writes its solutions, as its first one shows.

use super::shapes::{Found, Shape};
use super::split::{Label, Setting};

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
    pub fn demands_solution(&self, setting: &Setting) -> bool {
        self.is_labelled_like(setting) && (setting.container == Some('[') || setting.label.is_numbered())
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
            (Shape::Lists, _) => has_their_brackets && self.may_be_cut_from(found, &setting.label),
            _ => false,
        }
    }

    /// Whether a short list under another label may be the start of a solution, and not the square of a queen, say.
    fn may_be_cut_from(&self, list: &Found, label: &Label) -> bool {
        let fits = list.on_board(self.size) == list.size() as usize;
        let theirs = &self.setting.label;
        // `Solution A` and `Solution B`; or a prompt or a heading before the first of bare lists.
        let is_akin = theirs.has_words() && label.first_word() == theirs.first_word();
        let may_be_heading = theirs.is_empty() && (list.size() > 2 || label.name().starts_with("solution"));
        fits && (is_akin || may_be_heading)
    }
}
