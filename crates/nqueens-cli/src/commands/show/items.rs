//! What a file has for a sheet, one number after another.

use anyhow::Result;
use nqueens::{By, Placement, Puzzle};

use crate::answer_file::{AnswerFile, AnswerLine, Gap};
use crate::each_line::{BadLine, work_on_line};
use crate::input::{Constraints, Input};

pub enum Item {
    /// With its line, if the file has others.
    Puzzle(Option<u64>, Puzzle),
    /// With its line, and its puzzle if the user has named that.
    Solution(u64, Placement, Option<Puzzle>),
    /// A batch has no solution here.
    Gap(Gap, Option<Puzzle>),
    Bad(BadLine),
}

/// The puzzle of each line, for up to `most` lines of the file with this name.
pub fn puzzles_of_lines(
    input: Input<'_>,
    name: &str,
    constraints: &Constraints,
    by: By,
    most: usize,
) -> Result<Vec<Item>> {
    let item = |read| {
        let puzzle = work_on_line(BadLine::of_read(read, name)?, constraints, |line, puzzle| {
            Ok(Item::Puzzle(Some(line), puzzle))
        });
        Ok(puzzle.unwrap_or_else(Item::Bad))
    };
    constraints.reader(by).each_line(input).take(most).map(item).collect()
}

/// The puzzle of each paragraph, if all are puzzles. That is how `generate` writes grids.
pub fn puzzles_of_paragraphs(
    text: &[u8],
    constraints: &Constraints,
    by: By,
    most: usize,
) -> Option<Vec<Item>> {
    let text = String::from_utf8_lossy(text).replace('\r', "");
    let item = |grid: &str| {
        let puzzle = constraints.reader(by).read(Box::new(grid.as_bytes()) as Input<'_>).ok()?;
        Some(Item::Puzzle(None, constraints.add_squares(puzzle).ok()?))
    };
    text.trim().split("\n\n").take(most).map(item).collect()
}

/// The answer of each line, as `solve --each-line` writes it.
pub fn answers_of_lines(
    lines: AnswerFile<'_>,
    constraints: &Constraints,
    by: By,
    most: usize,
) -> Result<Vec<Item>> {
    let item = |answer: AnswerLine| {
        if let Some(gap) = answer.gap() {
            return Item::Gap(gap, answer.puzzle);
        }
        let AnswerLine { line, text, puzzle } = answer;
        let reader = constraints.placements(Box::new(text.as_bytes()), by, puzzle.as_ref());
        match reader.take(2).collect::<nqueens::Result<Vec<_>>>().map(<[_; 1]>::try_from) {
            Ok(Ok([(_, placement)])) => Item::Solution(line, placement, puzzle),
            Ok(Err(_)) => Item::Bad(BadLine { line, problem: "this line should have one solution".into() }),
            Err(error) => Item::Bad(BadLine::at(line, error.into())),
        }
    };
    lines.take(most).map(|answer| Ok(answer?.map_or_else(Item::Bad, item))).collect()
}
