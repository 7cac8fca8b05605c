//! A trace as one web page. It holds numbers and fixed words only, so no text of the user's can reach it.

mod data;
mod sources;

use std::io::Write;

use self::data::PageData;
use self::sources::{COMPLETE_SCRIPTS, LOCAL_SCRIPTS, STYLES, joined_with_common};
use super::request::Trace;
use crate::draw::QUEEN_OUTLINE;
use crate::error::{Error, Result};
use crate::limits::MAX_PAGE_STEPS;
use crate::strategies::Search;

impl Trace {
    /// Writes a page that plays the search, and needs nothing but a browser.
    ///
    /// # Errors
    /// As [`Self::write_text`]. A page takes at most 5,000,000 steps.
    pub fn write_html(&self, mut out: impl Write) -> Result<bool> {
        let limit = self.written_limit().min(MAX_PAGE_STEPS);
        let (data, scripts) = match self.search()? {
            Search::Complete(search) => (PageData::of_complete(self, search, limit)?, COMPLETE_SCRIPTS),
            Search::Local(search) => (PageData::of_local(self, search, limit)?, LOCAL_SCRIPTS),
        };
        if data.is_cut() && self.written_limit() > MAX_PAGE_STEPS {
            return Err(Error::TooLarge(format!(
                "a page takes at most {MAX_PAGE_STEPS} steps; `nqueens trace` writes any number as text or JSON Lines"
            )));
        }
        let script = joined_with_common(scripts);
        let page = include_str!("page.html")
            .replace(
                r#"<link rel="stylesheet" href="styles go here">"#,
                &format!("<style>\n{STYLES}</style>"),
            )
            .replace(r#" src="scripts go here">"#, &format!(">\n{script}"))
            .replace("outline goes here", QUEEN_OUTLINE)
            .replace("last step goes here", &data.steps.len().to_string())
            .replace(r#"{"trace": "goes here"}"#, &data.to_json(self));
        out.write_all(page.as_bytes())?;
        out.flush()?;
        Ok(!data.is_cut())
    }
}
