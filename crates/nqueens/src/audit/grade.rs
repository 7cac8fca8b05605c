//! The verdict on one answer of many.

use std::io::Read;

use super::hint::Hint;
use super::review::Review;
use super::text::BoardOfText;
use crate::error::{Error, Refusal, Result};
use crate::format::PlacementReader;
use crate::machine::Settings;

/// What is wrong with an answer that could be read.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// In words.
    pub reason: String,
    /// Those of its first invalid solution.
    pub attacking_pairs: u64,
}

/// The mistake in the answer that the reader has, if there is one. A word for none is right if the board has no
/// solution. `advise` words a hint in terms of the caller's options.
///
/// # Errors
/// As [`Review::of_text`], and if there is no answer, or none of a board that is not named.
pub fn grade(
    mut reader: PlacementReader<impl Read>,
    board: BoardOfText<'_>,
    complete: bool,
    settings: &Settings,
    advise: fn(Hint) -> &'static str,
) -> Result<Option<Mistake>, Refusal> {
    let review = match Review::of_text(&mut reader, board, complete, u64::MAX)? {
        Some(review) if review.solutions() > 0 || reader.says_none() => review,
        None if reader.says_none() => {
            return Err(
                Error::Invalid("this says that there is no solution, and no board is named".into()).into()
            );
        }
        _ => return Err(Error::Invalid("there is no answer here".into()).into()),
    };
    if review.is_wrongly_empty(settings.clone())? {
        let reason = "this says that there is no solution, and the board has one".into();
        return Ok(Some(Mistake { reason, attacking_pairs: 0 }));
    }
    let findings = review.finish(settings.clone())?;
    let example = findings.examples.first();
    let fault = example.map(|example| format!("read as {}", example.describe(reader.base_and_by().0)));
    let cause = findings.cause.as_ref().map(|cause| cause.describe(advise));
    let reason =
        Vec::from_iter([cause, fault.or(findings.incompleteness())].into_iter().flatten()).join("; ");
    let attacking_pairs = example.map_or(0, |example| example.attacking_pairs);
    Ok((!findings.are_good()).then_some(Mistake { reason, attacking_pairs }))
}
