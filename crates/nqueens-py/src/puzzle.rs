//! The library's puzzle, for `nqueens.Puzzle` to hold.

use nqueens::{Diagonal, PuzzleReader, Square};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Whole, base_of, by_of, exception};

type Pairs = Vec<(u32, u32)>;

#[pyclass(frozen, eq, hash, module = "nqueens._native")]
#[derive(Debug, PartialEq, Hash)]
pub struct Puzzle(pub nqueens::Puzzle);

#[pymethods]
impl Puzzle {
    /// Squares come as the command line takes them, and diagonals as sums and differences that count from 1.
    #[new]
    fn new(
        size: Whole<u32>,
        queens: Vec<String>,
        blocked: Vec<String>,
        rising: Vec<Whole<i64>>,
        falling: Vec<Whole<i64>>,
        base: Whole<u32>,
    ) -> PyResult<Self> {
        let base = base_of(base)?;
        let mut puzzle = nqueens::Puzzle::new(size.0);
        let square = |text: String| {
            Square::parse(&text, base, size.0)
                .map_err(|error| PyValueError::new_err(format!("{text}: {error}")))
        };
        for queen in queens {
            puzzle.add_queen(square(queen)?).map_err(exception)?;
        }
        for closed in blocked {
            puzzle.block(square(closed)?).map_err(exception)?;
        }
        let rising = rising.into_iter().map(|sum| Diagonal::Rising(sum.0));
        for diagonal in rising.chain(falling.into_iter().map(|difference| Diagonal::Falling(difference.0))) {
            puzzle.ban(diagonal).map_err(exception)?;
        }
        Ok(Self(puzzle))
    }

    #[staticmethod]
    fn parse(
        py: Python<'_>,
        text: &[u8],
        star: Option<&str>,
        diagonals: Option<Whole<usize>>,
        base: Whole<u32>,
        by: &str,
    ) -> PyResult<Self> {
        let mut reader = PuzzleReader::new().base(base_of(base)?).by(by_of(by)?);
        if let Some(star) = star {
            reader = reader.star(star.parse().map_err(exception)?);
        }
        if let Some(Whole(diagonals)) = diagonals {
            reader = reader.diagonals(diagonals);
        }
        py.detach(|| reader.read(text)).map(Self).map_err(exception)
    }

    fn to_text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        py.detach(|| self.0.to_text(format.parse()?)).map_err(exception)
    }

    fn size(&self) -> u32 {
        self.0.size()
    }

    /// The queens, the blocked squares, and the rising and the falling banned diagonals.
    fn constraints(&self) -> (Pairs, Pairs, Vec<i64>, Vec<i64>) {
        let pair = |square: Square| (square.row, square.column);
        let mut rising = Vec::new();
        let mut falling = Vec::new();
        for diagonal in self.0.banned() {
            match diagonal {
                Diagonal::Rising(sum) => rising.push(sum),
                Diagonal::Falling(difference) => falling.push(difference),
            }
        }
        (self.0.queens().map(pair).collect(), self.0.blocked().map(pair).collect(), rising, falling)
    }
}
