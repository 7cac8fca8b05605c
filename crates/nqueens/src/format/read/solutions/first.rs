//! A file's first solution, which shows what the others look like and where they stand.

use super::none::is_filler;
use super::shapes::{Entry, Found, Options, Shape, found_list};
use crate::error::Result;
use crate::format::read::cells::{Cell, SMALLEST_SOLVABLE};
use crate::format::read::marks::{Meaning, meaning};
use crate::format::read::runs::{Kind, Label, Run};
use crate::format::read::text::refuse;

pub struct First {
    pub shape: Shape,
    pub size: u32,
    pub line: u64,
    pub label: Label,
    /// The words before it, if they are only letters.
    pub words: String,
    depth: usize,
    pub is_numbered: bool,
    pub is_of_numbers: bool,
    /// In a log, other text has the same label as the solutions.
    pub is_in_log: bool,
}

impl First {
    /// The first solution among the entries with which a file begins. Only the last of them can be a sure one.
    pub fn among(entries: &mut [Entry], options: &Options) -> Result<Option<Self>> {
        let is_sure = |entry: &Entry| entry.found.as_ref().is_some_and(|found| found.is_sure);
        let index = entries.iter().position(is_sure).or_else(|| small_solution(entries, options));
        let index = index.or_else(|| read_lone_cell(entries, options));
        let Some(Entry { run, found: Some(found) }) = index.map(|index| &entries[index]) else {
            return Ok(None);
        };
        if options.size.is_none() && found.size() <= 1 {
            refuse_misreading(found, entries)?;
        }
        Ok(Some(Self {
            shape: found.shape,
            size: found.size(),
            line: run.line,
            label: Label { name: run.label.outer_name(), ..run.label },
            words: Some(run.words.trim_end())
                .filter(|words| words.split(' ').all(is_plain_word))
                .unwrap_or("")
                .into(),
            depth: run.depth,
            is_numbered: run.serial.is_some() && run.label.key.is_empty(),
            is_of_numbers: found.is_of_numbers,
            is_in_log: ["INFO", "DEBUG"].iter().any(|level| run.words.to_uppercase().contains(level)),
        }))
    }

    pub fn is_small(&self) -> bool {
        (self.size as usize) < SMALLEST_SOLVABLE
    }

    /// Whether the run has the label of the solutions. `score of this solution` is not `best solution`.
    pub fn shares_label(&self, run: &Run) -> bool {
        let is_told_apart = self.is_numbered || run.depth > 0;
        run.name() == self.label.name && (is_told_apart || run.label.words == self.label.words)
    }

    /// Whether the solutions are the arrays in an array, and the gap before the run does not leave that array.
    pub fn is_in_list_of_lists(&self, run: &Run) -> bool {
        let are_in_array =
            self.shape == Shape::Lists && self.label.bracket == Some('[') && self.label.brackets == 2;
        are_in_array && run.gap.depth + 1 >= self.depth && run.kind != Kind::Decoration
    }

    /// Whether the run stands where the solutions stand: under their name, and in their kind of brackets.
    pub fn shares_place(&self, run: &Run) -> bool {
        run.label.outer_name() == self.label.name && run.label.bracket == self.label.bracket
    }
}

fn is_plain_word(word: &str) -> bool {
    word.bytes().all(|letter| letter.is_ascii_alphabetic())
}

/// The boards of n = 0 and 1 have one solution each. More of them, or another stated size, show a misreading.
fn refuse_misreading(only: &Found, entries: &[Entry]) -> Result<()> {
    let is_alike = |found: &Found| (found.shape, found.size()) == (only.shape, only.size());
    let second = entries.iter().filter(|entry| entry.found.as_ref().is_some_and(is_alike)).nth(1);
    let stated = entries.iter().find(|entry| entry.run.name().is_size() && entry.run.lone_number() > Some(1));
    match (second.map(|entry| entry.run.line), only.shape, only.size(), stated) {
        (Some(line), Shape::Boards, ..) => refuse!(line, "this seems to be a board with spaces for squares"),
        (Some(line), _, 0, _) => refuse!(line, "these are empty lists, as if they were not copied"),
        (_, _, size, Some(stated)) => refuse!(stated.run.line, "the rest could be read only as n = {size}"),
        _ => Ok(()),
    }
}

/// Of the queens that may be something else, those of the board's size, or else the most.
fn small_solution(entries: &[Entry], options: &Options) -> Option<usize> {
    let empty_lists = entries.iter().filter(|entry| entry.run.kind == Kind::EmptyBrackets).count();
    let rank = |Entry { run, found }: &Entry| {
        let (size, is_list) = found.as_ref().map(|found| (found.size(), found.shape == Shape::Lists))?;
        let has_the_size = Some(size) == options.size;
        // `[]` is a list of no solutions, and `[[]]` holds one without queens.
        let is_none = size == 0 && run.label.brackets == 1 && empty_lists == 1 && !has_the_size;
        // `No solution for (3, 3)`.
        let is_prose = is_list && run.is_in_prose() && !(has_the_size && size == 1);
        let too_large = run.cells.iter().filter(|cell| cell.number() > Some(size + 1)).count();
        let is_too_large = too_large > 0 && (!is_list || (size > 1 && too_large == run.cells.len()));
        (!is_none && !is_prose && !is_too_large).then_some((has_the_size, size))
    };
    let best = entries.iter().filter_map(rank).max()?;
    entries.iter().position(|entry| rank(entry) == Some(best))
}

/// For n = 1, one cell is a whole solution. Others may stand beside it, as the size and the count.
fn read_lone_cell(entries: &mut [Entry], options: &Options) -> Option<usize> {
    let right = Cell::Number(options.base.first());
    let cells = entries.iter().map(|entry| lone_cell(&entry.run, options));
    let cells = Vec::from_iter(cells.enumerate().filter_map(|(index, cell)| Some((index, cell?))));
    // A cell without a label goes before one that has any, and then the right one before a wrong one.
    let &(index, cell) =
        cells.iter().min_by_key(|&&(index, cell)| (!is_bare(&entries[index].run), cell != right))?;
    let could_all_be_rows = cells.iter().all(|&(_, cell)| cell.number() <= Some(1));
    if options.size != Some(1) && !(options.size.is_none() && cell == right && could_all_be_rows) {
        return None;
    }
    entries[index].found = Some(found_list(vec![cell], options.base, options.by));
    Some(index)
}

/// The run as the one entry of a list for n = 1. Unless that size is stated, only a bare number can be one.
fn lone_cell(run: &Run, options: &Options) -> Option<Cell> {
    let is_stated = options.size == Some(1);
    // After the prompt `Enter n:`, the number is the answer.
    let is_size = run.name().is_size() && !run.words.to_lowercase().starts_with("enter");
    let is_statistic = run.name().is_one_of(&["total", "count", "solutions", "found", "time"]);
    // `The solution is 1`, but not `No solution for 1` or `Error on line 1`.
    let says_more = run.is_in_prose() && !run.words.split_whitespace().all(is_filler);
    if is_size || is_statistic || says_more || !(is_stated || is_bare(run)) {
        return None;
    }
    match run.cells[..] {
        [number @ Cell::Number(_)] => Some(number),
        [Cell::Mark(mark)] if is_stated && is_bare(run) && meaning(mark) != Meaning::Empty => {
            Some(Cell::Number(options.base.first()))
        }
        // A board without its queen.
        [Cell::Mark(_)] if is_stated && run.depth > 0 => Some(Cell::Negative(1)),
        _ => None,
    }
}

fn is_bare(run: &Run) -> bool {
    !run.is_in_prose() && (run.name().is_empty() || run.serial.is_some())
}
