//! How serde writes the values that have rules, and checks those rules when it reads them. Values without rules
//! derive their form where they are defined.

use std::borrow::Cow;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Base, Diagonal, Placement, Puzzle, Solution, Square};
use crate::check::check;
use crate::count::Shard;
use crate::error::Error;

/// Implements both traits for `$value` through `$form`, with a function for each way. Reading may refuse.
macro_rules! through {
    ($value:ty as $form:ty, $write:expr, $read:expr) => {
        impl Serialize for $value {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let form: $form = $write(self);
                form.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $value {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let value: Result<Self, Error> = $read(<$form>::deserialize(deserializer)?);
                value.map_err(D::Error::custom)
            }
        }
    };
}

through!(Base as u32, |base: &Base| base.first(), Base::try_from);
through!(Shard as String, Shard::to_string, |text: String| text.parse());
through!(Solution as Cow<'_, [u32]>, solution_rows, checked_solution);
through!(Square as SquareForm, SquareForm::of, SquareForm::into_square);
through!(Puzzle as PuzzleForm, PuzzleForm::of, PuzzleForm::into_puzzle);
through!(Placement as PlacementForm, PlacementForm::of, PlacementForm::into_placement);

fn solution_rows(solution: &Solution) -> Cow<'_, [u32]> {
    solution.rows().into()
}

fn checked_solution(rows: Cow<'_, [u32]>) -> Result<Solution, Error> {
    let size = u32::try_from(rows.len()).unwrap_or(u32::MAX);
    match check(size, &rows)? {
        None => Ok(Solution::new(rows.into_owned())),
        Some(fault) => Err(Error::Invalid(format!("this is no solution: {fault}"))),
    }
}

/// The row comes first, as it does everywhere else, in the formats that write no field names.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Square", expecting = "a square", deny_unknown_fields)]
struct SquareForm {
    row: u32,
    column: u32,
}

impl SquareForm {
    fn of(square: &Square) -> Self {
        Self { row: square.row, column: square.column }
    }

    fn into_square(self) -> Result<Square, Error> {
        Ok(Square::new(self.row, self.column))
    }
}

/// A misspelt field is refused, since leaving its constraints out would give another puzzle.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle", expecting = "a puzzle", deny_unknown_fields)]
struct PuzzleForm {
    size: u32,
    #[serde(default)]
    queens: Vec<Square>,
    #[serde(default)]
    blocked: Vec<Square>,
    #[serde(default)]
    banned: Vec<Diagonal>,
}

impl PuzzleForm {
    fn of(puzzle: &Puzzle) -> Self {
        Self {
            size: puzzle.size(),
            queens: puzzle.queens().collect(),
            blocked: puzzle.blocked().collect(),
            banned: puzzle.banned().collect(),
        }
    }

    fn into_puzzle(self) -> Result<Puzzle, Error> {
        let mut puzzle = Puzzle::new(self.size);
        for queen in self.queens {
            puzzle.add_queen(queen)?;
        }
        for square in self.blocked {
            puzzle.block(square)?;
        }
        for diagonal in self.banned {
            puzzle.ban(diagonal)?;
        }
        Ok(puzzle)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Placement", expecting = "a placement", deny_unknown_fields)]
struct PlacementForm {
    size: u32,
    queens: Vec<Square>,
}

impl PlacementForm {
    fn of(placement: &Placement) -> Self {
        Self { size: placement.size(), queens: placement.queens().to_vec() }
    }

    fn into_placement(self) -> Result<Placement, Error> {
        let placement = Placement::new(self.size, self.queens);
        match placement.queens().windows(2).find(|pair| pair[0] == pair[1]) {
            None => Ok(placement),
            Some(pair) => Err(Error::Invalid(format!("the queen on {} is listed twice", pair[0]))),
        }
    }
}
