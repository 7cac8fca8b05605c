//! Boards, and what can be said of one at once.

use nqueens::front_end::QUEEN_OUTLINE;
use nqueens::{Base, Puzzle, Square};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const SQUARE: &str = "export interface Square { row: number; column: number }";

/// A puzzle without banned diagonals.
#[derive(Tsify, Serialize, Deserialize)]
pub struct Board {
    size: u32,
    queens: Vec<Square>,
    blocked: Vec<Square>,
}

impl Board {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self { size: puzzle.size(), queens: puzzle.queens().collect(), blocked: puzzle.blocked().collect() }
    }

    pub fn puzzle(&self) -> nqueens::Result<Puzzle> {
        let mut puzzle = Puzzle::new(self.size);
        for &queen in &self.queens {
            puzzle.add_queen(queen)?;
        }
        for &square in &self.blocked {
            puzzle.block(square)?;
        }
        Ok(puzzle)
    }
}

pub fn puzzle_of(board: Ts<Board>) -> Result<Puzzle, JsError> {
    Ok(board.to_rust()?.puzzle()?)
}

/// Reads squares as the command's `--queen` and `--block` do.
#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(size: u32, queens: Vec<String>, blocked: Vec<String>) -> Result<Ts<Board>, JsError> {
    let square = |text: &String| {
        Square::parse(text, Base::One, size)
            .map_err(|error| JsError::new(&format!("it has “{text:.20}”, and {error}")))
    };
    let read = |texts: Vec<String>| texts.iter().map(square).collect::<Result<_, _>>();
    let as_given = Board { size, queens: read(queens)?, blocked: read(blocked)? };
    // A puzzle has each square once, and in order.
    Ok(Board::of(&as_given.puzzle()?).into_ts()?)
}

#[derive(Tsify, Serialize)]
pub struct Attacks {
    /// The pairs of queens that attack each other.
    clashes: Vec<(Square, Square)>,
    /// The rows of the queens, if they are a solution.
    solution: Option<Vec<u32>>,
}

#[wasm_bindgen(js_name = attacksOn)]
pub fn attacks_on(board: Ts<Board>) -> Result<Ts<Attacks>, JsError> {
    let puzzle = puzzle_of(board)?;
    let queens = Vec::from_iter(puzzle.queens());
    let pairs = queens.iter().flat_map(|&first| queens.iter().map(move |&second| (first, second)));
    let clashes = pairs.filter(|&(first, second)| first < second && first.attacks(second)).collect();
    let rows = Vec::from_iter(queens.iter().map(|queen| queen.row));
    let solution = nqueens::check(&puzzle, &rows)?.is_none().then_some(rows);
    Ok(Attacks { clashes, solution }.into_ts()?)
}

#[derive(Tsify, Serialize)]
pub struct Squares(Vec<Square>);

/// The squares that some queen attacks. On a large board they are thousands.
#[wasm_bindgen(js_name = attackedSquares)]
pub fn attacked_squares(board: Ts<Board>) -> Result<Ts<Squares>, JsError> {
    let puzzle = puzzle_of(board)?;
    let (lines, queens) = (1..=puzzle.size(), Vec::from_iter(puzzle.queens()));
    let squares = lines.clone().flat_map(|row| lines.clone().map(move |column| Square::new(row, column)));
    let attacked = squares.filter(|&square| queens.iter().any(|queen| queen.attacks(square)));
    Ok(Squares(attacked.collect()).into_ts()?)
}

/// An SVG path in a square of 100.
#[wasm_bindgen(js_name = queenOutline)]
pub fn queen_outline() -> String {
    QUEEN_OUTLINE.into()
}
