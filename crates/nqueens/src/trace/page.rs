//! A trace as one web page. It holds numbers only, so no text of the user's can reach it.

use std::io::Write;

use super::request::Trace;
use crate::board::Square;
use crate::draw::QUEEN_OUTLINE;
use crate::error::{Error, Result};
use crate::limits::MAX_PAGE_STEPS;
use crate::reference::Step;

impl Trace {
    /// Writes a page that plays the search, and needs nothing but a browser.
    ///
    /// # Errors
    /// As [`Self::write_text`]. A page takes at most 5,000,000 steps.
    pub fn write_html(&self, mut out: impl Write) -> Result<bool> {
        // Three numbers for each step: its kind as `page.js` has them, its row, and the attacker's column.
        let mut steps = Vec::new();
        let totals = self.follow(self.limit.min(MAX_PAGE_STEPS), |event, _| {
            let crate::strategies::Event::Step(step) = event else { return Ok(()) };
            steps.extend(match step {
                Step::Try(square) => [1, square.row, 0],
                Step::Attacked(square, queen) => [2, square.row, queen.column],
                Step::Forbidden(square) => [3, square.row, 0],
                Step::Place(square) => [4, square.row, 0],
                Step::Solution => [5, 0, 0],
                Step::BackUp(square) => [6, square.row, 0],
            });
            Ok(())
        })?;
        if totals.is_cut && self.limit > MAX_PAGE_STEPS {
            return Err(Error::TooLarge(format!(
                "a page takes at most {MAX_PAGE_STEPS} steps; text and JSON Lines take any number"
            )));
        }
        let pairs = |squares: &mut dyn Iterator<Item = Square>| {
            Vec::from_iter(squares.map(|square| [square.row, square.column]))
        };
        let data = format!(
            r#"{{"size": {}, "base": {}, "cut": {}, "queen": "{QUEEN_OUTLINE}", "fixed": {:?}, "closed": {:?}, "steps": {}}}"#,
            self.puzzle.size(),
            self.base.first(),
            totals.is_cut,
            pairs(&mut self.puzzle.queens()),
            pairs(&mut self.puzzle.closed_squares()),
            format!("{steps:?}").replace(' ', ""),
        );
        let page = include_str!("page.html")
            .replace(
                r#"<link rel="stylesheet" href="page.css">"#,
                concat!("<style>\n", include_str!("page.css"), "</style>"),
            )
            .replace(r#" src="page.js">"#, concat!(">\n", include_str!("page.js")))
            .replace(r#"{"trace": "goes here"}"#, &data);
        out.write_all(page.as_bytes())?;
        out.flush()?;
        Ok(!totals.is_cut)
    }
}
