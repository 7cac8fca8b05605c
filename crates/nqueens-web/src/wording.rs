//! The library's advice, in terms of the controls on the page.

use nqueens::front_end::{Advice, Hint};
use nqueens::{Base, By};

pub const NO_SOLUTIONS: &str = "no solutions are in it; to check that a board has none, tick “For the current board” and “It must list every solution”";

pub const OTHER_WAY: &str = "with the other choice under “Lists give”";

/// Valid solutions may still be too few, or repeated. `total` is how many the board has.
pub fn describe_unchecked(total: Option<u128>) -> String {
    let board = total.map_or(String::new(), |total| format!("the board has {total} in all; "));
    format!("{board}to check that none is missing or repeated, tick “It must list every solution”")
}

pub fn describe_advice(advice: Advice) -> &'static str {
    match advice {
        Advice::CountFromOne => "if rows count from 1, set “Rows count from” to 1",
        Advice::LeaveOutCompleteness => "without “It must list every solution”, larger boards can be checked",
        Advice::SetStar => "say which under “A star is”",
        _ => "the command has an option for that",
    }
}

pub fn describe_hint(hint: Hint) -> &'static str {
    match hint {
        Hint::Base(Base::Zero) => "these rows seem to count from 0; set “Rows count from” to 0",
        Hint::Base(Base::One) => "these rows seem to count from 1; set “Rows count from” to 1",
        Hint::ValidBy(By::Row) => "this would be valid if “Lists give” were “a column for each row”",
        Hint::ValidBy(By::Column) => "this would be valid if “Lists give” were “a row for each column”",
        Hint::ColumnFirst => {
            "this would be valid if each pair had its column first; pairs are read as (row, column)"
        }
        Hint::InOrderBy(By::Row) => "they are in order if “Lists give” is “a column for each row”",
        Hint::InOrderBy(By::Column) => "they are in order if “Lists give” is “a row for each column”",
    }
}
