//! A trace as one web page. It holds numbers and fixed words only, so no text of the user's can reach it.

mod sources;

use std::io::Write;

use self::sources::{COMPLETE_SCRIPTS, STYLES, joined_with_common};
use super::complete::Ending;
use super::request::Trace;
use crate::board::Square;
use crate::draw::QUEEN_OUTLINE;
use crate::error::{Error, Result};
use crate::limits::MAX_PAGE_STEPS;
use crate::reference::Step;
use crate::strategies::Event;

impl Trace {
    /// Writes a page that plays the search, and needs nothing but a browser.
    ///
    /// # Errors
    /// As [`Self::write_text`]. A page takes at most 5,000,000 steps.
    pub fn write_html(&self, mut out: impl Write) -> Result<bool> {
        let mut steps = Vec::new();
        let totals = self.follow(self.written_limit().min(MAX_PAGE_STEPS), |event, _| {
            steps.extend(numbers_of(event));
            Ok(())
        })?;
        if totals.ending == Ending::Cut && self.written_limit() > MAX_PAGE_STEPS {
            return Err(Error::TooLarge(format!(
                "a page takes at most {MAX_PAGE_STEPS} steps; `nqueens trace` writes any number as text or JSON Lines"
            )));
        }
        let script = joined_with_common(COMPLETE_SCRIPTS);
        let page = include_str!("page.html")
            .replace(
                r#"<link rel="stylesheet" href="styles go here">"#,
                &format!("<style>\n{STYLES}</style>"),
            )
            .replace(r#" src="scripts go here">"#, &format!(">\n{script}"))
            .replace("outline goes here", QUEEN_OUTLINE)
            .replace("last step goes here", &totals.steps.to_string())
            .replace(r#"{"trace": "goes here"}"#, &self.json_for_page(&steps, totals.ending));
        out.write_all(page.as_bytes())?;
        out.flush()?;
        Ok(totals.ending != Ending::Cut)
    }

    fn json_for_page(&self, steps: &[u32], ending: Ending) -> String {
        let ending = match ending {
            Ending::Done => "done",
            Ending::FirstSolution => "first-solution",
            Ending::Cut => "cut",
        };
        let puzzle = &self.puzzle;
        let banned: Vec<_> =
            puzzle.banned().map(|diagonal| json_of(diagonal.squares(puzzle.size()))).collect();
        let fields = [
            format!(r#""size": {}"#, puzzle.size()),
            format!(r#""base": {}"#, self.base.first()),
            format!(r#""strategy": "{}""#, self.strategy),
            format!(r#""ending": "{ending}""#),
            format!(r#""fixed": {}"#, json_of(puzzle.queens())),
            format!(r#""blocked": {}"#, json_of(puzzle.blocked())),
            format!(r#""banned": [{}]"#, banned.join(", ")),
            format!(r#""steps": {}"#, format!("{steps:?}").replace(' ', "")),
        ];
        format!("{{{}}}", fields.join(", "))
    }
}

/// Its kind as `complete/record.js` has them, its row and its column. The page works out the reasons from the board.
fn numbers_of(event: Event) -> [u32; 3] {
    let on = |kind, square: Square| [kind, square.row, square.column];
    match event {
        Event::Step(Step::Try(square)) => on(1, square),
        Event::Step(Step::Attacked(square, _)) => on(2, square),
        Event::Step(Step::Forbidden(square)) => on(3, square),
        Event::Step(Step::Place(square)) => on(4, square),
        Event::Step(Step::Solution) => [5, 0, 0],
        Event::Step(Step::BackUp(square)) => on(6, square),
        Event::Closed { column, .. } => [7, 0, column],
        Event::Chosen { column, .. } => [8, 0, column],
    }
}

fn json_of(squares: impl Iterator<Item = Square>) -> String {
    let objects = squares.map(|Square { row, column }| format!(r#"{{"row": {row}, "column": {column}}}"#));
    format!("[{}]", objects.collect::<Vec<_>>().join(", "))
}
