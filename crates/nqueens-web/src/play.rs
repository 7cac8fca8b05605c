//! New puzzles, hints, and finishing a game.

use nqueens::front_end::{BoardLine, Game, NextMove};
use nqueens::limits::MAX_MINIMAL_WITH_BLOCKS;
use nqueens::{Answer, Clues, Generate, Solve, Square};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{Board, puzzle_of};
use crate::work::settings;

#[wasm_bindgen]
pub fn generate(size: u32, clues: &str, level: &str, seed: u32) -> Result<Ts<Board>, JsError> {
    let clues = clues.parse()?;
    if clues == Clues::Blocks && size > MAX_MINIMAL_WITH_BLOCKS {
        return Err(JsError::new(&format!(
            "a new puzzle with blocks goes up to n = {MAX_MINIMAL_WITH_BLOCKS}"
        )));
    }
    let request = Generate::new(size).with(clues).level(level.parse()?);
    let puzzles = request.seed(seed.into()).settings(settings()).run()?;
    Ok(Board::of(&puzzles[0]).into_ts()?)
}

/// What a player has put on a board, in order.
#[derive(Tsify, Deserialize)]
pub struct Position {
    queens: Vec<Square>,
    marks: Vec<Square>,
}

#[derive(Tsify, Serialize)]
pub struct Hint {
    text: String,
    change: Option<Change>,
    /// The line that the reason is about.
    line: Option<BoardLine>,
}

/// Puts a piece on a square, or without one empties it.
#[derive(Tsify, Serialize)]
pub struct Change {
    square: Square,
    piece: Option<Piece>,
}

#[derive(Tsify, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Piece {
    Queen,
    Mark,
}

#[wasm_bindgen(typescript_custom_section)]
const BOARD_LINE: &str = "export type BoardLine = { row: number } | { column: number };";

#[wasm_bindgen]
pub fn hint(board: Ts<Board>, position: Ts<Position>) -> Result<Ts<Hint>, JsError> {
    let Position { queens, marks } = position.to_rust()?;
    let next = Game { puzzle: puzzle_of(board)?, queens, marks }.next_move(&settings())?;
    let put = |square, piece| Some(Change { square, piece });
    let (change, line) = match next {
        NextMove::Solved | NextMove::Impossible(_) => (None, None),
        NextMove::RemoveAttacked(square, _)
        | NextMove::RemoveQueen(square)
        | NextMove::RemoveLaterQueen(square)
        | NextMove::RemoveMark(square) => (put(square, None), None),
        NextMove::PlaceForced(square, line) => (put(square, Some(Piece::Queen)), Some(line)),
        NextMove::Mark(square, line) => (put(square, Some(Piece::Mark)), Some(line)),
        NextMove::PlaceFromSolution(square) => (put(square, Some(Piece::Queen)), None),
    };
    Ok(Hint { text: next.to_string(), change, line }.into_ts()?)
}

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Solution(Vec<u32>),
    WhyNone(String),
}

#[wasm_bindgen]
pub fn solve(board: Ts<Board>) -> Result<Ts<Outcome>, JsError> {
    let outcome = match Solve::new(puzzle_of(board)?).settings(settings()).run()? {
        Answer::Yes(solution) => Outcome::Solution(solution.rows().to_vec()),
        Answer::No(proof) => Outcome::WhyNone(proof.to_string()),
        Answer::Unknown => return Err(JsError::new("the search gave up")),
    };
    Ok(outcome.into_ts()?)
}
