//! Holding a program's output against what is expected of it.

use std::io::Read;

use anyhow::Result;
use nqueens::front_end::{BoardOfText, Cause, Refusal, Review, guess_solutions};
use nqueens::{Base, By, Count, Error, PlacementReader, Puzzle, Reading, Settings, Star};
use serde_json::json;

use super::count;
use super::verdict::{Kind, Verdict};
use crate::input::Input;
use crate::report::Report;
use crate::wording::describe;

/// A program may print this much beside its answer.
const SPARE_BYTES: u64 = 16 << 20;

/// A wrong program may print this many solutions too many. One that prints every permutation fails on a small board.
const SPARE_SOLUTIONS: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Expected {
    /// Every solution once, in lexicographic order
    All,
    /// The number of solutions
    Count,
    /// Any one solution
    One,
}

pub struct Judging {
    pub size: u32,
    pub expected: Expected,
    pub any_order: bool,
    pub base: Base,
    pub by: By,
    pub star: Option<Star>,
}

/// What a program has printed.
pub enum Output {
    Solutions(Box<Review>, Reading),
    Count(u128),
    Unreadable(String),
}

impl Judging {
    fn most_solutions(&self) -> u64 {
        let needed = if self.expected == Expected::All { 4.0 * guess_solutions(self.size) } else { 0.0 };
        SPARE_SOLUTIONS.saturating_add(needed as u64)
    }

    /// It allows for boards in boxes, in JSON with a line for each square.
    pub fn most_bytes(&self) -> u64 {
        let solutions = match self.expected {
            Expected::All => 4.0 * guess_solutions(self.size),
            Expected::Count => 0.0,
            Expected::One => 1.0,
        };
        SPARE_BYTES.saturating_add((solutions * 40.0 * f64::from(self.size).powi(2)) as u64)
    }

    /// `None` if there are far too many solutions.
    pub fn read(&self, mut output: Input<'_>) -> Option<Result<Output>> {
        let mut start = Vec::new();
        if let Err(error) = output.by_ref().take(count::MOST_BYTES).read_to_end(&mut start) {
            return Some(Err(error.into()));
        }
        let count = count::read(&String::from_utf8_lossy(&start), self.size);
        let is_short = (start.len() as u64) < count::MOST_BYTES;
        let solutions = self.read_solutions(Box::new(start.as_slice().chain(output)));
        Some(Ok(match (self.expected, solutions, count) {
            (_, Ok((review, _)), _) if review.solutions() > self.most_solutions() => return None,
            (_, Err(Refusal { error: error @ Error::Io(_), .. }), _) => return Some(Err(error.into())),
            (Expected::Count, _, Ok(Some(count))) if is_short => Output::Count(count),
            (Expected::Count, Ok((review, _)), Ok(_)) if review.solutions() == 0 => Output::Count(0),
            (Expected::Count, Ok((review, _)), _) if self.size > 1 && review.solutions() > 0 => {
                Output::Unreadable("it has solutions and no count; leave out --expect count".into())
            }
            (Expected::Count, _, count) => {
                Output::Unreadable(count.err().unwrap_or("it has no count".into()))
            }
            (_, Ok((review, reading)), _) => Output::Solutions(Box::new(review), reading),
            (_, Err(refusal), Ok(Some(_))) if start.trim_ascii().len() < 80 && !start.contains(&b'[') => {
                Output::Unreadable(format!(
                    "{}; if it is the count, pass --expect count",
                    describe(&refusal.error.into())
                ))
            }
            (_, Err(refusal), _) => Output::Unreadable(describe(&refusal.error.into())),
        }))
    }

    fn read_solutions(&self, output: Input<'_>) -> Result<(Review, Reading), Refusal> {
        let mut reader = PlacementReader::new(output, self.base).by(self.by).size(self.size);
        if let Some(star) = self.star {
            reader = reader.star(star);
        }
        let (board, complete) = (Puzzle::new(self.size), self.expected == Expected::All);
        let review =
            Review::of_text(&mut reader, BoardOfText::Stated(&board), complete, self.most_solutions())?;
        Ok((review.ok_or(Error::Invalid("there are no solutions".into()))?, reader.reading().clone()))
    }

    pub fn judge(&self, output: Output, settings: Settings) -> Result<Verdict> {
        match output {
            Output::Unreadable(cause) => {
                Ok(Verdict::new(Kind::Unreadable, format!("its output cannot be read: {cause}")))
            }
            Output::Count(count) => Ok(judge_count(count, Count::new(self.size).settings(settings).run()?)),
            Output::Solutions(review, reading) => self.judge_solutions(&review, reading, settings),
        }
    }

    fn judge_solutions(&self, review: &Review, reading: Reading, settings: Settings) -> Result<Verdict> {
        let report = Report { base: self.base, findings: review.finish(settings.clone())?, reading };
        let findings = &report.findings;
        let is_in_order =
            findings.completeness.as_ref().is_none_or(|found| found.first_out_of_order.is_none());
        let advice = match findings.cause {
            _ if findings.are_good() => "\nif the order does not matter, pass --any-order",
            Some(Cause::OnlyTheFirst { .. }) => "\nif one solution is all that is wanted, pass --expect one",
            _ => "",
        };
        let verdict = if review.is_wrongly_empty(settings)? {
            Verdict::new(Kind::Wrong, "the program printed no solution, and the board has some")
        } else if findings.are_good() && (is_in_order || self.any_order) {
            Verdict::new(Kind::Right, "")
        } else {
            Verdict::new(Kind::Wrong, report.text() + advice)
        };
        Ok(Verdict { details: report.json(), ..verdict })
    }
}

fn judge_count(count: u128, right: u128) -> Verdict {
    let cause = match count {
        _ if count > right => "too many: a diagonal may be missed, or a solution counted twice",
        1 if right == 2 => "too few: only the first solution may be counted, or only the mirror half",
        1 => "too few: only the first solution may be counted",
        _ if 2 * count == right => "too few: only the mirror half may be counted",
        _ => "too few",
    };
    let verdict = match count == right {
        true => Verdict::new(Kind::Right, ""),
        false => Verdict::new(
            Kind::Wrong,
            format!("{cause}\nthe count was read as {count}, and should be {right}"),
        ),
    };
    Verdict { details: json!({ "count": count.to_string(), "expected": right.to_string() }), ..verdict }
}
