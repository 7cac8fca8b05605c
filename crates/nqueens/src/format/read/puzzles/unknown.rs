//! Naming what a file seems to be, when it is in no puzzle format.

use super::line::Line;
use crate::advice::Advice;
use crate::error::Result;
use crate::format::read::text::malformed_advising;
use crate::format::read::words::{is_digits, words};

/// `code` is the file without its comments.
pub(super) fn refuse_other_formats(code: &[Line<'_>]) -> Result<()> {
    let Some(&first) = code.first() else { return Ok(()) };
    let below_size = if first.lone_number().is_some() { &code[1..] } else { code };
    let all = |is_so: fn(&Line<'_>) -> bool| !below_size.is_empty() && below_size.iter().all(is_so);
    let what = if first.text.starts_with('{') {
        "a JSON object"
    } else if code.iter().any(|line| line.text.starts_with("p cnf ")) {
        "a formula in DIMACS"
    } else if is_fact(first.text) {
        "facts, as in ASP or Prolog"
    } else if all(is_pair) && !is_for_two_queens(first, below_size) {
        "pairs of coordinates"
    } else if all(names_squares) {
        "the names of squares"
    } else {
        return Ok(());
    };
    let problem = format!("this seems to be {what}, which is no puzzle format");
    Err(malformed_advising(first.number, problem, Advice::FixQueens))
}

/// `block(2,1).`
fn is_fact(text: &str) -> bool {
    text.split_once('(').is_some_and(|(name, _)| !name.is_empty() && name.chars().all(char::is_alphabetic))
}

fn is_pair(line: &Line<'_>) -> bool {
    words(line.text).count() == 2 && words(line.text).all(is_digits)
}

/// On a 2×2 board, a partial solution and the rows of a matrix are pairs of numbers too.
fn is_for_two_queens(first: Line<'_>, pairs: &[Line<'_>]) -> bool {
    match pairs {
        [_] => first.lone_number().is_none_or(|size| size == 2),
        [upper, lower] => first.lone_number().is_none() && upper.is_row() && lower.is_row(),
        _ => false,
    }
}

/// `b4 d5`.
fn names_squares(line: &Line<'_>) -> bool {
    words(line.text)
        .all(|word| word.strip_prefix(|column: char| column.is_ascii_alphabetic()).is_some_and(is_digits))
}
