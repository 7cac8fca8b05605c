//! Pictures of boards.

mod geometry;
mod heat_map;
mod sheet;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;

pub use heat_map::{heat_map, heat_map_of_shares};
pub use sheet::Sheet;
pub use svg::QUEEN_OUTLINE;
