//! Naming what a file seems to be, when it has nothing that is sure to be a solution.

use super::shapes::{Content, Entry};
use crate::error::Result;
use crate::format::read::text::malformed;
use crate::format::read::words::{is_digits, words};

pub(super) fn refuse_other_files(entries: &[Entry]) -> Result<()> {
    for entry in entries {
        let what = match (&entry.content, entry.surroundings.label.name()) {
            (Content::Text(text), "") if text.starts_with('<') && text.ends_with('>') => "SVG, HTML or XML",
            (Content::Text(text), _) if text.contains(['♛', '♕']) => {
                "a board with marks that are not known"
            }
            (Content::Text(text), _) if has_joined_numbers(text) => {
                "numbers joined by other marks than commas"
            }
            (Content::Number(_), "q" | "queen" | "queens") if entry.surroundings.label.is_numbered() => {
                "a variable for each queen"
            }
            (Content::Queens(_), "init" | "blocks" | "diags") => "a puzzle",
            (Content::Number(_), "row" | "col" | "column" | "x" | "y") => {
                "queens with named rows and columns"
            }
            _ => continue,
        };
        return Err(malformed(
            entry.line(),
            format!("this seems to be {what}, which is not read as solutions"),
        ));
    }
    Ok(())
}

/// `2-4-1-3`, or Prolog's `1/2, 2/4, 3/1, 4/3`. A date has only three.
fn has_joined_numbers(text: &str) -> bool {
    let numbers = || words(text).flat_map(|word| word.split(['-', '/']));
    text.contains(['-', '/']) && numbers().all(is_digits) && numbers().count() >= 4
}

/// A file without solutions may still give the size, or the count 0.
pub(super) fn refuse_lone_numbers(entries: &[Entry], size: Option<u32>) -> Result<()> {
    let numbers = || {
        entries.iter().filter_map(|entry| match entry.content {
            Content::Number(number) if !entry.surroundings.label.has_words() => Some((entry.line(), number)),
            _ => None,
        })
    };
    let Some((line, _)) = numbers().find(|&(_, number)| number != 0 && Some(number) != size) else {
        return Ok(());
    };
    let problem = if numbers().any(|(_, number)| is_permutation_of_digits(number)) {
        "these seem to be solutions with their digits joined; put a space between the numbers"
    } else if numbers().count() > 2 {
        "these seem to be numbers one on each line; put each solution on one line"
    } else {
        "this is a lone number, such as a size or a count, and no solutions go with it"
    };
    Err(malformed(line, problem))
}

fn is_permutation_of_digits(number: u32) -> bool {
    let mut digits = number.to_string().into_bytes();
    digits.sort_unstable();
    digits.len() >= 4 && digits[0] <= b'1' && digits.is_sorted_by(|lower, higher| lower + 1 == *higher)
}
