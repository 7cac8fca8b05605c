//! Naming what a file seems to be, when it is in no puzzle format or may be in two.

use super::line::Line;
use crate::advice::Advice;
use crate::error::Result;
use crate::format::read::cells::is_digits;
use crate::format::read::runs::{Kind, Run};
use crate::format::read::text::{malformed_advising, refuse};

/// A line that would be misread as a partial solution, or as none.
pub(super) fn refuse_unclear_line(Line { number, text }: Line<'_>) -> Result<()> {
    let words =
        Vec::from_iter(text.split([',', ';', '\t', '|', ' ', '\u{a0}']).filter(|word| !word.is_empty()));
    let is_group = |word: &&str| word.len() == 3 && is_digits(word);
    let has_blank =
        text.starts_with('\t') || text.trim().contains("\t\t") || text.contains(",,") || text.contains(";;");
    match words[..] {
        // Spreadsheets leave a cell blank, and passing over it would shift every later queen.
        _ if has_blank && (words.len() > 1 || !text.starts_with('\t')) => {
            refuse!(number, "an entry is blank; write `_` for a column without a queen")
        }
        [size] if is_digits(size) && size.parse::<u32>().is_err() => {
            refuse!(number, "this size is too large")
        }
        [size] if is_digits(size) || !size.trim_start_matches('-').starts_with(char::is_numeric) => Ok(()),
        // `1,000`.
        [_, ref groups @ ..]
            if groups.iter().all(is_group) && groups.iter().all(|group| group.starts_with('0')) =>
        {
            refuse!(number, "this seems to be a size; write it in digits alone, as a whole number")
        }
        _ => Ok(()),
    }
}

/// `runs` are all that stand below the size, if the file has one.
pub(super) fn refuse_other_formats(runs: &[&Run], size: Option<u32>, line: u64) -> Result<()> {
    let is_pair = |run: &&Run| run.cells.len() == 2 && run.cells.iter().all(|cell| cell.number().is_some());
    let is_row = |run: &Run| run.cells.iter().all(|cell| cell.square().is_some());
    let what = match runs {
        [_, ..] if runs.iter().all(|run| run.kind == Kind::Square) => "the names of squares",
        [first, ..] if !first.name().is_empty() && first.label.bracket == Some('(') => {
            "facts, as in ASP or Prolog"
        }
        [first, ..] if !first.name().is_empty() && first.depth > 0 => "a JSON object",
        _ if runs.iter().any(|run| run.odd == "cnf") => "a formula in DIMACS",
        // On a 2×2 board, a partial solution and the rows of a matrix are pairs of numbers too.
        [_] if size.is_none_or(|size| size == 2) => return Ok(()),
        [upper, lower] if size.is_none() && is_row(upper) && is_row(lower) => return Ok(()),
        [_, ..] if runs.iter().all(is_pair) => "pairs of coordinates",
        _ => return Ok(()),
    };
    let problem = format!("this seems to be {what}, which is no puzzle format");
    Err(malformed_advising(line, problem, Advice::FixQueens))
}
