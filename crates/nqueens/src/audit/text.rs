//! Reviewing the solutions that a text has.

use std::io::Read;

use super::review::Review;
use crate::board::Puzzle;
use crate::error::{Error, Refusal, Result};
use crate::format::{PlacementReader, Shape};

/// The board that the solutions of a text answer.
#[allow(missing_debug_implementations, reason = "it is no part of the API")]
pub enum BoardOfText<'a> {
    /// The user has named it.
    Stated(&'a Puzzle),
    /// This makes it, from the size of the first solution.
    OfFirstSize(&'a dyn Fn(u32) -> Result<Puzzle>),
}

impl Review {
    /// Reviews what the reader has, and stops early if that is more than `most` solutions. It is `None` if there is no
    /// solution to take the size from.
    ///
    /// # Errors
    /// Those of the reader, of [`Self::new`] and of [`Self::add`].
    pub fn of_text(
        reader: &mut PlacementReader<impl Read>,
        board: BoardOfText<'_>,
        complete: bool,
        most: u64,
    ) -> Result<Option<Self>, Refusal> {
        let mut next = reader.next().transpose()?;
        let puzzle = match (&board, &next) {
            (BoardOfText::Stated(puzzle), _) => Puzzle::clone(puzzle),
            (BoardOfText::OfFirstSize(make), Some((_, first))) => make(first.size())?,
            (BoardOfText::OfFirstSize(_), None) => return Ok(None),
        };
        let (size, (base, by)) = (puzzle.size(), reader.base_and_by());
        let mut review =
            Self::new(puzzle, reader.reading().shape.unwrap_or(Shape::Lists), base, by, complete)?;
        if let (BoardOfText::OfFirstSize(_), Some((line, _)), Some(stated @ 4..)) =
            (&board, &next, reader.stated_size())
            && stated != size
        {
            let problem = format!("the text says n = {stated}, and this solution is for n = {size}");
            return Err(Error::Malformed { line: *line, problem, advice: None }.into());
        }
        // `n = 4: …`, and then `n = 5: …`.
        let states_sizes = matches!(board, BoardOfText::OfFirstSize(_)) && reader.stated_size() == Some(size);
        while let Some((line, placement)) = next.filter(|_| review.solutions() <= most) {
            if states_sizes && let Some(size) = reader.stated_size() {
                review.go_on_to(size, line)?;
            }
            review.add(line, placement)?;
            next = reader.next().transpose()?;
        }
        // The reader cannot tell the board's count from what a cut has left of a solution.
        let total = if reader.totals().is_empty() { None } else { review.total()? };
        let is_count =
            |value: u32| total.map_or(value > size.saturating_add(1), |total| total == value.into());
        match reader.totals().iter().find(|number| !is_count(number.value)) {
            Some(number) => Err(number.error().into()),
            None => Ok(Some(review)),
        }
    }
}
