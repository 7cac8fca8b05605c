//! The page of a trace.

use nqueens::limits::MAX_TRACED;
use nqueens::{Strategy, Trace};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::board::{Board, puzzle_of};
use crate::work::monitor;

/// The page that `nqueens trace` writes. Only a local search takes a `seed`.
#[wasm_bindgen]
pub fn trace(board: Ts<Board>, strategy: &str, first: bool, seed: Option<u32>) -> Result<String, JsError> {
    let puzzle = puzzle_of(board)?;
    if puzzle.size() > MAX_TRACED {
        return Err(JsError::new(&format!(
            "watching a search goes up to n = {MAX_TRACED}; choose a smaller size"
        )));
    }
    let mut trace =
        Trace::new(puzzle).strategy(strategy.parse::<Strategy>()?).first(first).monitor(monitor());
    if let Some(seed) = seed {
        trace = trace.seed(seed.into());
    }
    let mut page = Vec::new();
    trace.write_html(&mut page)?;
    Ok(String::from_utf8(page)?)
}
