//! Counts, and the solutions themselves.

use std::ops::ControlFlow;
use std::time::Duration;

use nqueens::front_end::read_at_the_end;
use nqueens::{ApproximateCount, Base, Count, Error, List, Sample};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{Board, puzzle_of};
use crate::work::settings;

#[wasm_bindgen]
pub fn count(board: Ts<Board>) -> Result<u128, JsError> {
    Ok(Count::new(puzzle_of(board)?).settings(settings()).run()?)
}

/// The solutions with a queen on each square, row by row.
#[wasm_bindgen(js_name = countBySquare)]
pub fn count_by_square(board: Ts<Board>) -> Result<Vec<f64>, JsError> {
    let counts = Count::new(puzzle_of(board)?).settings(settings()).by_square()?;
    Ok(counts.into_iter().flatten().map(|count| count as f64).collect())
}

#[derive(Tsify, Serialize)]
pub struct Estimate {
    /// Such as `2.387e117 ± 0.3 %`.
    text: String,
    log10: f64,
    /// The share of the solutions with a queen on each square, row by row.
    shares: Vec<f64>,
}

/// It stops at a standard error of so many `percent`, or after so many `seconds`. There is no estimate if it has then
/// found too few solutions.
#[wasm_bindgen]
pub fn estimate(board: Ts<Board>, percent: f64, seconds: f64) -> Result<Option<Ts<Estimate>>, JsError> {
    let request = ApproximateCount::new(puzzle_of(board)?)
        .error(percent)
        .timeout(Duration::try_from_secs_f64(seconds)?);
    // With a fixed seed, the same board has the same estimate.
    let (about, shares) = match request.seed(0).settings(settings()).by_square() {
        Err(Error::Inconclusive(_)) => return Ok(None),
        answer => answer?,
    };
    Ok(Some(Estimate { text: about.to_string(), log10: about.log10, shares: shares.concat() }.into_ts()?))
}

/// The rows of each solution.
#[derive(Tsify, Serialize)]
pub struct Solutions(Vec<Vec<u32>>);

#[wasm_bindgen]
pub fn list(board: Ts<Board>, skip: u128, limit: u32) -> Result<Ts<Solutions>, JsError> {
    let (request, mut found) = (List::new(puzzle_of(board)?).skip(skip).limit(limit.into()), Vec::new());
    request.settings(settings()).for_each_batch(|batch| {
        found.extend(batch.iter().map(<[u32]>::to_vec));
        ControlFlow::Continue(())
    })?;
    Ok(Solutions(found).into_ts()?)
}

/// The rows of a random solution, unless the board has none.
#[wasm_bindgen]
pub fn sample(board: Ts<Board>, approximate: bool, seed: u32) -> Result<Ts<Solutions>, JsError> {
    let request = Sample::new(puzzle_of(board)?).approximate(approximate).seed(seed.into());
    let drawn = request.settings(settings()).run()?;
    Ok(Solutions(drawn.iter().map(|solution| solution.rows().to_vec()).collect()).into_ts()?)
}

/// The whole list, as the command writes it.
#[wasm_bindgen(js_name = writeList)]
pub fn write_list(board: Ts<Board>, format: &str) -> Result<Vec<u8>, JsError> {
    let (request, mut file) = (List::new(puzzle_of(board)?).settings(settings()), Vec::new());
    read_at_the_end(request).write_to(&mut file, format.parse()?, Base::One)?;
    Ok(file)
}
