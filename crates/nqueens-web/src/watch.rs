//! The page of a trace.

use nqueens::{Strategy, Trace};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::board::{Board, puzzle_of};
use crate::work::monitor;

/// The page that `nqueens trace` writes. Only a local search takes a `seed`.
#[wasm_bindgen]
pub fn trace(board: Ts<Board>, strategy: &str, first: bool, seed: Option<u32>) -> Result<String, JsError> {
    let mut trace =
        Trace::new(puzzle_of(board)?).strategy(strategy.parse::<Strategy>()?).first(first).monitor(monitor());
    if let Some(seed) = seed {
        trace = trace.seed(seed.into());
    }
    let mut page = Vec::new();
    trace.write_html(&mut page)?;
    Ok(String::from_utf8(page)?)
}
