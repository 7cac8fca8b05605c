//! Nothing that could be an answer is passed over.
//!
//! A run that is no solution is an error if it stands where the solutions stand, or if it has enough cells to be part
//! of one. So is a block of lines whose numbers are enough together.

use super::first::First;
use super::shapes::Shape;
use crate::error::Result;
use crate::format::read::cells::{Cell, SMALLEST_SOLVABLE, is_placeholder};
use crate::format::read::frame::{axis_width, is_rule};
use crate::format::read::marks::{Meaning, meaning};
use crate::format::read::runs::{Kind, Name, Run, Separator};
use crate::format::read::text::{malformed, quoted, refuse};
use crate::limits::MAX_EMPTY_BOARD;

const ADVICE: &str = "if it is no answer, begin the line with `# `";

#[derive(Default)]
pub struct Leftovers {
    block: Block,
    /// The line of a `None`. Python prints that after the solutions, when it prints a solver's result as well.
    last_none: Option<u64>,
    /// Whether no bracket has closed on the last solution but its own.
    is_beside_solution: bool,
}

/// Statements in a row that all begin with the same word.
#[derive(Default)]
struct Block {
    first_word: Name,
    line: u64,
    /// How many of their numbers could be rows, and how many would be enough for an answer.
    rows: usize,
    enough: usize,
    /// Without any word that is all letters, fewer are enough.
    has_prose: bool,
    /// A statement with a solution may say anything else about it.
    has_solution: bool,
}

impl Leftovers {
    /// `size` is that of the board, if it is known.
    pub fn see(&mut self, run: &Run, first: Option<&First>, size: Option<u32>, is_title: bool) -> Result<()> {
        // The smallest sizes may be misreadings, so they say nothing of the numbers to expect.
        let size = size.unwrap_or(MAX_EMPTY_BOARD).max(SMALLEST_SOLVABLE as u32);
        let is_none = run.odd == "None" && run.is_placeholder() && run.name().is_empty() && run.depth == 0;
        self.is_beside_solution &= first.is_some_and(|first| first.is_in_list_of_lists(run));
        match first {
            Some(_) if is_none => self.last_none = Some(run.line),
            Some(first) if self.is_beside_solution || stands_for_solution(run, first) => {
                return unreadable(run);
            }
            _ if is_cut(run) || is_row_of_letters(run, size) || has_enough_cells(run, first, size) => {
                return unreadable(run);
            }
            _ => {}
        }
        // A single letter may be a column, as in `A: 2`.
        let first_word = Name::of(run.words.split(' ').next().filter(|word| word.len() > 1).unwrap_or(""));
        let goes_on =
            first_word == self.block.first_word && !self.block.has_solution && run.kind != Kind::Decoration;
        if run.gap.ends_statement() && (!goes_on || self.block.rows == 0) {
            self.block = Block { first_word, line: run.line, ..Block::default() };
        }
        self.block.has_prose |= run.words.split_whitespace().any(|word| !word.contains(char::is_numeric));
        self.block.enough = SMALLEST_SOLVABLE.max(size as usize / 2) - usize::from(!self.block.has_prose);
        self.block.rows += if is_title || run.name().is_size() { 0 } else { possible_queens(run, size) };
        Ok(())
    }

    pub fn see_solution(&mut self) -> Result<()> {
        (self.block.has_solution, self.is_beside_solution) = (true, true);
        self.last_none.map_or(Ok(()), |line| Err(malformed(line, "\"None\" stands where a solution should")))
    }

    pub fn end_statement(&self) -> Result<()> {
        let Block { line, rows, enough, has_solution, .. } = self.block;
        if !has_solution && rows >= enough.max(1) {
            refuse!(line, "from here on there are enough numbers for an answer, in no known shape; {ADVICE}");
        }
        Ok(())
    }
}

/// How many of its numbers could be rows, and of its words squares, such as `R1C2`. A mark alone may be a queen.
fn possible_queens(run: &Run, size: u32) -> usize {
    let is_mark_alone = matches!(run.cells[..], [Cell::Mark(mark)] if meaning(mark) != Meaning::Empty);
    let rows = run.cells.iter().filter_map(|cell| cell.number()).filter(|&row| row <= size);
    let in_words = run.words.split(' ').chain([&*run.odd]).map(|word| queens_in_word(word, size));
    rows.count() + in_words.sum::<usize>() + usize::from(is_mark_alone && !run.is_in_prose())
}

/// `R1C2` and `q_1_2` may be one queen, and `a2b4c1d3` four. A time or a decimal number is none.
fn queens_in_word(word: &str, size: u32) -> usize {
    let numbers =
        Vec::from_iter(word.split(|next: char| !next.is_ascii_digit()).filter(|digits| !digits.is_empty()));
    let could_be_row =
        |digits: &&str| digits.parse().is_ok_and(|row: u32| row <= size && row.to_string() == *digits);
    match numbers.len() {
        len if len == 0 || !numbers.iter().all(could_be_row) => 0,
        1 | 2 => usize::from(!word.contains('.')),
        len => len,
    }
}

/// A row of a board in marks that are not known, such as `FTFF`: as long as the others, and all alike but one.
fn is_row_of_letters(run: &Run, size: u32) -> bool {
    let word = run.words.trim_end();
    let stands_alone = run.cells.is_empty() && run.gap.ends_line() && word.chars().count() == size as usize;
    stands_alone && word.chars().take(2).any(|mark| word.matches(mark).count() == size as usize - 1)
}

/// `[2, 4, ...]` or `... 7 more items`, but not `Searching ...`.
fn is_cut(run: &Run) -> bool {
    const DOT: Cell = Cell::Mark('.');
    let is_dots = matches!(run.cells[..], [DOT, DOT] | [DOT, DOT, DOT] | [Cell::Mark('…' | '⋮')]);
    let stands_alone = run.separator == Separator::None && run.words.is_empty() && run.gap.ends_line();
    let has_dots = run.odd.trim_start_matches(char::is_numeric).starts_with("...")
        || run.cells.contains(&Cell::Mark('…'));
    (is_dots && stands_alone) || (has_dots && run.cells.len() > 1) || ((is_dots || has_dots) && run.depth > 0)
}

/// Whether it is where a solution should be, whatever it has.
fn stands_for_solution(run: &Run, first: &First) -> bool {
    let (is_bare, are_arrays) = (run.name().is_empty(), first.label.bracket == Some('['));
    // What follows `Solution 3:`, if the solutions have that kind of label.
    let follows_their_label = (first.is_numbered || !first.label.name.is_empty())
        && run.is_value
        && first.shares_label(run)
        && run.serial.is_some() == first.is_numbered;
    // `null` or `"unknown"`, as a batch has for a puzzle that it could not solve.
    let is_gap = run.is_placeholder() && (is_bare || run.serial.is_some() || run.name().is("verdict"));
    let is_in_their_array = are_arrays && first.label.brackets > 1 && first.shares_place(run);
    // In JSON Lines, a string where the other lines have an array.
    let is_bare_string = are_arrays && is_bare && run.label.bracket == Some('"') && run.serial.is_none();
    match run.cells[..] {
        // A larger number may be the count.
        [Cell::Number(number)] => follows_their_label && number <= first.size && !first.is_small(),
        [] if run.kind == Kind::EmptyBrackets && is_bare && run.gap.ends_statement() => !first.is_small(),
        _ if is_gap || is_in_their_array || is_bare_string => true,
        // What a cut has left of a position.
        [] if first.shape == Shape::Fen && Name::of(&run.words).is("Q") => true,
        [] => follows_their_label && !first.is_in_log,
        // What a cut has left of a board's first row.
        [Cell::Mark(mark), ..] if first.shape == Shape::Boards && !"-*01".contains(mark) && is_bare => {
            run.gap.ends_line() && !run.is_in_prose() && run.cells.len() < first.size as usize
        }
        _ => follows_their_label,
    }
}

/// Three cells that could belong to a solution are enough anywhere, and two where an answer is likely.
fn has_enough_cells(run: &Run, first: Option<&First>, size: u32) -> bool {
    if run.kind == Kind::Remark {
        return first.is_some_and(|first| first.shape != Shape::Models);
    }
    if is_ornament(run) || states_size(run, first) {
        return false;
    }
    let is_of_marks = run.cells.iter().all(|cell| cell.is_mark());
    let could_belong = |cell: &&Cell| match **cell {
        Cell::Number(number) | Cell::Negative(number) => number <= size,
        Cell::Mark(mark) => is_of_marks || mark.is_alphabetic(),
        Cell::Odd => is_placeholder(&run.odd),
    };
    let belonging = run.cells.iter().filter(could_belong).count();
    // In a sentence, a letter before a number is a word, as in `a 4 by 4 board`.
    let has_two =
        if run.is_in_prose() { belonging > 1 && !run.cells[0].is_mark() } else { run.cells.len() > 1 };
    let is_called_answer =
        run.is_value && run.name().is_one_of(&["solution", "solutions", "answer", "result"]);
    belonging > 2 || (has_two && (is_placed_like_solution(run, first) || (is_called_answer && belonging > 1)))
}

/// Whether it begins a line or has the label of the solutions, and is not itself a label.
fn is_placed_like_solution(run: &Run, first: Option<&First>) -> bool {
    let begins_line = run.name().is_empty() && run.gap.ends_line();
    (begins_line || first.is_some_and(|first| first.shares_place(run))) && run.follower != Separator::Colon
}

/// `Solving . . .`, `a b c d` or `-----`.
fn is_ornament(run: &Run) -> bool {
    let cells = &run.cells[..];
    let is_ellipsis = run.is_in_prose() && cells.iter().all(|&cell| cell == Cell::Mark('.'));
    is_ellipsis
        || (cells.iter().all(|cell| cell.is_mark()) && (axis_width(cells).is_some() || is_rule(cells)))
}

/// `4 x 4` or `a 4 x 4 board`. Any other size must stand in a sentence, since `3 x 3` may be a damaged list.
fn states_size(run: &Run, first: Option<&First>) -> bool {
    let ([Cell::Mark('a' | 'A'), cells @ ..] | cells) = &run.cells[..];
    let [Cell::Number(rows), Cell::Mark('x' | 'X' | '×'), Cell::Number(columns)] = *cells else {
        return false;
    };
    rows == columns && (run.is_in_prose() || first.is_none_or(|first| first.size == rows))
}

/// The error that names the cause.
fn unreadable(run: &Run) -> Result<()> {
    let (line, words) = (run.line, quoted(run.words.trim_end()));
    let is_drawn = run.cells.iter().all(|cell| cell.square().is_some())
        && run.cells.iter().any(|cell| matches!(cell, Cell::Mark('Q' | '.' | '♛' | '0')));
    match run.first_stray(|cell| cell.number().is_some()) {
        _ if is_cut(run) => refuse!(line, "the solutions are cut short here, with dots; print them in full"),
        _ if is_drawn => {
            refuse!(line, "this seems to be a board that is cut short, or has spaces for squares")
        }
        Some(stray) => refuse!(line, "{stray}, which is not the number of a row or column"),
        None if run.cells.is_empty() && run.kind != Kind::Remark => {
            refuse!(line, "a solution should be here, and there is only {words}")
        }
        None => refuse!(line, "this could be part of an answer, but it is not a whole one; {ADVICE}"),
    }
}
