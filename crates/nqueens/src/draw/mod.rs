//! Pictures of boards.

mod sheet;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;

pub use sheet::Sheet;
pub(crate) use svg::QUEEN_OUTLINE;
