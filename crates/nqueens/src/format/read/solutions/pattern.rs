//! How a file writes its solutions, as its first one shows.

use super::shapes::{Content, Entry, Found, Options, SMALLEST_SURE, Shape};
use super::split::Setting;
use super::titles::is_title;
use super::unknown;
use crate::error::Result;
use crate::format::read::text::malformed;

pub(super) struct Pattern {
    pub shape: Shape,
    pub size: u32,
    pub setting: Setting,
    pub is_of_numbers: bool,
}

impl Pattern {
    /// The pattern of a file that begins with these entries. Only the last of them can be sure to be a solution.
    pub fn of(entries: &[Entry], options: &Options) -> Result<Option<Self>> {
        if let Some(Entry { content: Content::Queens(found), setting, .. }) = entries.last()
            && found.is_sure
        {
            let pattern = Self::like(found, setting);
            return pattern.refuse_tiny_start(entries, options).map(|()| Some(pattern));
        }
        unknown::refuse_other_files(entries)?;
        let candidates = || entries.iter().filter_map(|entry| Self::if_nothing_better(entry, options));
        let largest = candidates().map(|pattern| pattern.size).max();
        let pattern = candidates().find(|pattern| Some(pattern.size) == largest);
        match pattern {
            Some(pattern) if pattern.size > 2 || Some(pattern.size) == options.size => Ok(Some(pattern)),
            Some(pattern) => pattern.refuse_if_contradicted(entries, options).map(|()| Some(pattern)),
            None => unknown::refuse_lone_numbers(entries, options.size).map(|()| None),
        }
    }

    /// Whether something so placed can only be one more of the solutions: it has their label, or is in their list.
    pub fn expects_solution_in(&self, setting: &Setting) -> bool {
        setting.label.is_like(&self.setting.label)
            && setting.container == self.setting.container
            && (!setting.label.is_empty() || setting.container == Some('['))
    }

    /// Whether these queens are one of the solutions, right or wrong, and not a date, a size or the like.
    pub fn includes(&self, found: &Found, setting: &Setting) -> bool {
        if found.is_sure || self.expects_solution_in(setting) {
            return true;
        }
        let has_same_brackets = setting.bracket == self.setting.bracket;
        match found.shape {
            Shape::Squares => matches!(self.shape, Shape::Squares | Shape::Fen),
            // R numbers its lines with `[1]`.
            Shape::Lists if found.size() <= 1 => has_same_brackets && !setting.label.has_words(),
            _ if !setting.label.has_words() => true,
            // Labels may differ: `first: 2 4 1 3`, then `second: 3 1`.
            Shape::Lists => has_same_brackets && self.setting.label.has_words() && self.may_begin_with(found),
            _ => false,
        }
    }

    fn like(found: &Found, setting: &Setting) -> Self {
        Self {
            shape: found.shape,
            size: found.size(),
            setting: setting.clone(),
            is_of_numbers: found.is_of_numbers,
        }
    }

    fn may_begin_with(&self, found: &Found) -> bool {
        let queens = found.placement.queens();
        let fits = queens.iter().all(|queen| queen.row.max(queen.column) <= self.size);
        fits && queens.iter().all(|first| queens.iter().all(|second| !first.attacks(*second)))
    }

    /// The pattern of an entry that is too short or too oddly labelled to be sure of.
    fn if_nothing_better(entry: &Entry, options: &Options) -> Option<Self> {
        let setting = &entry.setting;
        match &entry.content {
            Content::Queens(found) if may_be_solution(found, setting, options) => {
                Some(Self::like(found, setting))
            }
            &Content::Number(row)
                if row == options.base.first()
                    && options.size.is_none_or(|size| size == 1)
                    && (!setting.label.has_words() || is_title(setting.label.text())) =>
            {
                Some(Self { shape: Shape::Lists, size: 1, setting: setting.clone(), is_of_numbers: true })
            }
            _ => None,
        }
    }

    /// The first solution gives the size of the board, and 1 or 2 is more likely a misreading than a wrong answer.
    fn refuse_tiny_start(&self, entries: &[Entry], options: &Options) -> Result<()> {
        let first = entries.iter().find_map(|entry| match &entry.content {
            Content::Queens(found) if self.includes(found, &entry.setting) => {
                Some((entry.line(), found.size()))
            }
            _ => None,
        });
        match first {
            Some((line, size)) if size <= 2 && size != self.size && options.size.is_none() => Err(malformed(
                line,
                format!("this would be a solution for n = {size}, and a later one has n = {}", self.size),
            )),
            _ => Ok(()),
        }
    }

    fn refuse_if_contradicted(&self, entries: &[Entry], options: &Options) -> Result<()> {
        let mut solutions = 0;
        for entry in entries {
            let is_contradiction = match (Self::if_nothing_better(entry, options), &entry.content) {
                (Some(other), _) if other.shape == self.shape && other.size == self.size => {
                    solutions += 1;
                    // Many boards of one square are the rows of a larger one. Only `[1]` says where it ends.
                    solutions > 1 && (self.size == 0 || self.size == 1 && entry.setting.bracket.is_none())
                }
                (_, Content::Number(number)) => {
                    *number > 2 && matches!(entry.setting.label.name(), "" | "n" | "size")
                }
                (other, _) => other.is_some_and(|other| other.size > 0),
            };
            if is_contradiction {
                unknown::refuse_lone_numbers(entries, Some(1))?;
                let problem = format!(
                    "this does not fit n = {}, which is all that the file could be read as; it may have empty \
                     lists, or boards with spaces for squares",
                    self.size
                );
                return Err(malformed(entry.line(), problem));
            }
        }
        Ok(())
    }
}

fn may_be_solution(found: &Found, setting: &Setting, options: &Options) -> bool {
    let is_in_list = setting.container == Some('[');
    let has_stated_size = Some(found.size()) == options.size;
    match found.shape {
        Shape::Squares => found.on_board() == found.size() as usize,
        // `[]` is a list of no solutions, and `[[]]` holds that of n = 0.
        Shape::Lists if found.size() == 0 => is_in_list || has_stated_size && setting.container.is_none(),
        Shape::Lists if setting.label.has_words() && found.size() < SMALLEST_SURE => {
            is_in_list || has_stated_size || options.size.is_none() && setting.bracket != Some('(')
        }
        _ => true,
    }
}
