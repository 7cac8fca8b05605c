//! Finding a file's first solution, which sets its pattern.

use super::pattern::Pattern;
use super::shapes::{Content, Entry, Found, Options, SMALLEST_SURE, Shape};
use super::split::Surroundings;
use super::unknown;
use crate::error::Result;
use crate::format::read::text::malformed;

/// A size up to this is more likely a misreading than a wrong answer.
const LARGEST_TINY: u32 = 2;

/// The pattern of a file that begins with these entries. Only the last of them can be sure to be a solution.
pub(super) fn pattern(entries: &[Entry], options: &Options) -> Result<Option<Pattern>> {
    if let Some(Entry { content: Content::Queens(found), surroundings, .. }) = entries.last()
        && found.is_sure
    {
        let pattern = Pattern::like(found, surroundings);
        if options.size.is_none() {
            refuse_tiny_start(&pattern, entries)?;
        }
        return Ok(Some(pattern));
    }
    unknown::refuse_other_files(entries)?;
    let candidates = || entries.iter().filter_map(|entry| candidate(entry, options));
    let largest = candidates().map(|pattern| pattern.size).max();
    let Some(pattern) = candidates().find(|pattern| Some(pattern.size) == largest) else {
        unknown::refuse_lone_numbers(entries, options.size)?;
        return Ok(None);
    };
    if pattern.size <= LARGEST_TINY && Some(pattern.size) != options.size {
        refuse_if_contradicted(&pattern, entries, options)?;
    }
    Ok(Some(pattern))
}

/// The pattern of an entry that is too short or too oddly labelled to be sure of.
fn candidate(entry: &Entry, options: &Options) -> Option<Pattern> {
    let surroundings = &entry.surroundings;
    match &entry.content {
        Content::Queens(found) => {
            may_be_solution(found, surroundings, options).then(|| Pattern::like(found, surroundings))
        }
        &Content::Number(row) if row == options.base.first() && options.size.is_none_or(|size| size == 1) => {
            let label = &surroundings.label;
            let may_be_solution = !label.has_words() || (label.names_solution() && label.is_numbered());
            may_be_solution.then(|| Pattern {
                shape: Shape::Lists,
                size: 1,
                surroundings: surroundings.clone(),
                is_of_numbers: true,
            })
        }
        _ => None,
    }
}

fn may_be_solution(found: &Found, surroundings: &Surroundings, options: &Options) -> bool {
    let is_in_array = surroundings.container == Some('[');
    let has_stated_size = Some(found.size()) == options.size;
    match (found.shape, found.size()) {
        (Shape::Squares, size) => found.on_board(size) == size as usize,
        // `[]` is a list of no solutions, and `[[]]` holds that of n = 0.
        (Shape::Lists, 0) if surroundings.label.has_words() && !is_in_array => {
            has_stated_size && surroundings.bracket == Some('[')
        }
        (Shape::Lists, 0) => is_in_array || has_stated_size,
        // `No solution for (3, 3)`.
        (Shape::Lists, ..SMALLEST_SURE)
            if surroundings.label.has_words() && surroundings.bracket == Some('(') =>
        {
            is_in_array || has_stated_size
        }
        _ => true,
    }
}

/// The first solution gives the size of the board, so a tiny one would make faults of all the others.
fn refuse_tiny_start(pattern: &Pattern, entries: &[Entry]) -> Result<()> {
    let first = entries.iter().find_map(|entry| match &entry.content {
        Content::Queens(found) if pattern.includes(found, &entry.surroundings) => {
            Some((entry.line(), found.size()))
        }
        _ => None,
    });
    match first {
        Some((line, size @ ..=LARGEST_TINY)) if size != pattern.size => Err(malformed(
            line,
            format!("this would be a solution for n = {size}, and a later one has n = {}", pattern.size),
        )),
        _ => Ok(()),
    }
}

fn refuse_if_contradicted(tiny: &Pattern, entries: &[Entry], options: &Options) -> Result<()> {
    // Many boards of one square are the rows of a larger one. Only `[1]` says where it ends.
    let may_be_repeated = tiny.size == 2 || (tiny.size == 1 && tiny.surroundings.bracket.is_some());
    let mut is_seen = false;
    let contradicts = |entry: &&Entry| match (candidate(entry, options), &entry.content) {
        (Some(other), _) if other.shape == tiny.shape && other.size == tiny.size => {
            std::mem::replace(&mut is_seen, true) && !may_be_repeated
        }
        (Some(other), _) => other.size > 0,
        (None, &Content::Number(size)) => {
            size > LARGEST_TINY && matches!(entry.surroundings.label.name(), "" | "n" | "size")
        }
        (None, _) => false,
    };
    let Some(entry) = entries.iter().find(contradicts) else { return Ok(()) };
    unknown::refuse_lone_numbers(entries, Some(1))?;
    let problem = format!(
        "this does not fit n = {}, which is all that the file could be read as; it may have empty lists, or boards \
         with spaces for squares",
        tiny.size
    );
    Err(malformed(entry.line(), problem))
}
