//! The verdict on a program's output.

use std::io::{self, Read};

use nqueens::front_end::{
    BoardOfText, Example, Findings, Refusal, Review, describe_reading, message, with_advice,
};
use nqueens::{Base, By, Error, Fault, Placement, PlacementReader, Square, Star};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::wording::{NO_SOLUTIONS, OTHER_WAY, describe_advice, describe_hint, describe_unchecked};
use crate::work::{report_progress, settings};

/// The options of `nqueens check`.
#[derive(Tsify, Deserialize)]
pub struct CheckOptions {
    /// Without one, it is the empty board of the first solution's size.
    board: Option<Board>,
    complete: bool,
    #[tsify(type = "number")]
    base: Base,
    #[tsify(type = "string")]
    by: By,
    #[tsify(type = "string | undefined")]
    star: Option<Star>,
}

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    is_good: bool,
    /// What the command prints.
    report: String,
    /// How the text was read, another reading that would fit it, and what was not checked.
    notes: Vec<String>,
    first_fault: Option<FaultyBoard>,
}

/// A solution that is invalid, missing or repeated.
#[derive(Tsify, Serialize)]
pub struct FaultyBoard {
    caption: String,
    size: u32,
    /// Some may be off the board.
    queens: Vec<Square>,
    /// The squares that the fault is about. Two are queens that attack each other.
    culprits: Vec<Square>,
    /// A column without a queen on the board.
    column: Option<u32>,
}

impl FaultyBoard {
    /// It points at no square or column.
    fn of(placement: &Placement, caption: String) -> Self {
        Self {
            caption,
            size: placement.size(),
            queens: placement.queens().to_vec(),
            culprits: vec![],
            column: None,
        }
    }
}

#[wasm_bindgen]
pub fn check(text: &[u8], options: Ts<CheckOptions>) -> Result<Ts<Verdict>, JsError> {
    let in_our_words = |Refusal { error, advice }| {
        JsError::new(&with_advice(message(&error, describe_advice), advice.map(describe_advice)))
    };
    Ok(verdict_on(text, &options.to_rust()?).map_err(in_our_words)?.into_ts()?)
}

fn verdict_on(text: &[u8], options: &CheckOptions) -> Result<Verdict, Refusal> {
    let &CheckOptions { ref board, complete, base, by, star } = options;
    let stated = board.as_ref().map(Board::puzzle).transpose()?;
    let mut reader = PlacementReader::new(WithProgress { rest: text, len: text.len() }, base).by(by);
    if let Some(star) = star {
        reader = reader.star(star);
    }
    if let Some(puzzle) = &stated {
        reader = reader.size(puzzle.size());
    }
    let board =
        stated.as_ref().map_or(BoardOfText::OfFirstSize(&|size| Ok(size.into())), BoardOfText::Stated);
    let review = Review::of_text(&mut reader, board, complete, u64::MAX)?;
    let review = review
        .filter(|review| complete || review.solutions() > 0)
        .ok_or_else(|| Error::Invalid(NO_SOLUTIONS.into()))?;
    let findings = review.finish(settings())?;
    let mut notes = vec![describe_reading(reader.reading(), OTHER_WAY)];
    notes.extend(findings.unreported_hint().map(|hint| describe_hint(hint).into()));
    if !complete && findings.are_good() {
        notes.push(describe_unchecked(review.total()?));
    }
    let first_fault = match findings.examples.first() {
        Some(example) => board_of(example, base),
        None => missing_or_repeated(&findings),
    };
    Ok(Verdict {
        is_good: findings.are_good(),
        report: findings.describe(base, describe_hint),
        notes,
        first_fault,
    })
}

fn missing_or_repeated(findings: &Findings) -> Option<FaultyBoard> {
    let found = findings.completeness.as_ref()?;
    let (caption, solution) = match found.first_missing.first() {
        Some(solution) => ("The first solution that is missing", solution),
        None => ("The first solution that is repeated", found.first_repeated.first()?),
    };
    Some(FaultyBoard::of(&solution.into(), caption.into()))
}

fn board_of(example: &Example, base: Base) -> Option<FaultyBoard> {
    let placement = example.placement.as_ref()?;
    let (culprits, column) = match example.fault {
        Fault::Attack(first, second) => (vec![first, second], None),
        Fault::Blocked(square) | Fault::MissingQueen(square) => (vec![square], None),
        Fault::EmptyColumn(column) | Fault::OffBoard(Square { column, .. }) => (vec![], Some(column)),
        _ => (vec![], None),
    };
    let caption =
        format!("Solution {}, on line {}: {}", example.solution, example.line, example.fault.describe(base));
    Some(FaultyBoard { culprits, column, ..FaultyBoard::of(placement, caption) })
}

/// Reports how much of a text has been read.
struct WithProgress<'a> {
    rest: &'a [u8],
    len: usize,
}

impl Read for WithProgress<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        report_progress(1.0 - self.rest.len() as f64 / self.len.max(1) as f64);
        self.rest.read(buffer)
    }
}
