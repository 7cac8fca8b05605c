//! A file without solutions says so, or says nothing. Any other text may be an answer in a form that is not known.

use std::mem::take;

use crate::error::Result;
use crate::format::read::cells::Cell;
use crate::format::read::frame::is_rule;
use crate::format::read::runs::{Kind, Run, Separator};
use crate::format::read::text::malformed;

const NONE: &str =
    "none no not zero nothing cannot doesn unsat unsatisfiable unsolvable impossible infeasible";

/// The only other words that a statement of none may have.
const FILLERS: &str = "a an any answer answers are arrangement arrangements be board can configuration configurations \
    count do does enter exist exists for found has have in is n number of on place placed placement placements \
    possible problem q queen queens result results s size solution solutions t the there this to total valid was ways \
    were with";

#[derive(Default)]
pub struct WordsForNone {
    /// The line of the last statement, and that statement in words.
    line: u64,
    words: String,
    /// Whether it has a field such as `"answer": null`. Its other fields then say nothing of the answer.
    has_empty_answer: bool,
    /// The line of the first statement that says something else, and what is wrong with it.
    other: Option<(u64, &'static str)>,
    pub are_seen: bool,
}

impl WordsForNone {
    /// `size` is that of the board, if it is known.
    pub fn see(&mut self, run: &Run, size: Option<u32>) {
        if run.gap.ends_statement() || self.words.len() > 1000 {
            self.end_statement();
            self.line = run.line;
        }
        let is_empty = run.kind == Kind::EmptyBrackets || (run.is_placeholder() && !run.odd.starts_with('"'));
        self.has_empty_answer |= is_empty && run.depth > 0 && is_filler(run.words.trim_end());
        self.words += &run.words.to_lowercase();
        let is_size =
            |cell: &Cell| cell.number().is_some() && (cell.number() == size || run.name().is_size());
        self.words += match run.cells[..] {
            _ if run.odd.starts_with('"') => "unknown ",
            _ if is_empty => "none ",
            _ if run.depth > 0 && run.label.outer_name().is("error") => "unknown ",
            [Cell::Number(1..)] if run.name().is_one_of(&["count", "total"]) => "counted ",
            [Cell::Number(0) | Cell::Mark('0')] => "zero ",
            [] if run.follower == Separator::Colon && run.serial.is_none() => "heading ",
            [] | [Cell::Mark('.' | '!' | 'a' | 's')] => "",
            _ if is_rule(&run.cells) || run.cells.iter().all(is_size) => "",
            _ => "cells ",
        };
    }

    pub fn finish(&mut self) -> Result<()> {
        self.end_statement();
        self.other.map_or(Ok(()), |(line, problem)| Err(malformed(line, problem)))
    }

    fn end_statement(&mut self) {
        let text = take(&mut self.words).replace(|letter: char| !letter.is_alphabetic(), " ");
        let words = Vec::from_iter(text.split_whitespace().filter(|word| !is_filler(word)));
        let says_none = take(&mut self.has_empty_answer) || words.iter().all(|word| is_among(word, NONE));
        let problem = match words[..] {
            // A heading or a prompt ends in a colon, or in the size.
            [.., "heading"] => return,
            [] if text.split_whitespace().last().is_none_or(|last| is_among(last, "n size")) => return,
            _ if words.contains(&"unknown") => "this says that the answer is not known",
            _ if words.contains(&"counted") => "this counts solutions, and the text has none",
            [_, ..] if says_none => return self.are_seen = true,
            ["cells"] if text.trim() == "cells" => {
                "this is a lone number or mark, and no solutions go with it"
            }
            _ => "no solutions could be read; a text without any may have only a word for none, such as `[]`",
        };
        self.other.get_or_insert((self.line, problem));
    }
}

pub fn is_filler(word: &str) -> bool {
    is_among(word, FILLERS)
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}
