//! What the characters of a grid mean.

use crate::error::{Error, unknown_name};

/// What `*` means in a grid. Judges differ, so it is never guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Star {
    /// A fixed queen.
    Queen,
    /// A blocked square.
    Blocked,
}

impl Star {
    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("meaning of `*`", name)
    }
}

/// What a character says about its square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Empty,
    Queen,
    Blocked,
    /// Some programs draw their queens so, and others their empty squares.
    Unclear,
    /// Our own pictures mark a queen that breaks a rule, and draw the line of her attack.
    WrongQueen,
    LineOfAttack,
}

/// The meaning of a mark, but for `*`.
pub(super) fn meaning(mark: char) -> Option<Meaning> {
    Some(match mark {
        '.' | '_' | '-' | '0' | ' ' | '·' | '∙' | '⋅' | '□' | '▢' | '☐' | '◻' | '▫' | '⬜' | '░' | '⭘' => {
            Meaning::Empty
        }
        'Q' | 'q' | '1' | '♛' | '♕' | '👑' | 'F' | 'f' => Meaning::Queen,
        'x' | 'X' | '#' | '×' => Meaning::Blocked,
        'o' | 'O' | '•' | '●' | '■' | '◼' | '▪' | '⬛' | '▒' | '▓' | '█' => Meaning::Unclear,
        '!' => Meaning::WrongQueen,
        '\\' | '/' | '+' => Meaning::LineOfAttack,
        _ => return None,
    })
}

/// Whether it is a square in any grid. Digits are squares only in a matrix, and the marks of our own pictures only
/// in numbered rows, since words and sums are made of them too.
pub fn is_mark(character: char) -> bool {
    let needs_context = matches!(character, ' ' | '0' | '1' | 'F' | 'f' | '!' | '\\' | '/' | '+');
    character == '*' || (meaning(character).is_some() && !needs_context)
}

/// Whether it is a mark that prose has little use for, as it has for `x`, `o` and `-`.
pub fn is_queen_or_empty(character: char) -> bool {
    is_mark(character)
        && character != '-'
        && matches!(meaning(character), Some(Meaning::Queen | Meaning::Empty))
}
